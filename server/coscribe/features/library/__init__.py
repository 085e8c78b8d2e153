"""Making, listing, moving and pinning documents."""
