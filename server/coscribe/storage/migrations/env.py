"""Alembic runs this with the connection that the store gives it."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator

from coscribe.storage import word_index
from coscribe.storage.tables import Account

MADE_BY_HAND = (word_index.NAME, "ix_document_unindexed", "ix_document_undescribed")
"""Declaring the partial indexes in the tables would load both dialects into every server."""


def plain_type(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """A migration names SQLAlchemy's types, not SQLModel's wrappers, which may change."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Account.metadata,
    include_name=lambda name, *_: not (name or "").startswith(MADE_BY_HAND),
    render_as_batch=True,
    render_item=plain_type,
)
with context.begin_transaction():
    context.run_migrations()
