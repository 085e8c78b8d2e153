"""Documents as files to download, alone or in a zip."""
