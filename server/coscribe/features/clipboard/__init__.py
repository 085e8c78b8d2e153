"""The Markdown reader and writer, lent to the editor for pasting and copying."""
