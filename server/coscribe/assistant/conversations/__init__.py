"""Conversations, their messages and their attachments."""
