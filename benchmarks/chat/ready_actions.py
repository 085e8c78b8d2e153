"""Count how often a ready action on a selection keeps its figures, links and marks.

    COSCRIBE_MODEL=MODEL.gguf python benchmarks/chat/ready_actions.py

Each case of `samples/actions.json` names a document of that folder, an action, and the Markdown
that is selected. A refusal is counted apart.
"""

import asyncio
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from coscribe.assistant.conversations.asking import NewTurn
from coscribe.assistant.evaluation.outcomes import score
from coscribe.assistant.evaluation.rehearsal import Rehearsal
from coscribe.cli.rehearsing import open_rehearsal
from coscribe.storage.conversations import Key
from coscribe_document.editing.quotations import Quotation
from coscribe_document.editing.stretches import Stretch
from coscribe_document.markdown import read_markdown
from coscribe_document.readers import Imported
from coscribe_document.tree import Node
from coscribe_prompts.catalogue import ACTIONS

FOLDER = Path(__file__).with_name("samples")
THOUSANDS = re.compile(r"(?<=\d)[\s,](?=\d{3}\b)")


def text_of(tree: Node) -> str:
    return "".join(part.text for part in tree.walk())


def selecting(markdown: str, tree: Node) -> dict[str, Any]:
    """Returns the selection of this part of the source, as the editor would send it."""
    words = text_of(read_markdown(markdown).tree)
    stretch = Stretch.finding(Quotation("", words, ""), tree, list(range(len(tree.content))))
    assert stretch, markdown
    return stretch.selection(tree.content[stretch.blocks.start : stretch.blocks.stop]).to_json()


def must_keep(markdown: str) -> Counter[str]:
    """Counts a document's figures, its marks with their addresses, and its other nodes."""
    parts = list(read_markdown(markdown).tree.walk())
    kept = Counter(part.type for part in parts if part.type not in ("text", "softBreak"))
    for part in parts:
        kept.update(str(int(figure)) for figure in re.findall(r"\d+", THOUSANDS.sub("", part.text)))
        kept.update(f"{mark.type} {mark.attrs.get('href', '')}" for mark in part.marks)
    return kept


async def outcome_of(rehearsal: Rehearsal, case: dict[str, str]) -> tuple[str, str]:
    """Returns "kept", "lost", "refused" or "unchanged", and what there is to say of it."""
    source = (FOLDER / case["document"]).read_text("utf-8")
    tree = read_markdown(source).tree
    person = await rehearsal.person("Writer")
    document_id = await rehearsal.add(person, "Sample", Imported(tree, [], source))
    action = case["action"]
    if action == "translate":
        action += ":en" if case["document"].startswith("fr") else ":fr"
    turn = NewTurn(action, selecting(case["selection"], tree), ACTIONS[action])
    answer = await rehearsal.ask(person, Key(person.id, document_id), turn)
    await rehearsal.accept(person, answer)
    after = await rehearsal.markdown(person, document_id)
    if after == source:
        return ("refused", answer["error"]["detail"]) if answer["error"] else ("unchanged", "")
    if lost := must_keep(source) - must_keep(after):
        return "lost", ", ".join(lost)
    return "kept", " ".join(line for line in after.splitlines() if line not in source)


async def measure(cases: list[dict[str, str]], data: Path) -> None:
    outcomes: Counter[str] = Counter()
    async with open_rehearsal(data) as (rehearsal, _):
        for case in cases:
            outcome, detail = await outcome_of(rehearsal, case)
            outcomes[outcome] += 1
            print(f"{outcome:9} {case['id']}: {detail}", flush=True)
    print(f"Rewritten, with all kept: {score(outcomes['kept'], len(cases))}")
    print(f"Nothing lost: {score(len(cases) - outcomes['lost'], len(cases))}")
    print(f"Refused: {outcomes['refused']}; left as it was: {outcomes['unchanged']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(json.loads((FOLDER / "actions.json").read_bytes()), Path(scratch)))
