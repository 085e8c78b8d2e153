"""Queries on the files that projects keep: their rights, their bytes and their trash."""
