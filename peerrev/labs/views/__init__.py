"""A lab’s own pages."""
