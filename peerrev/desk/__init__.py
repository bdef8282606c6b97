"""What needs all the other apps."""
