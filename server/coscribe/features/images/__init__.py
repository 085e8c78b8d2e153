"""The images of documents."""
