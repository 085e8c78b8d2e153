"""What the API says of a site."""

from typing_extensions import TypedDict

from coscribe_exporters.site.words import Language


class SitePageView(TypedDict):
    id: str
    title: str
    path: str


class SiteView(TypedDict):
    """Until a site is first saved, `revision` is empty and the rest is a suggestion."""

    published: bool
    address: str
    path: str
    title: str
    language: Language
    indexable: bool
    home_id: str | None
    pages: list[SitePageView]
    revision: str


class SiteCandidate(TypedDict):
    id: str
    title: str
    folder_id: str | None


class SiteCandidates(TypedDict):
    documents: list[SiteCandidate]


class Publication(TypedDict):
    """`path` is where anyone can read the document, or null if it is not public."""

    path: str | None
