"""Record the links between documents, and their paths."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    _create(
        "document_link",
        ["document_id", "href"],
        sa.Column("href", sa.String(), nullable=False),
        sa.Column("target", sa.String(), nullable=False),
    )
    op.create_index(op.f("ix_document_link_target"), "document_link", ["target"])
    _create(
        "link_survey",
        ["document_id"],
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("headings", sa.JSON(), nullable=False),
        sa.Column("renamed", sa.JSON(), nullable=False),
    )
    _create(
        "document_file",
        ["document_id"],
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("encoding", sa.String(), nullable=False),
        sa.Column("spellings", sa.JSON(), nullable=False),
    )
    _create(
        "image_file",
        ["document_id", "src"],
        sa.Column("src", sa.String(), nullable=False),
        sa.Column("asset_hash", sa.String(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
    op.execute(
        "INSERT INTO document_file (document_id, name, encoding, spellings) "
        "SELECT document_id, name, 'utf-8', '{}' FROM original"
    )


def _create(table: str, key: list[str], *columns: sa.schema.SchemaItem) -> None:
    """Creates a table whose rows go with their document."""
    op.create_table(
        table,
        sa.Column("document_id", sa.String(), nullable=False),
        *columns,
        sa.ForeignKeyConstraint(
            ["document_id"],
            ["document.id"],
            name=op.f(f"fk_{table}_document_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")),
    )
