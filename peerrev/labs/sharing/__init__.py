"""The agenda outside the lab’s pages: read-only addresses, the calendar, Markdown and mail."""
