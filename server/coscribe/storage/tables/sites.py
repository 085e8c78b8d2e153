"""The site that a project publishes, and the documents that are its pages."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel


class Site(SQLModel, table=True):
    """It belongs to its project, and names no person. It is kept while it is not published."""

    project_id: str = Field(foreign_key="project.id", ondelete="CASCADE", primary_key=True)
    address: str = Field(unique=True)
    """What follows `/s/`."""
    title: str
    language: str
    indexable: bool
    """Search engines may list it."""
    published_at: datetime | None = None
    """Since when anyone can read it, or None while nobody can."""


class SitePage(SQLModel, table=True):
    """A document that an owner of its project chose for the site."""

    __tablename__ = "site_page"
    __table_args__ = (UniqueConstraint("project_id", "slug"),)

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    project_id: str = Field(foreign_key="site.project_id", ondelete="CASCADE")
    slug: str
    """The end of its address. It is made from its title when it is chosen, and never changes."""
    position: int
    is_home: bool
