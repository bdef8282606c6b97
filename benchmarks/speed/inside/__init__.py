"""What runs with one site’s Django."""
