"""`coscribe import`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.cli.store import on_store

if TYPE_CHECKING:
    from coscribe.features.imports.service import Outcome
    from coscribe.services import Services


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--owner", required=True, metavar="EMAIL", help="The account that gets them.")
@click.option("--project", metavar="NAME", help="A project to put them in, made if need be.")
@options.data
def import_files(paths: tuple[Path, ...], owner: str, project: str | None, data: Path) -> int:
    """Make documents of files, folders and zips."""
    from coscribe.access.accounts import Accounts
    from coscribe.cli import batch
    from coscribe.documents import files
    from coscribe.documents.service import Place
    from coscribe.features.imports.importer import unused_images
    from coscribe.features.imports.service import Imports
    from coscribe.features.projects.service import Projects

    found = files.find(paths)

    async def run(services: "Services") -> list["Outcome"]:
        person = await services[Accounts].find(owner)
        place = Place(await services[Projects].named(person, project) if project else None)
        outcomes = []
        for file in batch.with_progress(found, len(found)):
            outcomes.append(await services[Imports].add_from_disk(person, file, place))
            batch.show_count(1, 1)
            _report(outcomes[-1])
        await services[Imports].connect(person, outcomes)
        return outcomes

    outcomes = on_store(data, run)
    shown = {image for outcome in outcomes for image in outcome.images}
    if unused := [path for path in files.images_under(paths) if str(path.resolve()) not in shown]:
        click.echo(f"Warning: {unused_images(map(str, unused)).message}", err=True)
    made = sum(len(outcome.documents) for outcome in outcomes)
    failed = sum(len(outcome.failures) for outcome in outcomes)
    done = f"Imported {batch.counted(made)}"
    click.echo(f"{done}; {failed} failed." if failed else f"{done}.")
    return int(failed > 0)


def _report(outcome: "Outcome") -> None:
    for document in outcome.documents:
        click.echo(f"{document['file']}: /d/{document['id']}")
        for notice in document["warnings"]:
            click.echo(f"{document['file']}: warning: {notice.message}", err=True)
    for notice in outcome.warnings:
        click.echo(f"Warning: {notice.message}", err=True)
    for failure in outcome.failures:
        click.echo(f"{failure['name']}: {failure['detail']}", err=True)
