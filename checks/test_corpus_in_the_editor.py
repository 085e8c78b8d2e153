"""Outside Markdown through the server, the CRDT and the real editor, with typing in each block."""

import json
from itertools import islice

import pytest

from checks.shared_material import CORPUS, SHARED, run_tool
from coscribe_document.crdt.replica import Replica, encode
from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_document.readers import read_file
from coscribe_document.tree import node
from coscribe_document.tree_json import from_json
from tests.sync_client import SyncClient

# One transaction types in all the blocks and a second deletes, or long files would take minutes.
TYPE_AND_DELETE = """async () => {
    const { view } = document.querySelector(".ProseMirror").editor;
    const opened = view.state.doc;
    const shared = view.state["y-sync$"].type;
    const untouched = shared.toString();
    const places = [];
    opened.descendants((node, pos) => {
        if (!node.isTextblock || node.isAtom) return !node.isAtom;
        const middle = pos + 1 + (node.content.size >> 1);
        const splitsPair = /[\\udc00-\\udfff]/.test(opened.textBetween(middle, middle + 1)[0]);
        places.push(splitsPair ? middle - 1 : middle);
        return false;
    });
    view.dispatch(places.reduceRight((tr, at) => tr.insertText("é", at), view.state.tr));
    const count = (text) => text.split("é").length;
    const typed = count(shared.toString()) - count(untouched);
    view.dispatch(places.reduceRight((tr, at, i) => tr.delete(at + i, at + i + 1), view.state.tr));
    const later = () => new Promise((resolve) => setTimeout(resolve, 2));
    do await later(); while (document.querySelector("[role=status]")?.dataset.state !== "saved");
    const alerts = document.querySelectorAll("[role=alert]").length;
    return JSON.stringify({ opened, untyped: places.length - typed, alerts });
}"""


def typed_in(window, document):
    """The tree that the editor showed, and the one that the server holds after the typing."""
    seen = json.loads(window.visit(document).page.evaluate(TYPE_AND_DELETE))
    shown = from_json(seen.pop("opened"))
    assert seen == {"untyped": 0, "alerts": 0}
    with SyncClient(window.person, document) as client:
        return shown, Replica([client.doc.get_update()]).tree()


def verdict(before, trees, after):
    """The judge's count, on what is written from the trees alone."""
    after.mkdir()
    for name, tree in trees.items():
        (after / name).write_bytes(write_markdown(tree).encode())
    return run_tool("markdown/judge.py", "compare", before, after).splitlines()[-1]


def test_the_specification_survives_typing(writing, author, tmp_path):
    """The examples' trees stand one after another in one document, which opens once."""
    run_tool("markdown/judge.py", "unpack", tmp_path / "examples")
    sources = {path.name: path.read_bytes().decode() for path in tmp_path.glob("examples/*.md")}
    trees = {name: read_markdown(source).tree for name, source in sorted(sources.items())}
    together = node("doc", [block for tree in trees.values() for block in tree.content])
    document = author.create("Placeholder")
    with SyncClient(author, document, tab="filler") as client:
        client.send_update(client.change(lambda: client.doc.apply_update(encode(together))))
        children = client.fragment.children
        placeholder = 0 if "Placeholder" in str(children[0]) else len(children) - 1
        client.send_update(client.change(lambda: children.__delitem__(placeholder)))
        client.until_saved()

    shown, kept = typed_in(writing(), document)
    assert shown == together
    blocks = iter(kept.content)
    after = {name: node("doc", islice(blocks, len(tree.content))) for name, tree in trees.items()}
    assert list(blocks) == []
    assert {name: write_markdown(after[name], sources[name]) for name in after} == sources
    judged = verdict(tmp_path / "examples", after, tmp_path / "out")
    assert judged.startswith("same meaning 675/675")


@pytest.mark.parametrize(
    ("folder", "count"),
    [(CORPUS, 40), (SHARED / "markdown" / "reports", 9)],
    ids=["real", "reports"],
)
def test_files_open_whole_and_survive_typing(folder, count, writing, author, tmp_path):
    window, after = writing(), {}
    for path in sorted(folder.glob("*.md")):
        data = path.read_bytes()
        imported = author.post("/api/documents/import", files={"file": (path.name, data)})
        shown, after[path.name] = typed_in(window, imported.raise_for_status().json()["id"])
        assert shown == read_file(path.name, data).tree, path.name
        assert author.export(window.document) == data, path.name
    assert verdict(folder, after, tmp_path / "out").startswith(f"same meaning {count}/{count}")
