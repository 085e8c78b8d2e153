"""`coscribe edit` and `coscribe eval`."""

import sys
from pathlib import Path

import click

from coscribe.cli import options
from coscribe.errors import Conflict

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_REASONS = {
    "large_removal": "This removes much of the file",
    "guess": "The model cannot choose a passage, so this one was guessed",
    "incomplete": "The model did only a part of this",
    "review": "The model only suggests this",
    "unchecked_model": "The embedded model has not passed `coscribe check-model`",
}
_NOTICES = {
    "sections_kept": "Sections left as they were, since the model's text was unusable: {}.",
    "changes_refused": "Some of the model's changes were refused.",
    "limit_reached": "The model reached a limit before it had finished.",
    "no_change": "The model found nothing to change.",
}


@click.command()
@click.argument("file", type=_FILE)
@click.argument("instruction")
@click.option("--write", is_flag=True, help="Save the edit. Without it, only show the diff.")
@click.option("--force", is_flag=True, help="Save even an edit that should be reviewed first.")
@options.data
def edit(file: Path, instruction: str, write: bool, force: bool, data: Path) -> None:
    """Have the model edit a Markdown file."""
    import asyncio

    from coscribe.assistant.conversations.asking import NewTurn
    from coscribe.assistant.conversations.views import MessageView
    from coscribe.assistant.runs.requests import RunRequest
    from coscribe.cli.batch import show_count
    from coscribe.cli.rehearsing import open_rehearsal
    from coscribe.documents import files
    from coscribe.jobs import recorded_errors
    from coscribe.storage.conversations import Key

    (target,) = files.find([file])
    if write:
        target.require_text()
    read = target.read()

    async def run() -> tuple[str, MessageView, str]:
        async with open_rehearsal(data) as (rehearsal, _):
            person = await rehearsal.person("Author")
            document_id = await rehearsal.add(person, target.title, read)
            before = await rehearsal.markdown(person, document_id)
            key = Key(person.id, document_id)
            turn = NewTurn(instruction, request=RunRequest(is_on_file=True))
            answer = await rehearsal.ask(person, key, turn, show_count)
            if answer["error"]:
                raise recorded_errors.revive(dict(answer["error"]))
            await rehearsal.accept(person, answer)
            return before, answer, await rehearsal.markdown(person, document_id)

    before, answer, after = asyncio.run(run())
    diff = files.line_diff(str(file), before, after)
    if answer["text"]:
        click.echo(answer["text"], err=bool(diff))  # Standard output stays a clean diff.
    for notice in answer["notices"]:
        if notice["code"] in _NOTICES:
            click.echo(_NOTICES[notice["code"]].format(notice["count"]), err=True)
    click.echo(diff or "Nothing was changed.", err=not diff)
    if not (diff and write):
        return
    reason = answer["edit"]["reason"] if answer["edit"] else None
    if reason and not force:
        why = _REASONS[reason]
        if not (sys.stdin.isatty() and click.confirm(f"{why}. Save it?", err=True)):
            raise Conflict.untranslated(f"{why}: read the diff, and add --force to save it.")
    target.rewrite(before, after)


@click.command("eval")
@click.argument("cases", type=_FILE, required=False)
@click.option("--documents", type=options.FOLDER, metavar="DIR", help="Default: beside the cases.")
@click.option("--only", multiple=True, metavar="ID", help="Run only this one. Can be repeated.")
@click.option(
    "--jobs",
    "at_once",
    type=click.IntRange(1, 64),
    default=1,
    metavar="N",
    help="How many to run at once.",
)
@options.data
def evaluate(
    cases: Path | None, documents: Path | None, only: tuple[str, ...], at_once: int, data: Path
) -> int:
    """Run the chat on cases whose right outcome is known. Default: Coscribe's own jobs."""
    import asyncio

    from coscribe.assistant.evaluation import suites
    from coscribe.assistant.evaluation.cases import Case
    from coscribe.assistant.evaluation.outcomes import Outcome, summary
    from coscribe.cli.rehearsing import open_rehearsal
    from coscribe.documents import files

    listed = suites.read(cases) if cases else suites.shipped()
    if unknown := sorted(set(only) - {case.id for case in listed}):
        raise click.UsageError(f"No case has the id {unknown[0]}.")
    listed = [case for case in listed if not only or case.id in only]
    folder = documents or (cases.parent if cases else Path())
    names = [name for case in listed if isinstance(case, Case) for name in case.files()]
    paths = {name: folder / name for name in names}
    if absent := [path for path in paths.values() if not path.is_file()]:
        raise click.UsageError(f"There is no {absent[0]}: say where it is with --documents.")
    read = {name: files.find([path])[0].read() for name, path in paths.items()}

    async def run() -> list[Outcome]:
        async with open_rehearsal(data) as (rehearsal, model):
            provider = (await model.calls_for("")).provider
            standing = await model.capability.of(provider)
            way = "tools" if standing.has_tools else "targets found by code"
            click.echo(f"Model: {provider.model.status().model}, with {way}")
            return await suites.run(
                rehearsal, model, listed, read, at_once, lambda outcome: click.echo(outcome.line())
            )

    outcomes = asyncio.run(run())
    click.echo("\n".join(summary(outcomes)))
    return int(any(outcome.fault for outcome in outcomes))
