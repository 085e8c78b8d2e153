"""Tells which folders were renamed or moved on disk, from the way their files have gone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from coscribe.documents.names import tidy_name
from coscribe.storage.folders import DEEPEST
from coscribe.storage.tables.title_keys import name_key

Names = tuple[str, ...]
"""The names that lead to a folder, from the top."""


class FileMove(NamedTuple):
    folders: Names
    """Where its document is in the project."""
    former: str
    path: str
    """It is `former` if the file has stayed."""


def renamed_folders(
    moves: Iterable[FileMove], is_on_disk: Callable[[str], bool]
) -> dict[Names, Names]:
    """Returns the new place of each folder that has gone from the disk, from the top down.

    A folder whose files went to several places has none.
    """
    targets: defaultdict[Names, set[Names | None]] = defaultdict(set)
    for folders, former, path in moves:
        old = normalize("NFC", former).split("/")[:-1]
        new = normalize("NFC", path).split("/")[:-1]
        for depth in range(1, min(len(old), len(folders)) + 1):
            inside = old[depth:]
            kept = len(new) - len(inside)
            if is_on_disk("/".join(old[:depth])):
                targets[folders[:depth]].add(None)
            elif kept > 0 and new[kept:] == inside:
                targets[folders[:depth]].add(tuple(map(tidy_name, new[:kept])))
    agreed = {names: places.pop() for names, places in sorted(targets.items()) if len(places) == 1}
    return {names: target for names, target in agreed.items() if target}


def after_move(
    paths: Mapping[str | None, Names], folder_id: str, target: Names
) -> dict[str | None, Names] | None:
    """Returns the paths of a project's folders, by id, once that one has moved.

    It is None if the folder is there already, or cannot go there.
    """
    own = paths[folder_id]
    taken = {_key(names) for key, names in paths.items() if key != folder_id}
    is_inside_itself = _key(target[:-1])[: len(own)] == _key(own)
    if target == own or _key(target) in taken or is_inside_itself:
        return None
    moved = {
        key: target + names[len(own) :] if names[: len(own)] == own else names
        for key, names in paths.items()
    }
    return moved if max(map(len, moved.values())) <= DEEPEST else None


def _key(names: Names) -> Names:
    return tuple(map(name_key, names))
