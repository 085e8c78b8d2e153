"""HTML: a format of its own, and what a stylesheet is printed from."""
