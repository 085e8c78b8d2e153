"""The links of a tree: reading their addresses, changing them, and the files that they name."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from unicodedata import normalize
from urllib.parse import unquote

from coscribe_document.tree import Mark, Node, mark

Spellings = Mapping[str, Sequence[str]]
"""For the address of a document, how a file wrote each of its links to it, in reading order."""

_ADDRESS = re.compile(r"/d/([\w-]{1,64})(?:\?[^#]*)?(?:#(.*))?", re.ASCII | re.DOTALL)
_FILE_ADDRESS = re.compile(r"/f/([\w-]{1,64})(?:#(.*))?", re.ASCII | re.DOTALL)
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)
_UNSAFE_IN_A_LINK = re.compile(r"""[\s%#?()<>\[\]\\"':&]""")


def hrefs(tree: Node) -> list[str]:
    """Returns the address of each link and link definition, in reading order."""
    found = []

    def note(href: str) -> str:
        found.append(href)
        return href

    relinked(tree, note)
    return found


def relinked(parent: Node, change: Callable[[str], str]) -> Node:
    """Returns the tree with each address changed. `change` is called once for each of `hrefs`.

    A node in which nothing changes stays the same object.
    """
    if parent.type in ("linkDefinition", "emptyLink"):
        href = change(parent.attrs["href"])
        return parent if href == parent.attrs["href"] else parent.with_attrs(href=href)
    children = []
    old: Mark | None = None
    new: Mark | None = None
    for child in parent.content:
        link = next((each for each in child.marks if each.type == "link"), None)
        if link != old:
            old = link
            new = link and mark("link", **link.attrs | {"href": change(link.attrs["href"])})
        changed = child if child.type == "text" else relinked(child, change)
        if new and new != old:
            changed = changed.with_marks(new if each == old else each for each in child.marks)
        children.append(changed)
    is_same = all(after is before for after, before in zip(children, parent.content, strict=True))
    return parent if is_same else parent.with_content(children)


def spellings_of(tree: Node, address: Callable[[str], str]) -> dict[str, list[str]]:
    """Returns how the tree writes each address that `address` makes of one of its links."""
    spellings = defaultdict(list)
    for href in hrefs(tree):
        if (meant := address(href)) != href:
            spellings[meant].append(href)
    return dict(spellings)


def respelled(tree: Node, spellings: Spellings, change: Callable[[str, str | None], str]) -> Node:
    """As `relinked`, but `change` is also told how the file wrote that link, if it did.

    Once links to an address have been added or removed, all take its first spelling.
    """
    counts = Counter(hrefs(tree))
    seen = Counter[str]()

    def spell(href: str) -> str:
        known: Sequence[str | None] = spellings.get(href) or [None]
        rank = seen[href] if len(known) == counts[href] else 0
        seen[href] += 1
        return change(href, known[rank])

    return relinked(tree, spell)


def document_address(href: str) -> tuple[str, str] | None:
    """Returns the id and the fragment of a link to `/d/ID`, or None for any other link."""
    found = _ADDRESS.fullmatch(href)
    return (found[1], found[2] or "") if found else None


def file_address(href: str) -> tuple[str, str] | None:
    """Returns the id and the fragment of a link to `/f/ID`, or None for any other link."""
    found = _FILE_ADDRESS.fullmatch(href)
    return (found[1], found[2] or "") if found else None


def with_fragment(href: str, fragment: str) -> str:
    return href.partition("#")[0] + (f"#{fragment}" if fragment else "")


def named_path(own_path: str, href: str) -> str | None:
    """Returns the path that a link or an image names from the file at `own_path`.

    Both paths start at the top folder, as does an address with a leading slash. A URL, or a path
    that leaves that folder, gives None.
    """
    written = unquote(href.partition("#")[0].partition("?")[0]).replace("\\", "/")
    if not written or _ELSEWHERE.match(href) or "\0" in written:
        return None
    path = posixpath.normpath(posixpath.join(posixpath.dirname(own_path), written).lstrip("/"))
    return None if path.partition("/")[0] in (".", "..") else path


def relative_href(own_path: str, target_path: str) -> str:
    """Returns the address by which the file at `own_path` links to the other."""
    path = posixpath.relpath(f"/{target_path}", f"/{posixpath.dirname(own_path)}")
    return _UNSAFE_IN_A_LINK.sub(
        lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), path
    )


def path_key(path: str) -> str:
    """Returns what is equal for two paths that some file system takes for the same."""
    return normalize("NFC", path).casefold()
