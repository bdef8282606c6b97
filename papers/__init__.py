"""Papers from arXiv: reading, storing, typesetting and listing them."""
