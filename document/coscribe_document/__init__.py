"""The document tree, its schema, and its Markdown and CRDT forms."""
