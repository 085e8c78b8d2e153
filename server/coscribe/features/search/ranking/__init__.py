"""Which documents match a search by words, and in what order."""
