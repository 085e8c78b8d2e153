"""Files that a project keeps as they are, such as a signed scan or a spreadsheet."""
