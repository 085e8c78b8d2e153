"""The stated limits of a document."""

MAX_FILE_BYTES = 50_000_000
MAX_TEXT_CHARACTERS = 20_000_000
MAX_DEPTH = 100
"""Nodes inside nodes. A level of list counts for two: the list and its item."""
