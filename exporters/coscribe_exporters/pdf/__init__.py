"""PDF: a layout, as JSON data, printed by a fixed Typst program."""
