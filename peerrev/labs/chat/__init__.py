"""A lab’s posts to Slack, Mattermost or Discord."""
