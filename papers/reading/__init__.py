"""What each reader watches, mutes and has read."""
