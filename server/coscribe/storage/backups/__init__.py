"""Whole copies of the store: backing it up, restoring it and moving it to PostgreSQL."""
