"""Writing a whole site to one file, and putting it back."""
