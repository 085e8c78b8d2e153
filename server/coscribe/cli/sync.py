"""`coscribe sync`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.cli.store import on_store

if TYPE_CHECKING:
    from coscribe.features.folder_sync.session import Line, Side
    from coscribe.services import Services


@click.command()
@click.argument("folder", type=options.FOLDER)
@click.option("--owner", required=True, metavar="EMAIL", help="The account that makes the changes.")
@click.option("--project", metavar="NAME", help="The project, made if need be. It is remembered.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--init", is_flag=True, help="Fill an empty or missing folder from the project.")
@click.option(
    "--prefer", type=click.Choice(["folder", "project"]), help="The side that wins each conflict."
)
@options.data
def sync(
    folder: Path,
    owner: str,
    project: str | None,
    dry_run: bool,
    init: bool,
    prefer: "Side | None",
    data: Path,
) -> int:
    """Keep a project and a folder of Markdown files in step."""
    from coscribe.access.accounts import Accounts
    from coscribe.cli.batch import counted
    from coscribe.features.folder_sync.service import FolderSync, SyncRequest
    from coscribe.features.folder_sync.session import Outcome

    counts = Counter[Outcome]()

    def report(line: "Line") -> None:
        counts[line.outcome] += 1
        is_change = line.outcome in (Outcome.IN_PROJECT, Outcome.IN_FOLDER)
        # No control character in a name or a quotation may reach the terminal.
        words = "".join(each if each >= " " else "?" for each in f"{line.path}: {line.words}")
        click.echo(f"{line.outcome:<9}{words}", err=not is_change)

    async def run(services: "Services") -> None:
        actor = await services[Accounts].find(owner)
        request = SyncRequest(actor, folder, project, dry_run, init, prefer)
        await services[FolderSync].run(request, report)

    on_store(data, run)
    conflicts = counts[Outcome.CONFLICT]
    failures = counts[Outcome.FAILURE]
    summary = (
        f"{'Would make' if dry_run else 'Made'} {counted(counts[Outcome.IN_PROJECT], 'change')} "
        f"in the project and {counts[Outcome.IN_FOLDER]} in the folder"
    )
    summary += f"; {counted(conflicts, 'conflict')}" if conflicts else ""
    summary += f"; {failures} failed" if failures else ""
    click.echo(f"{summary}.")
    if conflicts:
        click.echo(
            "Make the two sides agree, or add --prefer folder or --prefer project.", err=True
        )
    return int(conflicts + failures > 0)
