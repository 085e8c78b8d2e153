"""DOCX, ODT, PDF and HTML to trees. `docs/importing.md` says what each keeps."""
