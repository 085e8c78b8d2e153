"""Where a deleted document waits until it is erased."""
