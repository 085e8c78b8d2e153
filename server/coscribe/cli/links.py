"""`coscribe link`: the links that share documents and projects."""

from pathlib import Path

import click

from coscribe.cli import options
from coscribe.cli.store import live_links, on_store


@click.group()
def link() -> None:
    """Manage the links that share documents and projects."""


@link.command("list")
@options.data
def list_links(data: Path) -> None:
    """Print each link that works, on a line that starts with its id."""
    for line in on_store(data, live_links):
        click.echo(line)


@link.command()
@click.argument("link_id", metavar="ID")
@options.data
def revoke(link_id: str, data: Path) -> None:
    """End a link, whoever made it."""
    from coscribe.access.sharing import Sharing

    on_store(data, lambda services: services[Sharing].remove_link(None, link_id))
