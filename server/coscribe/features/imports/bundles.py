"""Files that were sent together: which are documents, and which are their images."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from unicodedata import normalize
from urllib.parse import unquote

_IMAGES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".svg",
    ".bmp",
    ".tif",
    ".tiff",
    ".avif",
    ".heic",
)


class Bundle:
    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        listed = [(posixpath.normpath(path.replace("\\", "/")), data) for path, data in files]
        self.documents = [each for each in listed if not each[0].lower().endswith(_IMAGES)]
        self._images = {path: data for path, data in listed if path.lower().endswith(_IMAGES)}
        self._unused = dict.fromkeys(self._images)
        self._used: defaultdict[str, set[str]] = defaultdict(set)
        names = Counter(_key(posixpath.basename(path)) for path in self._images)
        # A browser sends the files that were picked without their folders.
        self._paths: Mapping[str, str] = {
            name: path
            for path in self._images
            if names[name := _key(posixpath.basename(path))] == 1
        } | {_key(path): path for path in self._images}

    def images(self, document: str, sources: Iterable[str]) -> dict[str, bytes]:
        found = {src: path for src in sources if (path := self._path(document, src))}
        self._used[document].update(found.values())
        self.mark_used(found.values())
        return {src: self._images[path] for src, path in found.items()}

    def used_by(self, document: str) -> list[str]:
        """Returns the paths of the images that `images` has given for that document."""
        return sorted(self._used[document])

    def mark_used(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._unused.pop(path, None)

    def unused(self) -> list[tuple[str, bytes]]:
        return [(path, self._images[path]) for path in self._unused]

    def _path(self, document: str, src: str) -> str | None:
        spellings = [unquote(src.partition("#")[0].partition("?")[0]), src]
        whole = [
            posixpath.normpath(posixpath.join(posixpath.dirname(document), each.replace("\\", "/")))
            for each in spellings
        ]
        exact = (each for each in whole if each in self._images)
        near = (self._paths.get(_key(each)) for each in [*whole, *map(posixpath.basename, whole)])
        return next(exact, None) or next(filter(None, near), None)


def _key(path: str) -> str:
    return normalize("NFC", path).casefold()
