"""Handing a project or a document over to another owner."""
