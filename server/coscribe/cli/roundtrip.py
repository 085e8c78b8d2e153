"""`coscribe roundtrip`."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.cli.store import on_store
from coscribe_document.errors import Notice

if TYPE_CHECKING:
    from coscribe.features.repairs.checks import Repair
    from coscribe.jobs.batch import Failure
    from coscribe.services import Services

as_json = click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")


@click.group()
def roundtrip() -> None:
    """Check that documents survive Markdown, and mend what other editors broke."""


@roundtrip.command()
@options.paths
@options.stored
@click.option("--out", type=options.FOLDER, metavar="DIR", help="Write what comes back there.")
@options.force
@as_json
@options.data
def check(
    paths: tuple[Path, ...], stored: bool, out: Path | None, force: bool, as_json: bool, data: Path
) -> int:
    """Take each document through the tree, the CRDT and Markdown, and name what it loses."""
    from coscribe.cli import batch
    from coscribe.features.repairs import checks
    from coscribe.jobs.batch import Failure
    from coscribe_document.readers import TEXT_SUFFIXES

    documents = batch.inputs(paths, stored, data, out, suffixes=TEXT_SUFFIXES)
    report = _Report(as_json)
    for document, result in batch.each_result(partial(checks.check, out, force), documents, out):
        found = [result.notice] if isinstance(result, Failure) else result
        report.add(document.label, found, ok=not found)
    whole = len(documents) - report.failed
    return report.end(
        f"Checked {batch.counted(len(documents))}: {whole} whole, {report.failed} not."
    )


@roundtrip.command()
@options.paths
@options.stored
@click.option("--write", is_flag=True, help="Make the repairs. Without it, only show them.")
@as_json
@options.data
def repair(paths: tuple[Path, ...], stored: bool, write: bool, as_json: bool, data: Path) -> int:
    """Mend placeholders, glued headings and doubled escapes."""
    from coscribe.cli import batch
    from coscribe.features.repairs.checks import Repair
    from coscribe.jobs.batch import Failure

    batch.require_one_source(paths, stored)
    report, mended, left = _Report(as_json), 0, 0
    results = (
        on_store(data, partial(_repair_stored, write)) if stored else _repair_files(paths, write)
    )
    for name, result in results:
        done = Repair("", [result.notice]) if isinstance(result, Failure) else result
        mended, left = mended + bool(done.diff), left + bool(done.remaining)
        if done.diff and not as_json:
            click.echo(
                done.diff + (f"\nUndo it as the edit {done.edit_id}." if done.edit_id else "")
            )
        ok = not done.remaining and (write or not done.diff)
        report.add(name, done.remaining, ok, diff=done.diff, edit_id=done.edit_id)
    summary = f"{'Repaired' if write else 'Would repair'} {mended} of {batch.counted(report.count)}"
    summary += f"; {left} cannot be made whole." if left else "."
    return report.end(summary + " Add --write to do it." * bool(mended and not write))


def _repair_files(paths: tuple[Path, ...], write: bool) -> Iterator[tuple[str, "Repair | Failure"]]:
    from coscribe.cli import batch
    from coscribe.documents import files
    from coscribe.features.repairs import checks
    from coscribe_document.readers import TEXT_SUFFIXES

    found = files.find(paths, suffixes=TEXT_SUFFIXES)
    for file, result in batch.each_result(partial(checks.repair_file, write), found):
        yield file.label, result


async def _repair_stored(write: bool, services: "Services") -> list[tuple[str, "Repair | Failure"]]:
    from coscribe.cli import batch
    from coscribe.features.exports.service import Downloads
    from coscribe.features.repairs.service import Repairs
    from coscribe.jobs.batch import Failure

    results: list[tuple[str, Repair | Failure]] = []
    documents = await services[Downloads].for_command([])
    for document in batch.with_progress(documents, len(documents)):
        try:
            results.append((document.label, await services[Repairs].repair(document, write)))
        except Exception as error:
            results.append((document.label, Failure.of(error)))
    return results


class _Report:
    """Findings as they come, or one JSON object at the end."""

    def __init__(self, as_json: bool) -> None:
        self.count = self.failed = 0
        self._documents: list[dict[str, object]] | None = [] if as_json else None

    def add(self, name: str, findings: list[Notice], ok: bool, **more: object) -> None:
        self.count += 1
        self.failed += not ok
        if self._documents is not None:
            listed = [{"code": finding.code, "message": finding.message} for finding in findings]
            self._documents.append({"name": name, "ok": ok, "findings": listed, **more})
            return
        for finding in findings:
            click.echo(f"{name}: {finding.message}")

    def end(self, summary: str) -> int:
        """Print the end, and return the exit status."""
        whole = {"checked": self.count, "failed": self.failed, "documents": self._documents}
        click.echo(summary if self._documents is None else json.dumps(whole))
        return int(self.failed > 0)
