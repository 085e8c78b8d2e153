"""Where tools work. MCP's workspace changes documents at once, and a run's stages the changes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions
from coscribe.documents.drafts import Draft
from coscribe.documents.edit_views import ChangeDescription
from coscribe.documents.edits import Edits
from coscribe.documents.service import Documents, DocumentView, Place
from coscribe.documents.versions.service import Versions
from coscribe.features.comments.service import Comments
from coscribe.features.images.service import Assets
from coscribe.features.library.creating import NewDocuments
from coscribe.features.library.listing import Library
from coscribe.features.projects.service import Projects
from coscribe.features.search.service import Search
from coscribe.features.tags.service import Tags
from coscribe.features.templates.applying import AppliedTemplates
from coscribe.features.templates.requests import TemplateRequest
from coscribe.features.templates.service import Templates
from coscribe.storage.store import Store
from coscribe.tools.actions import Action
from coscribe_document.editing.page import Page
from coscribe_document.errors import Notice

_FIRST = datetime(1900, 1, 1, tzinfo=UTC)
_LAST = datetime(9000, 1, 1, tzinfo=UTC)
"""A model may mean "ever" by a date that cannot be moved to another zone."""


@dataclass(frozen=True, slots=True)
class ToolServices:
    store: Store
    permissions: Permissions
    applied_templates: AppliedTemplates
    assets: Assets
    comments: Comments
    documents: Documents
    edits: Edits
    library: Library
    new_documents: NewDocuments
    projects: Projects
    search: Search
    tags: Tags
    templates: Templates
    versions: Versions


class ReadingSize(NamedTuple):
    whole_bytes: int = 40_000
    """A document of up to this size is read whole."""
    parts_budget: int = 24_000
    """The tokens by which `Parts` cuts a longer one."""


class Edited(NamedTuple):
    status: str
    outcome: str
    """What happened, in a sentence for the model."""
    changes: Sequence[ChangeDescription]
    edit_id: str | None = None


class Created(NamedTuple):
    id: str
    title: str
    outcome: str
    warnings: list[Notice]
    stored: DocumentView | None = None


class Workspace(ABC):
    """Each call goes through the person's rights, as they are at that moment."""

    def __init__(self, person: Actor, services: ToolServices) -> None:
        self.person = person
        self.services = services
        self.origin = ""
        """What the addresses of pages start with."""
        self.project_id: str | None = None
        """The project that is searched and added to, when a call names none."""
        self.zone: tzinfo = UTC
        self.reading = ReadingSize()
        self.source_ids: set[str] = set()

    def url_of(self, document_id: str) -> str:
        return f"{self.origin}/d/{document_id}"

    def moment(self, given: datetime | None) -> datetime | None:
        """Reads a date or a time that names no zone as the person's own."""
        if given is None:
            return None
        return min(max(given.replace(tzinfo=given.tzinfo or self.zone), _FIRST), _LAST).astimezone(
            UTC
        )

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone).replace(microsecond=0)

    def note_source(self, source_id: str) -> None:
        """Records that the model may have been told something of a document or a project."""
        self.source_ids.add(source_id)

    async def project_of(self, document_id: str) -> str | None:
        """Returns the id of the document's project, if the person may see it."""
        project = (await self.services.documents.get(self.person, document_id))["project"]
        return project["id"] if project else None

    @abstractmethod
    async def page(self, document_id: str) -> Page:
        """Returns the document, with the changes that have been made through this workspace."""

    @abstractmethod
    async def edit(
        self, document_id: str, draft: Draft, propose: bool, quoted: Set[str] = frozenset()
    ) -> Edited:
        """Changes a document's text. It is refused if someone has removed a `quoted` word."""

    @abstractmethod
    async def restyle(self, document_id: str, asked: TemplateRequest, propose: bool) -> Edited:
        """Changes a document's template, settings or fields."""

    @abstractmethod
    async def create(
        self, title: str, markdown: str, look: TemplateRequest | None, place: Place
    ) -> Created: ...

    @abstractmethod
    async def act(self, action: Action, propose: bool) -> str:
        """Changes something else than a text, and returns what happened in a sentence."""
