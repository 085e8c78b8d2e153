"""Files that were sent together: which are documents, and which are their images."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from urllib.parse import unquote

from coscribe.documents.filing import IMAGE_SUFFIXES
from coscribe_document.archive import KEPT_LIST, listed_as_kept
from coscribe_document.links import named_path, path_key


class Bundle:
    def __init__(self, files: Iterable[tuple[str, bytes]], is_zip: bool = False) -> None:
        files = list(files)
        self.kept: list[tuple[str, bytes]] = []
        """The files that a project's zip lists as kept, which do not become documents."""
        if is_zip:
            files, self.kept = _without_kept(files)
        listed = [(posixpath.normpath(path.replace("\\", "/")), data) for path, data in files]
        self._images = {path: data for path, data in listed if _is_image(path)}
        self.documents = [(path, data) for path, data in listed if not _is_image(path)]
        self._unused = dict.fromkeys(self._images)
        self._used: defaultdict[str, set[str]] = defaultdict(set)
        self._paths = {path_key(path): path for path in self._images}
        # A browser sends the files that were picked one by one without their folders.
        self._lost_folders = not is_zip and not any("/" in path for path, _ in files)

    def images(self, document: str, sources: Iterable[str]) -> dict[str, bytes]:
        """Returns the bytes of each image of the document that the bundle holds, by its `src`, and
        marks those images as used.
        """
        sources = list(sources)
        paths = {src: path for src in sources if (path := self._path(document, src))}
        if self._lost_folders:
            paths |= self._by_name(sources)
        self._used[document].update(paths.values())
        self.mark_used(paths.values())
        return {src: self._images[path] for src, path in paths.items()}

    def used_by(self, document: str) -> list[str]:
        """Returns the paths of the images that `images` has given for that document."""
        return sorted(self._used[document])

    def mark_used(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._unused.pop(path, None)

    def unused(self) -> list[tuple[str, bytes]]:
        return [(path, self._images[path]) for path in self._unused]

    def _path(self, document: str, src: str) -> str | None:
        """Returns the image at the path that `src` names, whatever the case of its letters."""
        literal = posixpath.normpath(posixpath.join(posixpath.dirname(document), src))
        paths = [named_path(document, src) or "", literal]
        exact = (path for path in paths if path in self._images)
        near = (self._paths.get(path_key(path)) for path in paths)
        return next(exact, None) or next(filter(None, near), None)

    def _by_name(self, sources: Collection[str]) -> dict[str, str]:
        """Finds each image by its name alone, unless the document shows two of that name."""
        written = {
            src: path_key(unquote(src.partition("#")[0].partition("?")[0])) for src in sources
        }
        places = {src: posixpath.normpath(path.replace("\\", "/")) for src, path in written.items()}
        namesakes = Counter(map(posixpath.basename, set(places.values())))
        names = {src: posixpath.basename(place) for src, place in places.items()}
        return {
            src: self._paths[name]
            for src, name in names.items()
            if name in self._paths and namesakes[name] == 1
        }


def without_wrapper(files: dict[str, bytes], names: Iterable[str]) -> dict[str, bytes]:
    """Drops the folder that holds all of a zip's files, if it only repeats one of those names."""
    tops = {path.partition("/")[0] if "/" in path else "" for path in files}
    if len(tops) != 1 or path_key(*tops) not in map(path_key, filter(None, names)):
        return files
    return {path.partition("/")[2]: data for path, data in files.items()}


def _without_kept(
    files: list[tuple[str, bytes]],
) -> tuple[list[tuple[str, bytes]], list[tuple[str, bytes]]]:
    """Returns the files that no list names as kept, and those that one does."""
    listed = listed_as_kept(files)
    shown = [(path, data) for path, data in files if posixpath.basename(path) != KEPT_LIST]
    others = [(path, data) for path, data in shown if path_key(path) not in listed]
    return others, [(path, data) for path, data in shown if path_key(path) in listed]


def _is_image(path: str) -> bool:
    return path.lower().endswith(IMAGE_SUFFIXES)
