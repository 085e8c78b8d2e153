"""Proposed edits that people type, and their review."""
