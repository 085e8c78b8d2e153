"""`coscribe site`, and `coscribe export --to site`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import click

from coscribe.cli import options
from coscribe.cli.store import live_sites, on_store
from coscribe.errors import Conflict

_MANIFEST = ".coscribe-site"
"""Lists the files of the last export, one a line, so that the next one can remove them."""


@click.group()
def site() -> None:
    """Manage the sites that projects publish."""


@site.command("list")
@options.data
def list_sites(data: Path) -> None:
    """Print each published site, on a line that starts with its address."""
    for line in on_store(data, live_sites):
        click.echo(line)


@site.command()
@click.argument("address")
@options.data
def unpublish(address: str, data: Path) -> None:
    """End a site, whoever published it."""
    from coscribe.features.publishing.service import Publishing

    on_store(data, lambda services: services[Publishing].unpublish_for_command(address))


def export_site(
    projects: Sequence[str], has_other_options: bool, out: Path, force: bool, data: Path
) -> int:
    """Writes a project's static site to a folder, and returns the exit status."""
    from coscribe.cli.batch import counted
    from coscribe.features.publishing.static_site import StaticSites

    if len(projects) != 1 or has_other_options:
        raise click.UsageError(
            "--to site takes one --project, and no path, --stored, --template or --set."
        )
    made = on_store(data, lambda services: services[StaticSites].for_command(projects[0]))
    _write(out, made.files, force)
    for notice in made.notices:
        warning = "" if notice.code == "failed" else "warning: "
        click.echo(warning + notice.message, err=True)
    failed = sum(notice.code == "failed" for notice in made.notices)
    done = f"Exported a site of {counted(made.pages, 'page')} to {out}"
    click.echo(f"{done}; {failed} failed." if failed else f"{done}.")
    return int(failed > 0)


def _write(out: Path, files: Mapping[str, bytes], force: bool) -> None:
    """Writes the files, and removes those of the last export that have left the site."""
    from coscribe.documents.files import write_atomically

    manifest = out / _MANIFEST
    taken = next((out / name for name in (*files, _MANIFEST) if (out / name).exists()), None)
    if taken and not force:
        raise Conflict.untranslated(f"{taken} exists: add --force to replace it.")
    earlier = manifest.read_text("utf-8").splitlines() if manifest.exists() else []
    for name in set(earlier) - files.keys():
        path = out / name
        if path.is_file() and path.resolve().is_relative_to(out.resolve()):
            path.unlink()
            with suppress(OSError):  # The folder of a page's images goes with the last of them.
                path.parent.rmdir()
    write_atomically(manifest, "".join(f"{name}\n" for name in files).encode())
    for name, content in files.items():
        write_atomically(out / name, content)
