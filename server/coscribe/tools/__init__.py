"""The tools that models use, declared once for the chat and for MCP."""
