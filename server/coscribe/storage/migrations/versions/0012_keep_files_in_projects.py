"""Keep files in projects."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "kept_file",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False, index=True),
        sa.Column("project_id", sa.String()),
        sa.Column("folder_id", sa.String(), index=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("search_key", sa.String(), nullable=False),
        sa.Column("sort_key", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("media_type", sa.String(), nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("trashed_at", _MOMENT),
        _reference("kept_file", "owner_id", "account", None),
        _reference("kept_file", "project_id", "project", "SET NULL"),
        _reference("kept_file", "folder_id", "folder", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_kept_file")),
    )
    op.create_index(
        "ix_kept_file_place", "kept_file", ["project_id", "folder_id", "sort_key", "id"]
    )
    op.create_table(
        "file_part",
        sa.Column("file_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        _reference("file_part", "file_id", "kept_file", "CASCADE"),
        sa.PrimaryKeyConstraint("file_id", "number", name=op.f("pk_file_part")),
    )


def _reference(
    table: str, column: str, target: str, on_delete: str | None
) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{target}.id"], name=op.f(f"fk_{table}_{column}"), ondelete=on_delete
    )
