"""Running a site: commands, the server, background jobs, backups and health."""
