"""Rooms, presence and the wire protocol."""
