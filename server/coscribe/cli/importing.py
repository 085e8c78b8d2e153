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
    from coscribe.features.imports.service import Imports
    from coscribe.features.projects.service import Projects

    found = files.find(paths)

    async def run(services: "Services") -> tuple[int, int]:
        person, made, failed = await services[Accounts].find(owner), 0, 0
        place = Place(await services[Projects].named(person, project) if project else None)
        for file in batch.with_progress(found, len(found)):
            outcome = await services[Imports].add_from_disk(person, file, place)
            batch.show_count(1, 1)
            _report(outcome)
            made, failed = made + len(outcome.documents), failed + len(outcome.failures)
        return made, failed

    made, failed = on_store(data, run)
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
