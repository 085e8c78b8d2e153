"""Record whose work a handover gave away and which deleted documents were public.

Every document's links are read again, since earlier surveys left out the links to files.
"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column(
        "document",
        sa.Column("was_public", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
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
