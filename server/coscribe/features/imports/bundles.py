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
        self.documents = [
            (path, data) for path, data in listed if not path.lower().endswith(_IMAGES)
        ]
        self._images = {path: data for path, data in listed if path.lower().endswith(_IMAGES)}
        self._unused = dict.fromkeys(self._images)
        self._used: defaultdict[str, set[str]] = defaultdict(set)
        name_by_path = {path: _key(posixpath.basename(path)) for path in self._images}
        names = Counter(name_by_path.values())
        # A browser sends the files that were picked without their folders.
        self._paths: Mapping[str, str] = {
            name: path for path, name in name_by_path.items() if names[name] == 1
        } | {_key(path): path for path in self._images}

    def images(self, document: str, sources: Iterable[str]) -> dict[str, bytes]:
        """Returns the bytes of each image of the document that the bundle holds, by its `src`, and
        marks those images as used.
        """
        paths = {src: path for src in sources if (path := self._path(document, src))}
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
        spellings = [unquote(src.partition("#")[0].partition("?")[0]), src]
        whole = [
            posixpath.normpath(
                posixpath.join(posixpath.dirname(document), spelling.replace("\\", "/"))
            )
            for spelling in spellings
        ]
        exact = (path for path in whole if path in self._images)
        near = (self._paths.get(_key(path)) for path in [*whole, *map(posixpath.basename, whole)])
        return next(exact, None) or next(filter(None, near), None)


def _key(path: str) -> str:
    return normalize("NFC", path).casefold()
