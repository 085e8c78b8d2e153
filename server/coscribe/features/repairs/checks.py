"""Checking a file or a stored document, and repairing a file, in a worker process."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from coscribe.documents.files import File, line_diff, write_atomically
from coscribe.documents.inputs import Input
from coscribe.errors import Conflict
from coscribe_document.diff import splice
from coscribe_document.errors import Notice
from coscribe_document.markdown import write_markdown
from coscribe_document.repair.damage import Damage, find_damage, find_stored_damage, mendings
from coscribe_document.roundtrip import round_trip


class Repair(NamedTuple):
    diff: str
    """Empty if nothing can be mended."""
    remaining: list[Notice]
    edit_id: str | None = None


def check(out: Path | None, force: bool, document: Input) -> list[Notice]:
    """Returns a notice for all that the document has lost, or would lose in a round trip through
    Markdown. With `out`, the Markdown of that trip is written under that folder.
    """
    tree, notices, source, _ = document.read()
    trip = round_trip(tree)
    if out:
        target = out / document.relative.with_suffix(".md")
        data = trip.markdown.encode()
        if not force and target.exists() and target.read_bytes() != data:
            raise Conflict.untranslated(f"{target} exists and differs: add --force to replace it.")
        write_atomically(target, data)
    altered = [Notice("altered", str(difference), None) for difference in trip.differences]
    damage = find_stored_damage(write_markdown(tree, source), source)
    return notices + altered + [Notice(fault.code, str(fault), None) for fault in damage]


def repair_file(write: bool, file: File) -> Repair:
    """Mends what can be mended in a text file. The file itself changes only with `write`."""
    file.require_text()
    before = file.read().source or ""
    after = before
    damage = find_damage(after)
    # Mending can bring more to light: a heading that was glued may hold a placeholder.
    while splices := mendings(damage):
        after = splice(after, splices)
        damage = find_damage(after)
    if write and after != before:
        file.rewrite(before, after)
    return repair_of(file.label, before, after, damage)


def repair_of(name: str, before: str, after: str, remaining: Sequence[Damage]) -> Repair:
    gone = "What it held is gone, and must be written again."
    return Repair(
        line_diff(name, before, after),
        [Notice(damage.code, f"{damage} {gone}", None) for damage in remaining],
    )
