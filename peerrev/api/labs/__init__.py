"""Labs. To anyone but a member, every route of a lab answers as if there were no such lab."""
