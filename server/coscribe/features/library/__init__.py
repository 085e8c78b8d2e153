"""Making, listing, naming, moving and pinning documents."""
