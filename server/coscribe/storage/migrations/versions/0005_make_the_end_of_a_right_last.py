"""Count the changes of rights, bar people from links, and end what disabled accounts still hold."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_DISABLED = "SELECT id FROM account WHERE disabled"


def upgrade() -> None:
    op.create_table(
        "access_change",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_access_change")),
    )
    op.add_column(
        "link_use", sa.Column("barred", sa.Boolean(), server_default=sa.false(), nullable=False)
    )

    op.execute(f"DELETE FROM credential WHERE account_id IN ({_DISABLED})")
    op.execute("DELETE FROM ticket WHERE email IN (SELECT email FROM account WHERE disabled)")
    expire_their_links = sa.text(
        "UPDATE link SET expires_at = :now WHERE (expires_at IS NULL OR expires_at > :now) AND ("
        f"document_id IN (SELECT id FROM document WHERE owner_id IN ({_DISABLED})) OR "
        f"project_id IN (SELECT id FROM project WHERE owner_id IN ({_DISABLED})))"
    )
    now = sa.bindparam("now", datetime.now(UTC), sa.DateTime(timezone=True))
    op.execute(expire_their_links.bindparams(now))
