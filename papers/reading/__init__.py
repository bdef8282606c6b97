"""What each reader follows."""
