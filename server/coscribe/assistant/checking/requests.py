"""The built-in requests, in the order in which a check asks them."""

from collections.abc import Callable, Hashable, Iterable
from pathlib import Path

from pydantic import TypeAdapter

from coscribe.assistant import evaluation
from coscribe.assistant.evaluation.cases import Case
from coscribe.documents import files
from coscribe_document.readers import Imported

FOLDER = Path(evaluation.__file__).with_name("requests")
_IN_A_ROW = 5
"""So many requests on one document follow each other, since a local model reuses what it read."""


def built_in() -> list[Case]:
    """Returns them so that the first few already mix documents, edits and controls."""
    cases = TypeAdapter(list[Case]).validate_json((FOLDER / "requests.json").read_bytes())
    placed = [
        (position // _IN_A_ROW, case)
        for of_document in _groups(cases, lambda case: case.document)
        for position, case in enumerate(_mixed(of_document))
    ]
    return [case for _, case in sorted(placed, key=lambda pair: pair[0])]


def documents_of(cases: Iterable[Case]) -> dict[str, Imported]:
    names = {name for case in cases for name in case.files()}
    return {name: files.find([FOLDER / name])[0].read() for name in names}


def _mixed(cases: list[Case]) -> list[Case]:
    """Spreads the controls evenly among the edits."""
    placed = [
        ((position + 0.5) / len(alike), case)
        for alike in _groups(cases, lambda case: case.unchanged)
        for position, case in enumerate(alike)
    ]
    return [case for _, case in sorted(placed, key=lambda pair: pair[0])]


def _groups(cases: list[Case], key: Callable[[Case], Hashable]) -> list[list[Case]]:
    groups: dict[Hashable, list[Case]] = {}
    for case in cases:
        groups.setdefault(key(case), []).append(case)
    return list(groups.values())
