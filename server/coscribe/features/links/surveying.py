"""Reading a document's links and following its headings, as worker processes do it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coscribe.documents.seeds import unpack
from coscribe_document.crdt.replica import Replica
from coscribe_document.headings import Heading, Renamed, follow, headings_of
from coscribe_document.link_survey import Survey, survey_of
from coscribe_document.tree import Node

LINK_TO_HEADING = b'"href":"#'
LINK_TO_DOCUMENT = b"/d/"
"""An update holds these bytes if it makes such a link, since the CRDT writes a mark as JSON."""

_MOST_STATES = 20
_LINK_TO_FILE = re.compile(rb"/f/([0-9a-f]{24})")


class History(NamedTuple):
    """What is known of a document since its last survey."""

    headings: list[Heading]
    renamed: Renamed
    packed_versions: list[bytes]
    """The versions from between that survey and the first update."""
    updates: Sequence[bytes]
    """The whole log."""
    moments: Sequence[int]
    """Each is a number of updates after which a heading may have had a name worth following."""


def survey(history: History) -> tuple[Survey, Renamed]:
    """Returns the survey of the document as it is now, and what its headings were once called."""
    headings = history.headings
    renamed = history.renamed
    for tree in _states(history):
        later = headings_of(tree)
        renamed = follow(renamed, headings, later)
        headings = later
    return survey_of(tree), renamed


def files_named_in(updates: Sequence[bytes]) -> dict[str, str]:
    """Returns the id of each kept file that a log may link to, by its address.

    It is for a document that cannot be read, whose files must not pass for unused.
    """
    ids = {found.decode() for update in updates for found in _LINK_TO_FILE.findall(update)}
    return {f"/f/{file_id}": file_id for file_id in ids}


def _states(history: History) -> Iterator[Node]:
    yield from map(unpack, history.packed_versions)
    replica = Replica()
    applied = 0
    for moment in sorted({*history.moments[-_MOST_STATES:], len(history.updates)}):
        for update in history.updates[applied:moment]:
            replica.apply(update)
        applied = moment
        yield replica.tree()
