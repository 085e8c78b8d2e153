"""The editor has French words for all that the server can say. This needs no browser."""

import ast
import json
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "editor/src"
I18N = SOURCE / "i18n"
ERRORS = I18N / "strings/errors.en.ts"
CHAT = SOURCE / "features/chat/strings/en.ts"
FRENCH = json.loads((I18N / "serverFrench.json").read_text("utf-8"))
PACKAGES = ("server/coscribe", "document/coscribe_document", "exporters/coscribe_exporters")
NODES = [
    node
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def texts(nodes):
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def keys(english_strings):
    """The compiler holds that the French has the keys of the English."""
    return set(re.findall(r"^ +(\w+):", english_strings.read_text("utf-8"), re.M))


def first_arguments(callee):
    calls = [n for n in NODES if isinstance(n, ast.Call) and re.search(callee, ast.unparse(n.func))]
    return {text for call in calls for text in texts(call.args[:2])[:1] if " " not in text}


def test_every_error_code_has_a_french_sentence():
    declared = {
        text
        for node in NODES
        if isinstance(node, ast.ClassDef)
        for line in node.body
        if isinstance(line, ast.Assign | ast.AnnAssign)
        and re.match(r"(status, )?code\b", ast.unparse(line))
        for text in texts(ast.walk(line.value or line))
    }
    codes = declared | first_arguments("^problem$")
    assert {"bad_template", "not_found", "foreign_origin"} <= codes
    assert codes - keys(ERRORS) == set()


def test_every_notice_code_has_a_french_sentence():
    codes = first_arguments(r"^Notice$|notices\.add$")
    assert {"missing_image", "extra_cells"} <= codes
    assert codes - FRENCH["notices"].keys() - keys(ERRORS) == set()
    of_the_chat = first_arguments(r"\.notice$")
    assert of_the_chat
    assert of_the_chat - keys(CHAT) == set()


def test_each_translated_sentence_is_still_one_that_the_server_writes():
    written = set(re.findall(r"[^{}]+", "{}".join(texts(NODES))))
    source = "\n".join(written)
    for sentence in FRENCH["sentences"]:
        for part in re.split(r"\{\}|(?= at its line)", sentence):
            assert part in source, sentence
