"""What a model is shown: the document, other sources and the earlier messages."""
