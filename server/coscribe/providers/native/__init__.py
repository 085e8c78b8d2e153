"""OpenAI and Anthropic, each in its own protocol, through pydantic-ai. It is slow to import."""
