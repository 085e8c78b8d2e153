"""`coscribe backup`, `restore` and `move-store`, and running any command's work on the store."""

import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from coscribe.cli import options
from coscribe.errors import WrongCall
from coscribe.settings import database_url

if TYPE_CHECKING:
    from coscribe.services import Services

Result = TypeVar("Result")


def on_store(data: Path, work: Callable[["Services"], Awaitable[Result]]) -> Result:
    import asyncio

    from coscribe.wiring import open_services

    async def run() -> Result:
        async with open_services(data) as services:
            return await work(services)

    return asyncio.run(run())


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.force
@options.data
def backup(file: Path, force: bool, data: Path) -> None:
    """Write the whole store to one file. The server may be running."""
    from coscribe.storage.backups.writing import back_up

    # Stopped by a service manager, as by Ctrl+C, it removes its half-written copy of all the text.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    back_up(data, database_url(), file, force)
    click.echo(f"Backed up to {file} ({file.stat().st_size / 1e6:,.1f} MB).")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.data
def restore(file: Path, data: Path) -> None:
    """Verify a backup, and fill an empty store from it."""
    from coscribe.storage.backups import restoring

    documents = restoring.restore(data, database_url(), file)
    click.echo(f"Restored the store, with {documents:,} document{'s' * (documents != 1)}.")
    click.echo("\n".join(on_store(data, _after_a_restore)))


async def _after_a_restore(services: "Services") -> list[str]:
    """Says which ways in have ended, and which may be open again."""
    from coscribe.access.admission import Admission

    lines = [
        "All sessions and tokens have ended, and so have the links that invite or reset.",
        "Passwords, shares and disabled accounts are as they were at the backup.",
    ]
    invited = await services[Admission].invited()
    if invited:
        lines.append(f"Renew or withdraw the invitations of {', '.join(invited)}.")
    if sites := await live_sites(services):
        lines.append(
            "These sites are published, with the pages that they had. "
            "End any that was unpublished since with `coscribe site unpublish ADDRESS`:"
        )
        lines += sites
    links = await live_links(services)
    if not links:
        return [*lines, "No link is live."]
    heading = "These links are live. End any that was revoked since with `coscribe link revoke ID`:"
    return [*lines, heading, *links]


async def live_links(services: "Services") -> list[str]:
    """Describes each link that works on one line, which starts with its id."""
    from coscribe.access.sharing import Sharing
    from coscribe.documents.service import Documents
    from coscribe.storage.tables import Document

    lines = []
    for link, opens, owner in await services[Sharing].live_links():
        # A name is shown by `repr`, which lets no control character reach the terminal.
        if isinstance(opens, Document):
            what = f"document {await services[Documents].title(opens)!r}"
            what += " (in the trash)" if opens.trashed_at else ""
        else:
            what = f"project {opens.name!r}"
        term = f"until {link.expires_at:%Y-%m-%d}" if link.expires_at else "no expiry"
        made = f"made {link.created_at:%Y-%m-%d} by {owner}"
        lines.append(f"{link.id}  {link.role}  {what}, {made}, {term}")
    return lines


async def live_sites(services: "Services") -> list[str]:
    """Describes each published site on one line, which starts with its address."""
    from coscribe.features.publishing.service import Publishing

    return [
        f"{site.address}  project {project.name!r}, {len(pages)} page{'s' * (len(pages) != 1)}, "
        f"published {site.published_at:%Y-%m-%d}"
        for (site, pages), project in await services[Publishing].live_for_command()
    ]


@click.command("move-store")
@options.data
def move_store(data: Path) -> None:
    """Move the SQLite store to the PostgreSQL database of COSCRIBE_DATABASE_URL."""
    import asyncio

    from coscribe.storage.backups.moving import MOVED_NAME, move

    if not (url := database_url()):
        raise WrongCall.untranslated(
            "Set COSCRIBE_DATABASE_URL to the PostgreSQL database to move to."
        )
    rows = asyncio.run(move(data, url))
    click.echo(f"Moved {rows:,} rows. The SQLite file is kept as {data / MOVED_NAME}.")
