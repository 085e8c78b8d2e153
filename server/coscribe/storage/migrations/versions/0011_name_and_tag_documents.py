"""Let documents be named, tagged, sorted and filtered, and give sibling folders distinct names.

No document's title changes. The server reads each one's template later, from its text.
"""

from collections import defaultdict
from itertools import count
from pathlib import PurePosixPath
from unicodedata import normalize

import sqlalchemy as sa
from alembic import op

from coscribe.storage.tables import title_keys

revision = "0011"
down_revision = "0010"

_LISTS = {
    "folder": ("project_id", "folder_id"),
    "project": ("project_id",),
    "owner": ("owner_id", "project_id"),
}
_KINDS = {
    ".docx": "docx",
    ".odt": "odt",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".txt": "text",
    ".text": "text",
}
_DOCUMENTS = """
SELECT id, title, document.name, original.name
FROM document LEFT JOIN original ON original.document_id = document.id
"""
_DESCRIBE = "UPDATE document SET sort_key = :key, title_words = :words, kind = :kind WHERE id = :id"
_FOLDERS_FROM_THE_FULLEST = """
SELECT id, project_id, parent_id, name FROM folder
ORDER BY (SELECT count(*) FROM document WHERE folder_id = folder.id) DESC, id
"""
_LONGEST_NAME = 100


def upgrade() -> None:
    _add_columns()
    _describe_documents()
    _add_indexes()
    _add_tables()
    _number_namesake_folders()


def _add_columns() -> None:
    for column in (
        sa.Column("given_title", sa.String()),
        sa.Column("sort_key", sa.LargeBinary(), nullable=False, server_default=""),
        sa.Column("title_words", sa.String(), nullable=False, server_default=""),
        sa.Column("kind", sa.String(), nullable=False, server_default="written"),
        sa.Column("template", sa.String(), nullable=False, server_default=""),
        sa.Column("template_seq", sa.Integer(), nullable=False, server_default="0"),
    ):
        op.add_column("document", column)


def _describe_documents() -> None:
    described = [
        {
            "id": document_id,
            "key": title_keys.sort_key(title or name),
            "words": title_keys.searched_form(title or name),
            "kind": _kind(file_name),
        }
        for document_id, title, name, file_name in op.get_bind().execute(sa.text(_DOCUMENTS))
    ]
    if described:
        op.get_bind().execute(sa.text(_DESCRIBE), described)


def _kind(file_name: str | None) -> str:
    if file_name is None:
        return "written"
    return _KINDS.get(PurePosixPath(file_name).suffix.lower(), "markdown")


def _add_indexes() -> None:
    for name, columns in _LISTS.items():
        for order in ("updated_at", "created_at", "sort_key"):
            indexed = [*columns, order, "id", "trashed_at"]
            op.create_index(f"ix_document_of_{name}_by_{order}", "document", indexed)
    op.execute("CREATE INDEX ix_document_undescribed ON document (id) WHERE template_seq < seq")


def _add_tables() -> None:
    op.create_table(
        "tag",
        sa.Column("document_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False, index=True),
        sa.Column("name", sa.String(), nullable=False),
        _reference("tag", "document_id", "document"),
        sa.PrimaryKeyConstraint("document_id", "key", name=op.f("pk_tag")),
    )
    op.create_table(
        "visit",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("document_id", sa.String(), nullable=False, index=True),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        _reference("visit", "account_id", "account"),
        _reference("visit", "document_id", "document"),
        sa.PrimaryKeyConstraint("account_id", "document_id", name=op.f("pk_visit")),
    )


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{target}.id"], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE"
    )


def _number_namesake_folders() -> None:
    """Among siblings of one name, the fullest keeps it, and the others get a number."""
    taken: defaultdict[tuple[str, str | None], set[str]] = defaultdict(set)
    namesakes = []
    for folder in op.get_bind().execute(sa.text(_FOLDERS_FROM_THE_FULLEST)).all():
        siblings = taken[folder.project_id, folder.parent_id]
        if _key(folder.name) in siblings:
            namesakes.append(folder)
        siblings.add(_key(folder.name))
    for folder in namesakes:
        siblings = taken[folder.project_id, folder.parent_id]
        endings = (f" ({number})" for number in count(2))
        names = (folder.name[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
        name = next(name for name in names if _key(name) not in siblings)
        siblings.add(_key(name))
        rename = sa.text("UPDATE folder SET name = :name WHERE id = :id")
        op.get_bind().execute(rename, {"name": name, "id": folder.id})


def _key(name: str) -> str:
    return normalize("NFC", normalize("NFD", name).casefold())
