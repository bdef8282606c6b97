"""The moderators' desk: its pages, its actions, users' reports and paired trades."""
