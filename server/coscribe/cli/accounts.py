"""`coscribe user` and `coscribe token`."""

import asyncio
import os
import sys
from pathlib import Path

import click

from coscribe.cli import options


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
    from coscribe.workspace.workspace import open_workspace

    if password_stdin:
        password = os.fsdecode(sys.stdin.buffer.readline()).rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)

    async def create() -> str:
        async with open_workspace(data) as workspace:
            return (await workspace.accounts.add(email, password, name, admin)).email

    click.echo(f"Created the account {asyncio.run(create())}.")


@click.group()
def token() -> None:
    """Manage API tokens."""


@token.command()
@click.argument("email")
@options.data
def create(email: str, data: Path) -> None:
    """Print a new token that acts as this account."""
    from coscribe.workspace.workspace import open_workspace

    async def issue() -> str:
        async with open_workspace(data) as workspace:
            return await workspace.accounts.create_token(await workspace.accounts.find(email))

    click.echo(asyncio.run(issue()))
