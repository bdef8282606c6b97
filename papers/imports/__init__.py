"""From files and records to stored papers."""
