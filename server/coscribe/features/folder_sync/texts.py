"""Between a file's text and its document's tree: reading, merging and writing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from coscribe.documents.filing import Filing
from coscribe.features.folder_sync.state import Base
from coscribe_document import links
from coscribe_document.editing.merge import EditConflict, merge_unattended
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_document.headings import Renamed
from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_document.markdown.equivalence import equivalent
from coscribe_document.tree import EMPTY_DOCUMENT, Node
from coscribe_exporters.markdown_images import repointed

Address = Callable[[str], str]
"""It returns what the document must have for a link in the file."""

_GIT_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)
_LIKE_ENOUGH = 0.75
_LIKE_ENOUGH_WITH_ITS_NAME = 0.5


def base_of(text: str, address: Address, sources: Mapping[str, str]) -> Base:
    addresses = {href: address(href) for href in links.hrefs(read_markdown(text).tree)}
    changed = {href: meant for href, meant in addresses.items() if href != meant}
    return Base(text=text, addresses=changed, sources=dict(sources))


def tree_of(base: Base) -> Node:
    """Returns the tree that a document with this text has."""
    tree = links.relinked(
        read_markdown(base.text).tree, lambda href: base.addresses.get(href, href)
    )
    return repointed(tree, base.sources) if base.sources else tree


def require_settled(before: str, after: str) -> None:
    """Raises if git has left a merge unfinished in the new text."""
    if len(_GIT_CONFLICT.findall(after)) > len(_GIT_CONFLICT.findall(before)):
        raise UnsafeChange.untranslated("It holds the conflict markers of git: settle those first.")


def require_whole(before: str, after: str) -> None:
    """Raises if the new text adds words that a document would drop."""
    notices = read_markdown(after).notices
    if len(notices) > len(read_markdown(before).notices):
        raise UnsafeChange.untranslated(f"The change would lose text. {notices[-1].message}")


def is_same(file: Node, document: Node) -> bool:
    """Tells whether the trees differ at most in what Markdown cannot say."""
    return equivalent(file.content, document.content) or equivalent(
        file.content, _as_markdown_has_it(document).content
    )


def with_present_headings(document_id: str, renamed: Mapping[str, Renamed], tree: Node) -> Node:
    """Returns the tree with the present name of each heading that it links to.

    A file has that name where its document may have a former one, and neither has changed the link.
    """
    return Filing(renamed=renamed).linked(document_id, tree, "md")


def is_among(file: Node, earlier: Iterable[Node]) -> bool:
    """Tells whether the file says the same as one of those trees."""
    letters = _letters(file)
    return any(_letters(tree) == letters and is_same(file, tree) for tree in earlier)


def merged(base: Node, file: Node, document: Node) -> Node:
    """Returns the document with the file's changes. Raises EditConflict rather than guess."""
    if is_same(file, document):
        return document
    try:
        blocks = merge_unattended(base.content, file.content, document.content)
    except EditConflict:
        # What Markdown cannot say is not in the base, and must not pass for someone's change.
        blocks = merge_unattended(base.content, file.content, _as_markdown_has_it(document).content)
    return document.with_content(blocks or EMPTY_DOCUMENT.content)


def written(
    document_id: str, tree: Node, filing: Filing, source: str | None, moved: Mapping[str, str]
) -> Base:
    """Returns the document as its file must have it, spelled like `source`.

    `moved` has another `src` for each image that cannot be written at its own.
    """
    addresses = {}

    def write(href: str, spelling: str | None) -> str:
        own = filing.href(document_id, href, spelling, "md")
        if own != href:
            addresses[own] = href
        return own

    tree = links.respelled(tree, filing.spellings, write)
    text = write_markdown(repointed(tree, moved) if moved else tree, source)
    sources = {own: src for src, own in moved.items()}
    return Base(text=text, addresses=addresses, sources=sources)


def renamings(gone: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Pairs the paths of files that have gone with new ones that share most of their words.

    Both map a path to its text. The most alike go first, then those that have the same name.
    """
    if not gone or not new:
        return {}
    words = {path: Counter(re.findall(r"\w+", text)) for path, text in {**gone, **new}.items()}
    candidates = []
    for old_path, old_text in gone.items():
        for path, text in new.items():
            shared = (words[old_path] & words[path]).total()
            longest = max(words[old_path].total(), words[path].total(), 1)
            likeness = 2 if text == old_text else shared / longest
            is_namesake = path.rpartition("/")[2] == old_path.rpartition("/")[2]
            if likeness >= (_LIKE_ENOUGH_WITH_ITS_NAME if is_namesake else _LIKE_ENOUGH):
                candidates.append((-likeness, not is_namesake, old_path, path))
    pairs: dict[str, str] = {}
    for *_, old_path, path in sorted(candidates):
        if old_path not in pairs and path not in pairs.values():
            pairs[old_path] = path
    return pairs


def _letters(tree: Node) -> str:
    return "".join(tree.plain_text().split())


def _as_markdown_has_it(tree: Node) -> Node:
    return read_markdown(write_markdown(tree)).tree
