"""`coscribe doctor`."""

import click


@click.command()
def doctor() -> None:
    """Check the store, fonts, model and proxy settings."""
    raise NotImplementedError
