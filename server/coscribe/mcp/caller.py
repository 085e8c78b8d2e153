"""Who calls a tool, and the services that the tools work with."""

from dataclasses import dataclass
from typing import NamedTuple

from coscribe.access.accounts import Actor
from coscribe.documents.edits import Edits
from coscribe.documents.service import Documents
from coscribe.features.exports.service import Downloads
from coscribe.features.library.creating import NewDocuments
from coscribe.features.projects.service import Projects
from coscribe.features.search.service import Search


@dataclass(frozen=True, slots=True)
class ToolServices:
    documents: Documents
    downloads: Downloads
    edits: Edits
    new_documents: NewDocuments
    projects: Projects
    search: Search


class Caller(NamedTuple):
    person: Actor
    services: ToolServices
    origin: str

    def page_of(self, document_id: str) -> str:
        return f"{self.origin}/d/{document_id}"
