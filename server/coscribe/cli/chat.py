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
    "incomplete": "Some sections were not translated",
    "review": "The instruction reads as a question",
}
_NOTICES = {
    "sections_kept": "Sections left as they were, since the model's text was unusable: {}.",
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

    from coscribe.assistant.context import Question
    from coscribe.assistant.file_host import FileHost
    from coscribe.assistant.file_turns import open_file_turns
    from coscribe.cli.batch import show_count
    from coscribe.documents import files

    async def run() -> None:
        async with open_file_turns(data) as turns:
            await turns.turn(host, Question(instruction)).run()

    (target,) = files.find([file])
    if write:
        target.require_text()
    host = FileHost(target.read(), show_count)
    before = host.current.text
    asyncio.run(run())
    diff = files.line_diff(str(file), before, host.current.text)
    if host.said.strip():
        click.echo(host.said.strip(), err=bool(diff))  # Standard output stays a clean diff.
    for code, count in host.notices.items():
        click.echo(_NOTICES[code].format(count), err=True)
    click.echo(diff or "Nothing was changed.", err=not diff)
    if not (diff and write):
        return
    if host.reason and not force:
        why = _REASONS[host.reason]
        if not (sys.stdin.isatty() and click.confirm(f"{why}. Save it?", err=True)):
            raise Conflict.untranslated(f"{why}: read the diff, and add --force to save it.")
    target.rewrite(before, host.current.text)


@click.command("eval")
@click.argument("cases", type=_FILE)
@click.option("--documents", type=options.FOLDER, metavar="DIR", help="Default: beside the cases.")
@options.data
def evaluate(cases: Path, documents: Path | None, data: Path) -> int:
    """Run the chat on cases whose right outcome is known."""
    import asyncio

    from coscribe.assistant import evaluation
    from coscribe.assistant.file_turns import open_file_turns
    from coscribe.documents import files

    listed = evaluation.read_cases(cases)
    paths = {name: (documents or cases.parent) / name for case in listed for name in case.files()}
    if absent := [path for path in paths.values() if not path.is_file()]:
        raise click.UsageError(f"There is no {absent[0]}: say where it is with --documents.")
    read = {name: files.find([path])[0].read() for name, path in paths.items()}

    async def run() -> list[evaluation.Outcome]:
        outcomes = []
        async with open_file_turns(data) as turns:
            way = "tools" if await turns.is_capable() else "targets found by code"
            click.echo(f"Model: {turns.provider.model.status().model}, with {way}")
            for case in listed:
                outcomes.append(outcome := await evaluation.run_case(turns, case, read))
                wrong = f"; wrong edit {outcome.wrong_edit}" if outcome.wrong_edit else ""
                click.echo(
                    f"FAIL {case.id}: {outcome.fault}{wrong}"
                    if outcome.fault
                    else f"ok   {case.id}"
                )
        return outcomes

    outcomes = asyncio.run(run())
    click.echo("\n".join(evaluation.summary(outcomes)))
    return int(any(each.fault for each in outcomes))
