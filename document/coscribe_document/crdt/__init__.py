"""The tree as a Yjs document, laid out as the editor's binding expects."""
