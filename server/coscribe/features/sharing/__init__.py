"""The shares and the links of documents and projects."""
