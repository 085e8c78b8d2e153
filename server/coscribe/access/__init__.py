"""Accounts, tokens, shares and the one permission check."""
