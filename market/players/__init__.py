"""What players hold and have earned, and how they rank."""
