"""Files that are kept as they are, and their bytes."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


class KeptFile(SQLModel, table=True):
    """A file that is no document, such as a scan. Its bytes are apart, so lists never read them."""

    __tablename__ = "kept_file"
    __table_args__ = (Index("ix_kept_file_place", "project_id", "folder_id", "sort_key", "id"),)

    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", index=True)
    """Outside any project, its owner. In a project, the person who uploaded it or brought it in."""
    project_id: str | None = Field(default=None, foreign_key="project.id", ondelete="SET NULL")
    folder_id: str | None = Field(
        default=None, foreign_key="folder.id", ondelete="SET NULL", index=True
    )
    name: str
    search_key: str = ""
    """The name without capitals or accents."""
    sort_key: str = ""
    """The same with its numbers padded, so that 2 comes before 10."""
    size: int
    media_type: str
    """What its bytes are, whatever its name or its sender said."""
    created_at: datetime = Field(default_factory=now)
    trashed_at: datetime | None = None


class FilePart(SQLModel, table=True):
    """A run of a file's bytes. A download holds one in memory at a time."""

    __tablename__ = "file_part"

    file_id: str = Field(foreign_key="kept_file.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    data: bytes
