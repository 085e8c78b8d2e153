"""Checking a file or a stored document, in a worker process."""

from pathlib import Path

from coscribe.workspace.files import write_atomically
from coscribe.workspace.inputs import Input
from coscribe_document.errors import Notice
from coscribe_document.roundtrip import round_trip


def check(out: Path | None, document: Input) -> list[Notice]:
    """All that the document would lose. What comes back is written under `out`, whole or not."""
    tree, notices, _ = document.read()
    trip = round_trip(tree)
    if out:
        write_atomically(out / document.relative.with_suffix(".md"), trip.markdown.encode())
    return notices + [Notice("altered", str(each)) for each in trip.differences]
