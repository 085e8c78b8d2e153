"""The `coscribe` command. Each subcommand imports what it needs when it runs, to start quickly."""

import logging
import sys
from typing import NoReturn

import click

from coscribe.cli.accounts import token, user
from coscribe.cli.chat import edit, evaluate
from coscribe.cli.checking import check_model
from coscribe.cli.doctor import doctor
from coscribe.cli.export import export
from coscribe.cli.importing import import_files
from coscribe.cli.links import link
from coscribe.cli.roundtrip import roundtrip
from coscribe.cli.serve import serve
from coscribe.cli.sites import site
from coscribe.cli.store import backup, move_store, restore
from coscribe.cli.sync import sync
from coscribe.errors import Problem, WrongCall
from coscribe_document.errors import DocumentError

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


@click.group(
    commands=[
        serve,
        user,
        token,
        link,
        site,
        import_files,
        export,
        sync,
        roundtrip,
        edit,
        evaluate,
        check_model,
        backup,
        restore,
        move_store,
        doctor,
    ]
)
@click.version_option(package_name="coscribe")
def coscribe() -> None:
    """Write together, let a chat edit, and export anywhere."""


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        sys.exit(coscribe.main(prog_name="coscribe", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        _stop(error.format_message(), WRONG_CALL)
    except click.ClickException as error:
        _stop(f"Error: {error.format_message()}", error.exit_code)
    except (Problem, DocumentError) as error:
        _stop(f"Error: {error}", WRONG_CALL if isinstance(error, WrongCall) else FAILED)
    except OSError as error:
        _stop(f"Error: {error}.", FAILED)
    except click.Abort:
        _stop("Stopped.", INTERRUPTED)


def _stop(message: str, status: int) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(status)
