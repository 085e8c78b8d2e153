"""The links between documents, and the files that documents stand for."""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel


class DocumentLink(SQLModel, table=True):
    """An address in a document's text, as of its `LinkSurvey`."""

    __tablename__ = "document_link"

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    href: str = Field(primary_key=True)
    """It has no fragment."""
    target: str = Field(index=True)
    """The id of a document or a kept file, which may not exist, or the name of a file to import."""


class LinkSurvey(SQLModel, table=True):
    """A document's headings when its links were last read."""

    __tablename__ = "link_survey"

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    seq: int
    headings: list[Any] = Field(sa_type=JSON)
    renamed: dict[str, str] = Field(sa_type=JSON)
    """For each slug that a heading once had, the one that it has now."""


class DocumentFile(SQLModel, table=True):
    """How a document is written as a file, so that it goes out as it came in."""

    __tablename__ = "document_file"

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    name: str
    """It has its suffix, and no folder."""
    encoding: str = "utf-8"
    spellings: dict[str, list[str]] = Field(default_factory=dict, sa_type=JSON)
    """For the address of a document, how the file wrote each of its links to it."""


class ImageFile(SQLModel, table=True):
    """The file of an image that came with some Markdown, as it was before it was cleaned."""

    __tablename__ = "image_file"

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    src: str = Field(primary_key=True)
    asset_hash: str
    """The cleaned image. The file is out of date once `src` shows another."""
    data: bytes
