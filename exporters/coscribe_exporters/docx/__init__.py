"""DOCX: parts written as bulk XML, and packaged by python-docx."""
