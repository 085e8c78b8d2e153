"""Documents, their edits and their versions. Every call checks access itself."""
