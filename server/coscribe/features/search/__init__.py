"""Finding documents by their words and by semantic search."""
