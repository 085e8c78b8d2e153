"""The chat: conversations, and the turn that answers or edits."""
