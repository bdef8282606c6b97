"""The API under /api/v1/: thin callers of the functions that the pages call. See docs/api.md."""
