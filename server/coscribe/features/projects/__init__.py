"""Projects, which gather documents in folders and are shared as a whole."""
