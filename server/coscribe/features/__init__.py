"""One folder for each feature, with its routes, its service, its queries and its reply types."""
