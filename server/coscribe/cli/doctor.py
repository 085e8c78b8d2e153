"""`coscribe doctor`."""

from pathlib import Path

import click

from coscribe.cli import options

_COLOURS = {"ok": "green", "advice": "yellow"}


@click.command()
@options.data
def doctor(data: Path) -> int:
    """Check the store, fonts, model and proxy settings, and say what to do."""
    import asyncio

    faults = asyncio.run(_print_findings(data))
    click.echo(f"\nTo mend: {faults}." if faults else "\nNothing is wrong.")
    return 1 if faults else 0


async def _print_findings(data: Path) -> int:
    from coscribe.features.diagnostics.doctor import examine

    faults = 0
    async for each in examine(data):
        faults += each.is_fault
        word = "wrong" if each.is_fault else each.state
        state = click.style(f"{word:7}", fg=_COLOURS.get(word, "red"))
        click.echo(f"{state} {each.subject.replace('_', '-'):9} {each.detail}")
    return faults
