"""Signing in and out, passwords, tokens and single sign-on."""
