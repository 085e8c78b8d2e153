"""A project as a read-only site for people with no account, served or as a folder of files."""
