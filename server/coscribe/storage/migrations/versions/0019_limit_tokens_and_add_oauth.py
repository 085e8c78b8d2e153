"""Let a token only read or reach one project, and let programs connect through OAuth."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    with op.batch_alter_table("credential") as table:
        table.add_column(
            sa.Column("read_only", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        table.add_column(sa.Column("project_id", sa.String()))
        table.add_column(sa.Column("returns_to", sa.String()))
        table.create_foreign_key(
            op.f("fk_credential_project_id"), "project", ["project_id"], ["id"], ondelete="CASCADE"
        )
    op.create_table(
        "oauth_client",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("redirect_uris", sa.JSON(), nullable=False),
        sa.Column("secret_hash", sa.String()),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_oauth_client")),
    )
    op.create_table(
        "oauth_connection",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False, index=True),
        sa.Column("resource", sa.String(), nullable=False),
        sa.Column("redirect_uri", sa.String(), nullable=False),
        sa.Column("names_redirect_uri", sa.Boolean(), nullable=False),
        sa.Column("code_challenge", sa.String(), nullable=False),
        _reference("oauth_connection", "id", "credential.hash"),
        _reference("oauth_connection", "client_id", "oauth_client.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_oauth_connection")),
    )
    op.create_table(
        "oauth_secret",
        sa.Column("hash", sa.String(), nullable=False),
        sa.Column("connection_id", sa.String(), nullable=False, index=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("spent_at", sa.DateTime(timezone=True)),
        _reference("oauth_secret", "connection_id", "oauth_connection.id"),
        sa.PrimaryKeyConstraint("hash", name=op.f("pk_oauth_secret")),
    )


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [target], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE"
    )
