"""The image files that go with an exported Markdown file."""

import hashlib
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from coscribe_document.causes import explain
from coscribe_document.errors import Notice
from coscribe_document.front_matter import read_fields, with_fields
from coscribe_document.tree import Node, text
from coscribe_exporters.applied_template import KEY, own_logo
from coscribe_exporters.export import image_sources
from coscribe_exporters.image_kinds import image_kind
from coscribe_exporters.notices import excerpt
from coscribe_exporters.template import dotted

_URL = re.compile(r"[a-z][a-z\d+.-]+:|//", re.IGNORECASE)


class Gathered(NamedTuple):
    tree: Node
    files: dict[str, bytes]
    """By path from the Markdown file's folder."""
    notices: list[Notice]


def gather(
    tree: Node,
    images: Mapping[str, bytes],
    place: Callable[[str], str | None],
    originals: Mapping[str, bytes] | None = None,
) -> Gathered:
    """`place` gives the path that a `src` names, if a file may be written there.

    That file is the image's original, if it is among `originals`. Any other image moves to
    `images/`, under a name made from its content.
    """
    files, notices = {}, []
    moved: dict[str, str] = {}
    for src in sorted(image_sources(tree)):
        if suffix := src in images and image_kind(images[src]):
            path = place(src)
            data = images[src] if path is None else (originals or {}).get(src, images[src])
            if path is None:
                path = f"images/{hashlib.sha256(images[src]).hexdigest()[:16]}.{suffix}"
                moved |= {src: path} if path != src else {}
            files[path] = data
        elif not _URL.match(src):
            left_out = explain(
                "image_not_with_markdown",
                'The image "{src}" is not available, so it is not with the Markdown.',
                src=excerpt(src),
            )
            notices.append(Notice.of("missing_image", left_out))
    if (logo := own_logo(tree)) in moved:
        own = read_fields(tree.content)[KEY]
        overrides = dotted(own.get("overrides") or {}) | {"logo.image": moved[logo]}
        tree = with_fields(tree, {KEY: own | {"overrides": overrides}})
    return Gathered(repointed(tree, moved) if moved else tree, files, notices)


def repointed(parent: Node, moved: Mapping[str, str]) -> Node:
    """Returns the tree with each `src` that is in `moved` replaced, in raw HTML too."""

    def in_html(html: str) -> str:
        attribute = r"""(?i)(\bsrc\s*=\s*["']?)((?<=")[^"]*|(?<=')[^']*|[^\s>"']+)"""
        return re.sub(attribute, lambda found: found[1] + moved.get(found[2], found[2]), html)

    if parent.type == "image":
        return parent.with_attrs(src=moved.get(parent.attrs["src"], parent.attrs["src"]))
    if parent.type == "htmlInline":
        return parent.with_attrs(html=in_html(parent.attrs["html"]))
    if parent.type == "htmlBlock":
        return parent.with_content([text(in_html(parent.plain_text()))])
    return parent._replace(content=tuple(repointed(each, moved) for each in parent.content))
