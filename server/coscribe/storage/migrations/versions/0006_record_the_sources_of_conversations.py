"""Record the sources of conversations"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# What earlier turns read was not recorded. A conversation that read other texts may have seen
# what it cites, and any document of its project. With no project it may have seen anything,
# unless it is about one document and read attachments: an empty id stands for a source that
# nobody else may read.
_PRESUME_SOURCES = """
WITH reading AS (
    SELECT conversation.id, conversation.document_id,
        COALESCE(document.project_id, conversation.project_id) AS project_id
    FROM conversation LEFT JOIN document ON document.id = conversation.document_id
    WHERE conversation.id IN (
        SELECT conversation_id FROM message WHERE CAST(manifest AS TEXT) LIKE '%"read"%'
    )
)
SELECT reading.id, document.id, document.project_id
FROM reading JOIN document ON document.project_id = reading.project_id
UNION
SELECT message.conversation_id, document.id, document.project_id
FROM citation
JOIN message ON message.id = citation.message_id
JOIN document ON document.id = citation.document_id
UNION
SELECT id, '', NULL FROM reading
WHERE project_id IS NULL AND (
    document_id IS NULL OR id NOT IN (
        SELECT conversation_id FROM message JOIN attachment ON attachment.message_id = message.id
    )
)
"""


def upgrade() -> None:
    op.create_table(
        "conversation_source",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("document_id", sa.String(), nullable=False),
        sa.Column("project_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["conversation.id"],
            name=op.f("fk_conversation_source_conversation_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "conversation_id", "document_id", name=op.f("pk_conversation_source")
        ),
    )
    columns = "conversation_id, document_id, project_id"
    op.execute(f"INSERT INTO conversation_source ({columns}) {_PRESUME_SOURCES}")
