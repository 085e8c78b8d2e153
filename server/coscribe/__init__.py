"""The Coscribe server and its commands."""
