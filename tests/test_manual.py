import re
from pathlib import Path

import click
from starlette.routing import Route

from coscribe.app import ROUTES
from coscribe.cli.main import coscribe

ROOT = Path(__file__).parent.parent


def missing(names, page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert names
    return [name for name in names if f"`{name}" not in text]


def commands(command, name):
    if not isinstance(command, click.Group):
        return [name, *(each.opts[0] for each in command.params if isinstance(each, click.Option))]
    return [
        found for key, each in command.commands.items() for found in commands(each, f"{name} {key}")
    ]


def test_every_command_and_option_is_in_the_manual():
    assert missing(commands(coscribe, "coscribe"), "commands.md") == []


def test_every_route_is_in_the_manual():
    api = [each for each in ROUTES if isinstance(each, Route) and each.path.startswith("/api")]
    assert (
        missing([f"{m} {each.path}`" for each in api for m in each.methods - {"HEAD"}], "api.md")
        == []
    )


def test_every_setting_is_in_the_manual():
    source = (ROOT / "server/coscribe/settings.py").read_text("utf-8")
    assert missing(re.findall(r'"((?:COSCRIBE|MISTRAL)_\w+)"', source), "running.md") == []


def test_every_link_between_pages_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
        for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)
