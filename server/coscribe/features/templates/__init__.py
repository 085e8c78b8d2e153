"""Saved templates, and the template that applies to each document."""
