"""OAuth, by which a person lets a desktop or web assistant use MCP in their name."""
