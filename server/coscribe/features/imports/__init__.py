"""Files that become documents."""
