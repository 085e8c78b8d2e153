"""Let an answer be a run, with its steps and its changes to titles, folders and comments.

Usage also gains a mark for counts that are estimates.
"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("message", sa.Column("activity", sa.JSON()))
    op.add_column("message", sa.Column("summary", sa.String()))
    op.add_column(
        "usage", sa.Column("estimated", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "run_action",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("message_id", sa.String(), nullable=False, index=True),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.String(), nullable=False, index=True),
        sa.Column("action", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("reason", sa.String()),
        sa.Column("former", sa.JSON(), nullable=False),
        _reference("message_id", "message"),
        _reference("document_id", "document"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_run_action")),
    )


def _reference(column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{target}.id"], name=op.f(f"fk_run_action_{column}"), ondelete="CASCADE"
    )
