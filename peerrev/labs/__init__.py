"""Labs: a journal club, a shared shelf and a league."""
