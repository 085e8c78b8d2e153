"""`coscribe export`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.errors import WrongCall
from coscribe_document.errors import DocumentError

if TYPE_CHECKING:
    from coscribe.workspace.exports import Export


@click.command()
@options.paths
@options.stored
@click.option("--to", required=True, metavar="FORMATS", help="Any of pdf,docx,odt,md.")
@click.option("--out", required=True, type=options.FOLDER, metavar="DIR", help="Where to write.")
@click.option("--template", metavar="NAME|FILE", help="A shipped template, or a TOML file.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Set a parameter.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: all cores.")
@options.force
@options.data
def export(
    paths: tuple[Path, ...],
    stored: bool,
    to: str,
    out: Path,
    template: str | None,
    settings: tuple[str, ...],
    jobs: int | None,
    force: bool,
    data: Path,
) -> int:
    """Write documents as PDF, DOCX, ODT or Markdown."""
    from coscribe.cli import batch
    from coscribe.workspace.batch import Failure

    job = partial(_wanted(to, template, settings).to_folder, out, force)
    documents, failed = batch.inputs(paths, stored, data, out), 0
    for document, result in batch.each_result(job, documents, out, jobs):
        if isinstance(result, Failure):
            failed += 1
            click.echo(f"{document.label}: {result.message}", err=True)
        else:
            for notice in result:
                click.echo(f"{document.label}: warning: {notice.message}", err=True)
    done = f"Exported {batch.counted(len(documents) - failed)} to {out}"
    click.echo(f"{done}; {failed} failed." if failed else f"{done}.")
    return int(failed > 0)


def _wanted(to: str, template: str | None, settings: tuple[str, ...]) -> "Export":
    from coscribe.workspace.exports import Export, find_template
    from coscribe_exporters.export import FORMATS
    from coscribe_exporters.template import check_overrides

    formats = list(dict.fromkeys(each.strip().lower() for each in to.split(",")))
    if unknown := [each for each in formats if each not in FORMATS]:
        raise WrongCall(f"There is no format {unknown[0]!r}: choose among {', '.join(FORMATS)}.")
    if lone := [each for each in settings if "=" not in each]:
        raise WrongCall(f"--set takes KEY=VALUE, not {lone[0]!r}.")
    overrides = {key.strip(): value for key, value in (each.split("=", 1) for each in settings)}
    try:
        check_overrides(overrides)
        return Export(formats, find_template(template) if template else None, overrides)
    except DocumentError as error:
        raise WrongCall(str(error)) from None
