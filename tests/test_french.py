"""The page has French for each cause and each code that the server can send."""

import ast
import json
import re
from collections import defaultdict
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import pytest

from coscribe_document.importers.omissions import SENTENCES

ROOT = Path(__file__).parent.parent
I18N = ROOT / "editor/src/i18n"
CATALOGUE = json.loads((I18N / "causes.fr.json").read_text("utf-8"))
FRENCH = CATALOGUE["causes"]
PACKAGES = ("server/coscribe", "document/coscribe_document", "exporters/coscribe_exporters")
MODULES = {
    path: ast.parse(path.read_text("utf-8"))
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
}
CLASSES = [
    node for tree in MODULES.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)
]
PASSING_ON = {
    "explain(key, template, **values)",
    "keyed(key, **parameters)",
    "explain(code, template, **values)",
    "notice(code, template, **values)",
    "notice(code, SENTENCES[code], count=count)",
}
"""The calls that hand on a key which is written elsewhere."""


class Use(NamedTuple):
    """A place that gives a cause. `keyed` takes no template."""

    key: str
    template: str | None
    parameters: frozenset[str]


def error_classes(base="ExplainedError"):
    heirs = [node for node in CLASSES if base in map(ast.unparse, node.bases)]
    return heirs + [node for heir in heirs for node in error_classes(heir.name)]


def calls_that_give_a_cause():
    errors = error_classes()
    with_own_arguments = [node for node in errors if "def __init__" in ast.unparse(node)]
    names = {node.name for node in errors if node not in with_own_arguments}
    callee = re.compile(rf"explain|keyed|notice|.*notices\.add|(\w+\.)?({'|'.join(names)})")
    for tree in MODULES.values():
        yield from (call for call in calls_in(tree, callee) if ast.unparse(call) not in PASSING_ON)
    (notices,) = (node for node in CLASSES if node.name == "Notices")
    yield from calls_in(notices, r"self\.add")
    for node in with_own_arguments:
        yield from calls_in(node, r"super\(\)\.__init__")


def calls_in(tree, callee):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and re.fullmatch(callee, ast.unparse(node.func)):
            yield node


def use_in(call):
    is_literal = all(isinstance(argument, ast.Constant) for argument in call.args)
    assert is_literal, f"Write the key and the template in place: {ast.unparse(call)}"
    key, *template = (argument.value for argument in call.args)
    assert template or ast.unparse(call.func) == "keyed", f"Give a key: {ast.unparse(call)}"
    return Use(key, next(iter(template), None), frozenset(value.arg for value in call.keywords))


@pytest.fixture(scope="module")
def uses():
    found = {use_in(call) for call in calls_that_give_a_cause()}
    return found | {Use(code, text, frozenset({"count"})) for code, text in SENTENCES.items()}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


def test_each_cause_has_its_french_and_no_french_is_left_over(uses):
    keys = {use.key for use in uses}
    assert {"file_mislabelled", "raw_html", "model_busy_for", "value_too_small"} <= keys
    assert keys - FRENCH.keys() == set()
    assert FRENCH.keys() - keys == set()


def test_a_key_means_one_thing(uses):
    by_key = defaultdict(list)
    for use in uses:
        by_key[use.key].append(use)
    assert [same for same in by_key.values() if len(same) > 1] == []


def test_the_english_shows_each_parameter(uses):
    written = [use for use in uses if use.template is not None]
    assert [use for use in written if placeholders(use.template) != use.parameters] == []


def test_the_french_shows_each_parameter(uses):
    for use in uses:
        entry = FRENCH[use.key]
        if isinstance(entry, str):
            assert placeholders(entry) == use.parameters, use.key
        else:
            assert entry.keys() == {"one", "other"}, use.key
            assert placeholders(entry["other"]) == use.parameters >= {"count"}, use.key
            assert placeholders(entry["one"]) | {"count"} == use.parameters, use.key


def test_the_french_joins_lists_with_french_words():
    templates = [template for entry in FRENCH.values() for template in forms(entry)]
    specs = {spec for template in templates for _, _, spec, _ in Formatter().parse(template)}
    assert specs <= {None, "", "et", "ou"}


def test_the_french_keeps_its_typography():
    entries = [*FRENCH.values(), *CATALOGUE["storedNotices"].values()]
    slip = re.compile(r"""['"]| [:;?!»]|«(?!\u00a0)|(?<!\u00a0)»|\w[:;?!] """)
    assert [text for entry in entries for text in forms(entry) if slip.search(text)] == []


def test_each_notice_that_an_import_stored_without_a_cause_has_french():
    assert CATALOGUE["storedNotices"].keys() == {*SENTENCES, "extra_cells", "image_not_kept"}


def names_in(words):
    return set(re.findall(r"^ +(\w+):", words.read_text("utf-8"), re.M))


def test_each_error_code_has_a_general_french_sentence():
    codes = {
        value.value
        for node in error_classes()
        for line in node.body
        if re.match(r"(status, )?code\b", ast.unparse(line))
        for value in ast.walk(line)
        if isinstance(value, ast.Constant) and isinstance(value.value, str)
    }
    assert {"bad_template", "not_found"} <= codes
    without_a_class = {"internal", "foreign_origin", "method_not_allowed"}
    assert (codes | without_a_class) - names_in(I18N / "strings/errors.en.ts") == set()


def test_each_notice_of_the_chat_has_french():
    calls = [call for tree in MODULES.values() for call in calls_in(tree, r"\w+\.notice")]
    codes = {call.args[0].value for call in calls}
    assert "budget_low" in codes
    assert codes - names_in(ROOT / "editor/src/features/chat/strings/en.ts") == set()
