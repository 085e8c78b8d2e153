"""Whether somebody is waiting for a call to the model."""

from contextvars import ContextVar

is_background: ContextVar[bool] = ContextVar("is_background", default=False)
"""It is True in a task whose calls may give way to people's. Tasks that it starts inherit it."""
