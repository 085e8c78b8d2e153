"""Queries on the links between documents, and on the files that documents stand for."""
