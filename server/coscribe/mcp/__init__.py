"""The Model Context Protocol, through which other programs' models work on documents."""
