"""Index phrases and comments.

Documents keep their rows, and are found by them until the server has indexed them again.
"""

import sqlalchemy as sa
from alembic import op

from coscribe_document import index_terms
from coscribe_document.terms import terms

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column(
        "document", sa.Column("index_version", sa.Integer(), server_default="0", nullable=False)
    )
    op.create_index(op.f("ix_document_index_version"), "document", ["index_version"])

    indexed_comment = op.create_table(
        "indexed_comment",
        sa.Column(
            "id",
            sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
            autoincrement=False,
            nullable=False,
        ),
        sa.Column("comment_id", sa.String(), nullable=False),
        sa.Column("terms", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["comment_id"],
            ["comment.id"],
            name=op.f("fk_indexed_comment_comment_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_indexed_comment")),
    )
    op.create_index(op.f("ix_indexed_comment_comment_id"), "indexed_comment", ["comment_id"])
    _index_terms()

    comments = sa.text("SELECT id, text FROM comment WHERE text != '' ORDER BY created_at, id")
    rows = [
        {"id": number, "comment_id": comment_id, "terms": index_terms.of_text([terms(text)])}
        for number, (comment_id, text) in enumerate(op.get_bind().execute(comments), 1)
    ]
    op.bulk_insert(indexed_comment, rows)


def _index_terms() -> None:
    name = "word_index_of_comments"
    if op.get_bind().dialect.name == "postgresql":
        vector = "array_to_tsvector(string_to_array(terms, ' '))"
        op.execute(f"CREATE INDEX {name} ON indexed_comment USING gin ({vector})")
        return
    op.execute(
        "CREATE TRIGGER word_index_change AFTER UPDATE OF id, terms ON passage BEGIN "
        "INSERT INTO word_index(word_index, rowid, terms) VALUES ('delete', old.id, old.terms); "
        "INSERT INTO word_index(rowid, terms) VALUES (new.id, new.terms); END"
    )
    op.execute(
        f"CREATE VIRTUAL TABLE {name} USING fts5(terms, content=indexed_comment, "
        "content_rowid=id, tokenize=ascii, detail=none, columnsize=0)"
    )
    op.execute(
        f"CREATE TRIGGER {name}_add AFTER INSERT ON indexed_comment BEGIN "
        f"INSERT INTO {name}(rowid, terms) VALUES (new.id, new.terms); END"
    )
    op.execute(
        f"CREATE TRIGGER {name}_remove AFTER DELETE ON indexed_comment BEGIN "
        f"INSERT INTO {name}({name}, rowid, terms) VALUES ('delete', old.id, old.terms); END"
    )
