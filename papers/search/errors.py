class InvalidQuery(ValueError):
    """Its message is written for the person who searched."""
