"""Moving, tagging, deleting and downloading many documents at once."""
