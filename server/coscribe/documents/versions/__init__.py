"""A document's history: keeping versions, comparing them and restoring one."""
