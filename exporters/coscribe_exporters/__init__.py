"""One template and one layout stage, printed by a writer per format."""
