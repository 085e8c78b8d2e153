"""Make a creator an owner only while they may write in the project, and settle expired links.

Nobody gains or loses the right to read or to write.
"""

import secrets
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_MOMENT = sa.DateTime(timezone=True)
_GRANT = sa.table(
    "access_grant",
    sa.column("id", sa.String()),
    sa.column("document_id", sa.String()),
    sa.column("account_id", sa.String()),
    sa.column("maker_id", sa.String()),
    sa.column("role", sa.String()),
    sa.column("created_at", _MOMENT),
    sa.column("expires_at", _MOMENT),
    sa.column("settled", sa.Boolean()),
)
_CREATORS_WHO_MAY_NOT_WRITE = """
SELECT document.id AS document_id, document.owner_id AS account_id
FROM document
JOIN (
    SELECT project_id, coalesce(access_grant.account_id, group_member.account_id) AS member_id, role
    FROM access_grant LEFT JOIN group_member ON group_member.group_id = access_grant.group_id
) AS held ON held.project_id = document.project_id AND held.member_id = document.owner_id
GROUP BY document.id, document.owner_id
HAVING count(CASE WHEN held.role IN ('editor', 'owner') THEN 1 END) = 0
"""
"""They are members who only view or comment. A grant lets them go on writing their document.

They are its maker, which is what ends it when they leave the project.
"""


def upgrade() -> None:
    now = datetime.now(UTC)
    for creator in op.get_bind().execute(sa.text(_CREATORS_WHO_MAY_NOT_WRITE)).mappings().all():
        grant = {**creator, "id": secrets.token_hex(12), "role": "editor", "created_at": now}
        op.execute(_GRANT.delete().filter_by(**creator))
        op.execute(_GRANT.insert().values({**grant, "maker_id": creator["account_id"]}))
    op.add_column(
        "access_grant",
        sa.Column("settled", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(_GRANT.update().where(_GRANT.c.expires_at <= now).values(settled=True))
