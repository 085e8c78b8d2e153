"""Work on a whole document, as worker processes do it. They import no database code."""

import json
import zlib
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from coscribe.documents.index_rows import Row, rows_of
from coscribe.documents.stored import Stored
from coscribe_document.crdt.replica import Replica, encode
from coscribe_document.editing.changes import Change, changes_between
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_document.errors import Notice
from coscribe_document.front_matter import MAX_TITLE_CHARACTERS, title_of
from coscribe_document.link_survey import Survey, survey_of
from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_document.tree import Node
from coscribe_document.tree_json import from_json, to_json
from coscribe_exporters.applied_template import listed_template, listed_title
from coscribe_exporters.export import image_sources
from coscribe_exporters.template_changes import TemplateChange


class Seed(NamedTuple):
    """What a new document is stored from."""

    snapshot: bytes
    packed_tree: bytes
    title: str
    source: str | None
    notices: list[Notice]
    passages: list[Row]
    name: str
    """It stands for the title while the text has none."""
    template: str
    declares_title: bool
    """Its front matter has a title."""
    given_title: str | None
    survey: Survey


def seed_tree(
    tree: Node,
    name: str = "",
    source: str | None = None,
    notices: Sequence[Notice] = (),
    *,
    given_title: str | None = None,
) -> Seed:
    title = listed_title(tree.content)
    name = name[:MAX_TITLE_CHARACTERS]
    rows = rows_of(tree)
    front_matter = [block for block in tree.content[:1] if block.type == "frontMatter"]
    return Seed(
        snapshot=encode(tree),
        packed_tree=pack(tree),
        title=title,
        source=source,
        notices=list(notices),
        passages=rows,
        name=name,
        template=listed_template(front_matter),
        declares_title=bool(title_of(front_matter)),
        given_title=given_title,
        survey=survey_of(tree),
    )


def seed_markdown(markdown: str, template: TemplateChange | None, name: str = "") -> Seed:
    tree, notices = read_markdown(markdown)
    return seed_tree(template.apply(tree) if template else tree, name, markdown, notices)


def seed_copy(stored: Stored, given_title: str) -> tuple[Seed, set[str]]:
    """Returns the seed of a copy of the document, and the `src` of each image that it shows.

    History and comments are not copied.
    """
    tree = stored.read().tree
    name = "" if listed_title(tree.content) else stored.title
    # The first Markdown holds what was deleted since, so the copy gets only its spelling.
    source = stored.source and write_markdown(tree, stored.source)
    return seed_tree(tree, name, source, given_title=given_title), image_sources(tree)


def retyped(before: str, after: str) -> list[Change]:
    """Returns the changes between two Markdown texts.

    Raises UnsafeChange if something that was typed would be left out.
    """
    old = read_markdown(before)
    new = read_markdown(after)
    if len(new.notices) > len(old.notices):
        raise UnsafeChange(
            "change_loses_text",
            "The change would lose text. {reason}",
            reason=new.notices[-1].explanation,
        )
    return changes_between(old.tree, new.tree)


def title_and_template(updates: Sequence[bytes]) -> tuple[str, str]:
    """Returns the title and the template of the document that these updates make.

    It reads no further than the first heading, which is quick enough for a thread.
    """
    blocks = iter(Replica(updates).blocks())
    first = list(islice(blocks, 1))
    return listed_title(chain(first, blocks)), listed_template(first)


def unpack(packed_tree: bytes) -> Node:
    return from_json(json.loads(zlib.decompress(packed_tree)))


def pack(tree: Node) -> bytes:
    return zlib.compress(json.dumps(to_json(tree), separators=(",", ":")).encode())
