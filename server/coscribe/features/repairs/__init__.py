"""Checking documents for damage, and repairing them. Only commands do this."""
