"""Text that someone typed in a block that a colleague had deleted meanwhile."""
