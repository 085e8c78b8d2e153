"""Telling people of what concerns them, in the page and by mail."""
