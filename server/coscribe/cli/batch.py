"""What the commands over many documents share: their inputs, and their progress."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from coscribe.workspace import files
from coscribe.workspace.batch import Failure, run_batch
from coscribe.workspace.inputs import Input

Result = TypeVar("Result")


def inputs(paths: Sequence[Path], stored: bool, data: Path, out: Path | None) -> Sequence[Input]:
    if bool(paths) == stored:
        raise click.UsageError("Give files or folders, or --stored, but not both.")
    if paths:
        return files.find(paths, but=[out] if out else [])
    from coscribe.workspace.workspace import open_workspace

    async def load() -> Sequence[Input]:
        async with open_workspace(data) as workspace:
            return await workspace.documents.load_all()

    return asyncio.run(load())


def each_result(
    job: Callable[[Input], Result],
    documents: Sequence[Input],
    out: Path | None = None,
    processes: int | None = None,
) -> Iterator[tuple[Input, Result | Failure]]:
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
    shown = sys.stderr.isatty() and len(runnable) > 1
    results = run_batch(job, runnable, processes)
    for done, pair in enumerate(zip(runnable, results, strict=True), 1):
        click.echo("\r\033[K" * shown, nl=False, err=True)
        yield pair
        click.echo(f"{done}/{len(runnable)}" * (shown and done < len(runnable)), nl=False, err=True)


def counted(number: int, noun: str = "document") -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
