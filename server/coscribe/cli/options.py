"""Options that several commands share."""

from pathlib import Path

import click

from coscribe.settings import data_folder

FOLDER = click.Path(file_okay=False, path_type=Path)

data = click.option(
    "--data",
    type=FOLDER,
    metavar="DIR",
    callback=lambda _context, _option, value: data_folder(value),
    help="The store's folder. Default: COSCRIBE_DATA, else your data folder.",
)
paths = click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
stored = click.option("--stored", is_flag=True, help="Take the store's documents, not files.")
force = click.option("--force", is_flag=True, help="Replace files that exist.")
