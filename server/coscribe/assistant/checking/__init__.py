"""Checking the model in use on a built-in set of requests, and what follows from the result."""
