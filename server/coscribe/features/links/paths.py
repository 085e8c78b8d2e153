"""The path of each document when several are files in one folder."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count

from coscribe.documents.filing import FilePath, markdown_name, safe_name
from coscribe.documents.stored import safe_stem
from coscribe.storage.linking.document_files import Located
from coscribe_document.links import named_path, path_key, with_fragment


def lay_out(located: Sequence[Located], titles: Mapping[str, str]) -> dict[str, FilePath]:
    """Gives each document a path that no other has, in any case of letters, by its id.

    A document with a name of its own comes before one that is named by its text, and then the
    older comes first. The others get a number.
    """
    names = {
        each.document.id: markdown_name(each.file_name, each.document.given_title)
        for each in located
    }
    taken = {
        path_key(_folder(each.folders[:depth]).rstrip("/"))
        for each in located
        for depth in range(1, len(each.folders) + 1)
    }
    taken_stems: set[str] = set()
    paths = {}
    for document, folders, _ in sorted(located, key=lambda each: not names[each.document.id]):
        name = names[document.id] or f"{safe_stem(titles[document.id])}.md"
        stem, suffix = posixpath.splitext(_folder(folders) + name)
        markdown = _claim(taken, (each + suffix for each in _numbered(stem)))
        own_stem = _claim(taken_stems, _numbered(markdown.removesuffix(suffix)))
        paths[document.id] = FilePath(markdown, own_stem)
    return {each.document.id: paths[each.document.id] for each in located}


class Directory:
    """Finds the document that a link to a file means."""

    def __init__(self, files: Iterable[tuple[str, str]]) -> None:
        """Takes the id and a path of each document. Of two at one path, the later is meant."""
        listed = list(files)
        self._exact = {path: document_id for document_id, path in listed}
        self._near = {path_key(path): document_id for document_id, path in listed}

    def address(self, own_path: str, href: str) -> str:
        """Returns `/d/ID` with the link's fragment, or the link itself if it names no document."""
        path = named_path(own_path, href) or ""
        document_id = self._exact.get(path) or self._near.get(path_key(path))
        return with_fragment(f"/d/{document_id}", href.partition("#")[2]) if document_id else href


def imported_path(located: Located) -> str:
    """Returns the path at which links look for the document: its folders, and its file's name."""
    name = located.file_name or f"{safe_stem(located.document.label)}.md"
    return _folder(located.folders) + name


def _folder(names: Sequence[str]) -> str:
    return "".join(f"{safe_name(name)}/" for name in names)


def _numbered(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem} ({number})" for number in count(2)))


def _claim(taken: set[str], candidates: Iterable[str]) -> str:
    free = next(candidate for candidate in candidates if path_key(candidate) not in taken)
    taken.add(path_key(free))
    return free
