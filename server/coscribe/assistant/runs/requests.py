"""What a run's job is added with. The message itself is in the conversation."""

from typing import Any, Literal

from pydantic import BaseModel

RUN = "run"
"""The kind of its job."""


class RunRequest(BaseModel):
    tab: str | None = None
    suggest: bool = False
    """Its edit of the open document is a proposal that everyone sees."""
    locale: Literal["en", "fr"] | None = None
    time_zone: str = "UTC"
    is_on_file: bool = False
    """The store is a scratch one, so only the open document's text will be kept."""
    replacing: dict[str, Any] | None = None
    """The phrases of a find and replace, which needs no model."""
