"""What the chat remembers of a person, who keeps, changes or deletes each memory."""
