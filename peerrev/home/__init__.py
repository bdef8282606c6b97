"""The home page: “Your papers”, or the front page for a visitor."""
