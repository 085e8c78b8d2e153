"""Keep the cause of a failed import. Earlier failures have only their code and their sentence."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("failed_import", sa.Column("cause", sa.JSON(), nullable=True))
