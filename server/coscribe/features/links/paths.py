"""The path of each document when several are files in one folder."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import PurePosixPath
from typing import NamedTuple

from coscribe.documents.filing import FilePath, markdown_name, safe_name
from coscribe.documents.names import tidy_name
from coscribe.documents.stored import safe_stem
from coscribe.storage.linking.document_files import Located, LocatedFile
from coscribe_document.archive import KEPT_LIST
from coscribe_document.links import named_path, path_key, with_fragment

_RESERVED = (KEPT_LIST, ".git", ".coscribe")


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


def lay_out_kept(files: Sequence[LocatedFile], others: Iterable[str]) -> dict[str, str]:
    """Gives each file a path, by its id. One that another file or `others` has gets a number."""
    taken = set(map(path_key, others))
    wanted = {}
    for file in files:
        stem, suffix = posixpath.splitext(file.name)
        ending = f".{safe_name(suffix)}" if suffix.strip(".") else ""
        wanted[file.id] = (_folder(file.folders) + _kept_stem(stem), ending)
    for path in [*taken, *(stem for stem, _ in wanted.values())]:
        taken.update(path_key(str(folder)) for folder in PurePosixPath(path).parents)
    return {
        file_id: _claim(taken, (each + ending for each in _numbered(stem)))
        for file_id, (stem, ending) in wanted.items()
    }


def _kept_stem(stem: str) -> str:
    """Returns a safe name that keeps a leading "." or "~$", unless a tool would act on it."""
    if stem.startswith((".", "~$")) and path_key(stem).rstrip(" ") not in _RESERVED:
        return safe_name(f"_{stem}")[1:]
    return safe_name(stem)


class Sent(NamedTuple):
    """The paths under which the files of one zip or one folder came in."""

    documents: dict[str, str]
    """By the id of the document that each became."""
    kept: dict[str, str]
    """Those that are kept as they are, by id."""


class Directory:
    """Finds the document, or the kept file, that a link to a path means."""

    def __init__(
        self, files: Iterable[tuple[str, str]], kept: Iterable[tuple[str, str]] = ()
    ) -> None:
        """Takes the id and a path of each. Of two at one path, the later is meant."""
        listed = [(f"/f/{file_id}", path) for file_id, path in kept]
        listed += [(f"/d/{document_id}", path) for document_id, path in files]
        self._exact = {path: address for address, path in listed}
        self._near = {_near_key(path): address for address, path in listed}

    def address(self, own_path: str, href: str) -> str:
        """Returns `/d/ID` or `/f/ID` with the link's fragment, or else the link itself."""
        path = named_path(own_path, href)
        found = path and (self._exact.get(path) or self._near.get(_near_key(path)))
        return with_fragment(found, href.partition("#")[2]) if found else href


def known_paths(located: Sequence[Located]) -> list[tuple[str, str]]:
    """Lists the id and each path by which a link may name these documents, for a `Directory`.

    The name that a document was imported under counts least, then its path in an export. Of
    several that were imported under one name and still have it, the latest is meant.
    """
    laid_out = lay_out(located, {each.document.id: each.document.label for each in located})
    former = []
    present = []
    for document, folders, file_name in located:
        if file_name:
            name = markdown_name(file_name, document.given_title)
            former.append((document.id, _folder(folders) + file_name))
            present.append((document.id, f"{_folder(folders)}{name}"))
    return [*former, *((key, path.markdown) for key, path in laid_out.items()), *present]


def known_kept_paths(files: Sequence[LocatedFile]) -> list[tuple[str, str]]:
    """Lists the id and the path of each of these kept files, for a `Directory`."""
    return [(file.id, _folder(file.folders) + file.name) for file in files]


def _near_key(path: str) -> str:
    """Returns what two paths share if a project takes their folders and names for the same."""
    *folders, name = path.split("/")
    return path_key(_folder([tidy_name(folder) for folder in folders]) + name)


def _folder(names: Sequence[str]) -> str:
    return "".join(f"{safe_name(name)}/" for name in names)


def _numbered(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem} ({number})" for number in count(2)))


def _claim(taken: set[str], candidates: Iterable[str]) -> str:
    free = next(candidate for candidate in candidates if path_key(candidate) not in taken)
    taken.add(path_key(free))
    return free
