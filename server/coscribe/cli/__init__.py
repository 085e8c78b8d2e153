"""Commands: each parses, calls once and prints."""
