"""Queries on who may reach what, and the log of changes to that."""
