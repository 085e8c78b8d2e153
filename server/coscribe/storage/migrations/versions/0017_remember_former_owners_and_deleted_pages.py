"""Record whose work a handover gave away and which deleted documents were public.

Record also what a disabled account was sharing, and which versions a sync has had in a folder.
Every document's links are read again, since earlier surveys left out the links to files.
"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_LINKS_OF_DISABLED = """
SELECT maker_id, coalesce(document_id, project_id)
FROM access_grant JOIN account ON account.id = maker_id
WHERE link_hash IS NOT NULL AND account.disabled
"""


def upgrade() -> None:
    op.add_column(
        "document",
        sa.Column("was_public", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column(
        "version", sa.Column("synced", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "account", sa.Column("ended_shares", sa.String(), nullable=False, server_default="")
    )
    _note_links_of_disabled_accounts()
    with op.batch_alter_table("activity") as activity:
        activity.add_column(sa.Column("former_owner_id", sa.String(), nullable=True))
        activity.create_index(op.f("ix_activity_former_owner_id"), ["former_owner_id"])
        activity.create_foreign_key(
            op.f("fk_activity_former_owner_id"),
            "account",
            ["former_owner_id"],
            ["id"],
            ondelete="SET NULL",
        )
    # A survey that is one entry behind is taken again, and keeps its renamed headings.
    op.execute("UPDATE link_survey SET seq = seq - 1")


def _note_links_of_disabled_accounts() -> None:
    """An earlier migration ended these links, and what they shared must still get an heir."""
    note = sa.text("UPDATE account SET ended_shares = ended_shares || :shared WHERE id = :id")
    for maker_id, shared_id in op.get_bind().execute(sa.text(_LINKS_OF_DISABLED)).all():
        op.execute(note.bindparams(id=maker_id, shared=f" {shared_id}"))
