"""Reading the log of who shared, handed over, exported or deleted what."""
