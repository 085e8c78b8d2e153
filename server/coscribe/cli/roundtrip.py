"""`coscribe roundtrip`."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from coscribe.cli import options
from coscribe.errors import WrongCall
from coscribe_document.errors import Notice


@click.group()
def roundtrip() -> None:
    """Check that documents survive the editor and Markdown."""


@roundtrip.command()
@options.paths
@options.stored
@click.option("--out", type=options.FOLDER, metavar="DIR", help="Write what comes back there.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@options.data
def check(
    paths: tuple[Path, ...], stored: bool, out: Path | None, as_json: bool, data: Path
) -> int:
    """Take each document through the tree, the CRDT and Markdown, and name what it loses."""
    from coscribe.cli import batch
    from coscribe.workspace import checks
    from coscribe.workspace.batch import Failure

    documents, report = batch.inputs(paths, stored, data, out), []
    if out and any(out.resolve() == (p if p.is_dir() else p.parent).resolve() for p in paths):
        raise WrongCall("--out would replace the files that are checked: choose another folder.")
    for document, result in batch.each_result(partial(checks.check, out), documents, out):
        found = [Notice("failed", result.message)] if isinstance(result, Failure) else result
        report.append(
            {"name": document.label, "ok": not found, "findings": list(map(asdict, found))}
        )
        for finding in () if as_json else found:
            click.echo(f"{document.label}: {finding.message}")
    failed = sum(not each["ok"] for each in report)
    if as_json:
        click.echo(json.dumps({"checked": len(report), "failed": failed, "documents": report}))
    else:
        click.echo(
            f"Checked {batch.counted(len(report))}: {len(report) - failed} whole, {failed} not."
        )
    return int(failed > 0)
