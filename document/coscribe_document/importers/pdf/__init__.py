"""PDF files: from their tags where they have some, else from the look of their pages."""
