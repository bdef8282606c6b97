"""The sample edition: invented papers and players, for trying the site without a network."""
