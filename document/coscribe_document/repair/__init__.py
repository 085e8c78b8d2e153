"""The damage that other editors leave in Markdown: finding it, and mending what can be."""
