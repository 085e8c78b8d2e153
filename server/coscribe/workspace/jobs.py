"""Work on a whole document, as worker processes do it. They import no database code."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from coscribe_document.crdt.replica import Replica, encode
from coscribe_document.editing.changes import Change, changes_between
from coscribe_document.errors import Notice
from coscribe_document.markdown import read_markdown
from coscribe_document.readers import read_file
from coscribe_document.tree import Node
from coscribe_document.tree_json import from_json, to_json
from coscribe_exporters.look import listed_title
from coscribe_exporters.look_changes import LookChange


class Seed(NamedTuple):
    """What a new document is stored from."""

    snapshot: bytes
    packed_tree: bytes
    title: str
    source: str | None
    notices: list[Notice]


def seed_tree(tree: Node, source: str | None = None, notices: Sequence[Notice] = ()) -> Seed:
    return Seed(encode(tree), _pack(tree), listed_title(tree.content), source, list(notices))


def seed_markdown(markdown: str, look: LookChange | None) -> Seed:
    tree, notices = read_markdown(markdown)
    return seed_tree(look.apply(tree) if look else tree, markdown, notices)


def seed_file(name: str, data: bytes) -> Seed:
    imported = read_file(name, data)
    return seed_tree(imported.tree, imported.source, imported.notices)


def retyped(before: str, after: str) -> list[Change]:
    return changes_between(read_markdown(before).tree, read_markdown(after).tree)


def fold(updates: Sequence[bytes]) -> tuple[bytes, bytes]:
    """A log's snapshot, and its tree packed for a version."""
    replica = Replica(updates)
    return replica.snapshot(), _pack(replica.tree())


def title(updates: Sequence[bytes]) -> str:
    """It reads no further than the first heading, which is quick enough for a thread."""
    return listed_title(Replica(updates).blocks())


def unpack(packed_tree: bytes) -> Node:
    return from_json(json.loads(zlib.decompress(packed_tree)))


def _pack(tree: Node) -> bytes:
    return zlib.compress(json.dumps(to_json(tree), separators=(",", ":")).encode())
