"""Documents and what is done to them. Every call checks access itself."""
