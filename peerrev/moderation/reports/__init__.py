"""Users’ reports to the moderators, who close them through `moderation.reports`."""
