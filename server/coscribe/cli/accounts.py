"""`coscribe user` and `coscribe token`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coscribe.cli import options
from coscribe.cli.store import on_store

if TYPE_CHECKING:
    from coscribe.features.ownership.views import Departure
    from coscribe.services import Services


@click.group()
def user() -> None:
    """Manage accounts."""


@user.command()
@click.argument("email")
@click.option("--name", default="", help="The name that others see. Default: from the address.")
@click.option("--admin", is_flag=True, help="Make an administrator.")
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input.")
@options.data
def add(email: str, name: str, admin: bool, password_stdin: bool, data: Path) -> None:
    """Create an account."""
    from coscribe.access.accounts import Accounts

    if password_stdin:
        password = os.fsdecode(sys.stdin.buffer.readline()).rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)

    added = on_store(data, lambda services: services[Accounts].add(email, password, name, admin))
    click.echo(f"Created the account {added.email}.")


@user.command()
@click.argument("email")
@options.data
def reset(email: str, data: Path) -> None:
    """Print a link with which the person chooses a new password."""
    from coscribe.access.admission import Admission
    from coscribe.settings import AccessSettings

    async def issue(services: "Services") -> str:
        return services[AccessSettings].url + await services[Admission].reset_link(None, email)

    click.echo(on_store(data, issue))


@user.command()
@click.argument("email")
@click.option("--undo", is_flag=True, help="Let the person sign in again.")
@options.data
def disable(email: str, undo: bool, data: Path) -> None:
    """Stop an account's sign-in, and end its sessions, tokens and links. Its documents stay."""
    from coscribe.access.accounts import Accounts
    from coscribe.features.ownership.service import Handovers

    async def change(services: "Services") -> list[str]:
        departure = await services[Handovers].departure(None, email)
        await services[Accounts].set_standing(None, email, None, not undo)
        return [] if undo else _consequences(email, departure)

    for line in on_store(data, change):
        click.echo(line)


def _consequences(email: str, departure: "Departure") -> list[str]:
    ended = (
        f"sessions: {departure['sessions']}",
        f"tokens: {departure['tokens']}",
        f"links: {departure['links']}",
    )
    lines = [f"Disabled {email}. Ended for good are its {', '.join(ended)}."]
    if departure["invited"]:
        lines.append(f"Its invitations are withdrawn: {', '.join(departure['invited'])}.")
    if departure["shared_count"]:
        lines.append(
            f"It is the only owner of {departure['shared_count']} of the shared projects and "
            "documents. Hand them over with `coscribe user transfer`."
        )
    return lines


@user.command()
@click.argument("email")
@click.argument("heir")
@click.option("--private", is_flag=True, help="Also hand over what it shared with nobody.")
@options.data
def transfer(email: str, heir: str, private: bool, data: Path) -> None:
    """Give HEIR the shared projects and documents that the disabled account EMAIL alone owns."""
    from coscribe.features.ownership.service import Handovers

    count = on_store(
        data, lambda services: services[Handovers].transfer_all(None, email, heir, private)
    )
    click.echo(f"Projects, documents and files handed over to {heir}: {count}.")


@click.group()
def token() -> None:
    """Manage API tokens."""


@token.command()
@click.argument("email")
@click.option("--label", default="", help="What it is for, as the list of tokens will say.")
@click.option("--read-only", is_flag=True, help="Let it only read, through MCP.")
@click.option("--project", metavar="NAME", help="Let it reach only this project, through MCP.")
@options.data
def create(email: str, label: str, read_only: bool, project: str | None, data: Path) -> None:
    """Print a new token that acts as this account."""
    from coscribe.access.accounts import Accounts
    from coscribe.access.sessions import Limits, Sessions
    from coscribe.errors import NotFound
    from coscribe.features.projects.service import Projects

    async def issue(services: "Services") -> str:
        person = await services[Accounts].find(email)
        project_id = None
        if project is not None:
            project_id = await services[Projects].find(person, project)
            if project_id is None:
                raise NotFound.untranslated(f"{person.email} has no project called {project!r}.")
        return await services[Sessions].create_token(person, label, Limits(read_only, project_id))

    click.echo(on_store(data, issue))
