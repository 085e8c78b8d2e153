"""Put every right in one table of grants, add groups, and add the log of activity.

From here on a project owns its documents. Nobody gains or loses the right to read or to write.
"""

import secrets
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_MOMENT = sa.DateTime(timezone=True)
_RIGHTS_OF_PEOPLE = """
SELECT NULL AS document_id, id AS project_id, owner_id AS account_id, 'owner' AS role FROM project
UNION ALL
SELECT NULL, project_id, account_id, role FROM project_share
JOIN project ON project.id = project_id WHERE account_id != project.owner_id
UNION ALL
SELECT document_id, NULL, account_id, role FROM share
JOIN document ON document.id = document_id WHERE account_id != document.owner_id
"""
_CREATORS_WHO_ARE_NO_MEMBERS = """
SELECT document.id AS document_id, NULL AS project_id, document.owner_id AS account_id,
       'editor' AS role
FROM document JOIN project ON project.id = document.project_id
WHERE document.owner_id != project.owner_id
AND NOT EXISTS (
    SELECT 1 FROM project_share
    WHERE project_share.project_id = project.id AND account_id = document.owner_id
)
"""
"""They came by a link, which may have ended. A grant lets them go on writing their document."""
_COPY_LINKS = """
INSERT INTO access_grant
    (id, document_id, project_id, link_hash, role, maker_id, created_at, expires_at)
SELECT link.id, link.document_id, link.project_id, hash, role,
       coalesce(document.owner_id, project.owner_id), link.created_at, expires_at
FROM link
LEFT JOIN document ON document.id = link.document_id
LEFT JOIN project ON project.id = link.project_id
"""


def upgrade() -> None:
    _add_groups()
    _add_grants()
    _add_activity()
    with op.batch_alter_table("link_use") as link_use:
        link_use.drop_constraint("fk_link_use_link_id", type_="foreignkey")
        link_use.create_foreign_key(
            "fk_link_use_link_id", "access_grant", ["link_id"], ["id"], ondelete="CASCADE"
        )
    for table in ("link", "share", "project_share"):
        op.drop_table(table)
    with op.batch_alter_table("project") as project:
        project.drop_index("ix_project_owner_id")
        project.drop_constraint("fk_project_owner_id", type_="foreignkey")
        project.drop_column("owner_id")


def _add_groups() -> None:
    op.create_table(
        "people_group",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("claim", sa.String()),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_people_group")),
        sa.UniqueConstraint("claim", name=op.f("uq_people_group_claim")),
    )
    op.create_table(
        "group_member",
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False, index=True),
        sa.Column("claimed", sa.Boolean(), nullable=False),
        _reference("group_member", "group_id", "people_group", "CASCADE"),
        _reference("group_member", "account_id", "account", "CASCADE"),
        sa.PrimaryKeyConstraint("group_id", "account_id", name=op.f("pk_group_member")),
    )


def _add_grants() -> None:
    grants = op.create_table(
        "access_grant",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("document_id", sa.String(), index=True),
        sa.Column("project_id", sa.String(), index=True),
        sa.Column("account_id", sa.String(), index=True),
        sa.Column("group_id", sa.String(), index=True),
        sa.Column("link_hash", sa.String()),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("maker_id", sa.String(), index=True),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("expires_at", _MOMENT, index=True),
        _reference("access_grant", "document_id", "document", "CASCADE"),
        _reference("access_grant", "project_id", "project", "CASCADE"),
        _reference("access_grant", "account_id", "account", "CASCADE"),
        _reference("access_grant", "group_id", "people_group", "CASCADE"),
        _reference("access_grant", "maker_id", "account", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_access_grant")),
        sa.UniqueConstraint("link_hash", name=op.f("uq_access_grant_link_hash")),
    )
    now = datetime.now(UTC)
    rights = [
        {**right, "id": secrets.token_hex(12), "created_at": now}
        for query in (_RIGHTS_OF_PEOPLE, _CREATORS_WHO_ARE_NO_MEMBERS)
        for right in op.get_bind().execute(sa.text(query)).mappings()
    ]
    op.bulk_insert(grants, rights)
    op.execute(_COPY_LINKS)


def _add_activity() -> None:
    op.create_table(
        "activity",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("actor_id", sa.String(), index=True),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("item_kind", sa.String(), nullable=False),
        sa.Column("item_id", sa.String(), nullable=False, index=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("project_id", sa.String(), index=True),
        sa.Column("person_id", sa.String(), index=True),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("role", sa.String()),
        sa.Column("created_at", _MOMENT, nullable=False, index=True),
        _reference("activity", "actor_id", "account", "SET NULL"),
        _reference("activity", "person_id", "account", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_activity")),
    )


def _reference(table: str, column: str, target: str, on_delete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{target}.id"], name=op.f(f"fk_{table}_{column}"), ondelete=on_delete
    )
