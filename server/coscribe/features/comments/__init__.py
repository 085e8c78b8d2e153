"""Threads of comments on a passage or on a whole document."""
