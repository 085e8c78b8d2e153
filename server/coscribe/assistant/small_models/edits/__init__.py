"""One module for each kind of edit that code can make with a small model's help."""
