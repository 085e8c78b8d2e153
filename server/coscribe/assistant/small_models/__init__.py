"""The path for a model that cannot use tools: code chooses, and the model only writes."""
