"""What the commands over many documents share: their inputs, and their progress."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from coscribe.cli.store import on_store
from coscribe.documents import files
from coscribe.documents.inputs import Input
from coscribe.jobs.batch import Failure, run_batch
from coscribe_document.readers import SUFFIXES

Result = TypeVar("Result")
Document = TypeVar("Document", bound=Input)


def require_one_source(paths: Sequence[Path], stored: bool) -> None:
    if bool(paths) == stored:
        raise click.UsageError("Give files or folders, or --stored, but not both.")


def inputs(
    paths: Sequence[Path],
    stored: bool,
    data: Path,
    out: Path | None,
    projects: Sequence[str] = (),
    suffixes: Collection[str] = SUFFIXES,
) -> Sequence[Input]:
    require_one_source(paths, stored or bool(projects))
    if paths:
        return files.find(paths, [out] if out else [], suffixes)

    from coscribe.features.exports.service import Downloads

    return on_store(data, lambda services: services[Downloads].for_command(list(projects)))


def each_result(
    job: Callable[[Document], Result],
    documents: Sequence[Document],
    out: Path | None = None,
    processes: int | None = None,
) -> Iterator[tuple[Document, Result | Failure]]:
    """With `out`, an input whose output would overwrite another's fails instead."""
    first: dict[str, Input] = {}
    runnable = []
    for document in documents:
        # Some file systems ignore letter case.
        owner = first.setdefault(
            str(document.relative.parent / document.relative.stem).casefold(), document
        )
        if out and owner is not document:
            yield document, Failure(f"Its output would replace that of {owner.label}.")
        else:
            runnable.append(document)
    results = run_batch(job, runnable, processes)
    yield from with_progress(zip(runnable, results, strict=True), len(runnable))


def with_progress(items: Iterable[Result], total: int) -> Iterator[Result]:
    """The count gives way to whatever is printed about an item."""
    for done, item in enumerate(items, 1):
        show_count(total, total)
        yield item
        show_count(done, total)


def show_count(done: int, total: int) -> None:
    """On a terminal's last line, which is cleared once all is done."""
    if sys.stderr.isatty():
        click.echo("\r\033[K" + f"{done}/{total}" * (done < total), nl=False, err=True)


def counted(number: int, noun: str = "document") -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
