"""Following and cancelling one's own jobs."""
