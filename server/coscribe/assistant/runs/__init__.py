"""Runs: the steps that a model takes for one message, and the changes that they end in."""
