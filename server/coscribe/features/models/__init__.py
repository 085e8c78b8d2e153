"""The language model in use, and what administrators decide about it."""
