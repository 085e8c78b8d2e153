"""Keeping a project and a folder of Markdown files in step, for `coscribe sync`."""
