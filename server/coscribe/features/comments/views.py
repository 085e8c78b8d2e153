"""Threads of comments as the API shows them."""

from datetime import datetime

from typing_extensions import TypedDict

LONGEST_COMMENT = 10_000


class CommentView(TypedDict):
    """The text is empty for a first comment that was deleted and has replies."""

    id: str
    author: str
    mine: bool
    text: str
    edited: bool
    created_at: datetime


class ThreadView(TypedDict):
    """`quote` is empty for the whole document, and null for a deleted passage that is withheld."""

    id: str
    quote: str | None
    resolved: bool
    comments: list[CommentView]
