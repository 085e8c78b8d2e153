"""Edits as changes to a tree: making them, and merging them with what others did since."""
