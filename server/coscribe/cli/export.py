"""`coscribe export`."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.cli.sites import export_site
from coscribe.cli.store import on_store
from coscribe.errors import WrongCall
from coscribe.settings import AccessSettings
from coscribe_document.errors import DocumentError

if TYPE_CHECKING:
    from coscribe.features.exports.exporting import Export
    from coscribe_exporters.template import Template


@click.command()
@options.paths
@options.stored
@click.option("--project", "projects", multiple=True, metavar="NAME", help="A stored project.")
@click.option("--to", required=True, metavar="FORMATS", help="pdf,docx,odt,md,html; or site.")
@click.option("--out", required=True, type=options.FOLDER, metavar="DIR", help="Where to write.")
@click.option("--template", metavar="NAME|FILE", help="A template, or a TOML file.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Set a parameter.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: all cores.")
@options.force
@options.data
def export(
    paths: tuple[Path, ...],
    stored: bool,
    projects: tuple[str, ...],
    to: str,
    out: Path,
    template: str | None,
    settings: tuple[str, ...],
    jobs: int | None,
    force: bool,
    data: Path,
) -> int:
    """Write documents as PDF, DOCX, ODT, Markdown or HTML, or a project's static site."""
    if to.strip().lower() == "site":
        has_other_options = bool(paths or stored or template or settings)
        return export_site(projects, has_other_options, out, force, data)
    # Importing and laying out make millions of objects and few cycles: looking for them is waste.
    gc.set_threshold(200_000)
    from coscribe.cli import batch
    from coscribe.documents.files import File
    from coscribe.jobs.batch import Failure

    job = partial(_wanted(to, template, settings, None if paths else data).to_folder, out, force)
    documents, failed = batch.inputs(paths, stored, data, out, projects), 0
    for document, result in batch.each_result(job, documents, out, jobs):
        for copy in document.copies if isinstance(document, File) else ():
            click.echo(f"{copy}: passed over, as another format of {document.label}.", err=True)
        if isinstance(result, Failure):
            failed += 1
            click.echo(f"{document.label}: {result.message}", err=True)
        else:
            for notice in result:
                click.echo(f"{document.label}: warning: {notice.message}", err=True)
    if projects:
        _warn_of_kept_files(projects, data)
    done = f"Exported {batch.counted(len(documents) - failed)} to {out}"
    click.echo(f"{done}; {failed} failed." if failed else f"{done}.")
    gc.freeze()  # Nor at the exit.
    return int(failed > 0)


def _warn_of_kept_files(projects: tuple[str, ...], data: Path) -> None:
    from coscribe.cli.batch import counted
    from coscribe.features.exports.service import Downloads

    if count := on_store(data, lambda services: services[Downloads].count_kept(projects)):
        kept = counted(count, "kept file")
        click.echo(f"Warning: this leaves out {kept}, which a project's zip holds.", err=True)


def _wanted(
    to: str, template: str | None, settings: tuple[str, ...], store: Path | None
) -> "Export":
    from coscribe.features.exports.exporting import Export
    from coscribe.features.templates.files import with_files
    from coscribe_exporters.applied_template import split_overrides
    from coscribe_exporters.export import FORMATS
    from coscribe_exporters.template import check_overrides

    formats = list(dict.fromkeys(each.strip().lower() for each in to.split(",")))
    if unknown := [each for each in formats if each not in FORMATS]:
        raise WrongCall.untranslated(
            f"There is no format {unknown[0]!r}: choose among {', '.join(FORMATS)}."
        )
    if lone := [each for each in settings if "=" not in each]:
        raise WrongCall.untranslated(f"--set takes KEY=VALUE, not {lone[0]!r}.")
    overrides = {key.strip(): value for key, value in (each.split("=", 1) for each in settings)}
    try:
        overrides = with_files(overrides, Path())
        check_overrides(split_overrides(overrides)[0])
        chosen = _template(template, store) if template else None
        return Export(
            formats, chosen, overrides, AccessSettings.from_environment().url if store else ""
        )
    except DocumentError as error:
        raise WrongCall.untranslated(str(error)) from None


def _template(name: str, store: Path | None) -> "Template":
    """A file, a shipped template, or one saved in the store whose documents are exported."""
    from coscribe.features.templates.files import read_template
    from coscribe_exporters.template import load_template, template_names

    if name.lower() in template_names():
        return load_template(name.lower())
    if Path(name).suffix.lower() == ".toml" or Path(name).is_file():
        return read_template(Path(name))
    if store is None:
        return load_template(name)

    from coscribe.features.templates.service import Templates

    return on_store(store, lambda services: services[Templates].find(None, name))
