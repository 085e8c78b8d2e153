"""Three typists, and edits that are made, accepted and undone while their updates travel."""

import os
import random
import re
from collections import Counter
from contextlib import ExitStack

from coscribe_document.crdt.replica import Replica
from tests.builders import doc, h, p
from tests.sync_client import SyncClient

EDITS = int(os.environ.get("SIMULATED_EDITS", "200"))


def act(rng, typist, typed):
    """The update of one thing that a person does, made as the editor's binding makes it."""
    replica = Replica([typist.doc.get_update()])
    blocks = list(replica.tree().content)
    at = rng.randrange(len(blocks))
    words, deed = blocks[at].plain_text().split(" "), rng.random()
    cut = rng.randint(0, len(words))
    if deed < 0.55:
        typed.append(f"«é{len(typed)}🙂»")
        line = " ".join([*words[:cut], typed[-1], *words[cut:]])
        blocks[at] = blocks[at].with_content(p(line).content)
    elif deed < 0.72 and 0 < cut < len(words):
        blocks[at : at + 1] = [p(" ".join(words[:cut])), p(" ".join(words[cut:]))]
    elif deed < 0.85 and at + 1 < len(blocks):
        blocks[at : at + 2] = [p(" ".join([*words, blocks[at + 1].plain_text()]))]
    else:
        blocks[at] = p(" ".join(words)) if blocks[at].type == "heading" else h(2, " ".join(words))
    typist.doc.apply_update(update := replica.patch(doc(*blocks)))
    return update


def test_no_typed_character_is_lost_and_all_converge(author):
    rng, typed, pending, done = random.Random(7), [], [], Counter()
    lines = (" ".join(f"w{8 * row + column}x" for column in range(8)) for row in range(25))
    document = author.create("\n\n".join(lines))
    with ExitStack() as stack:
        typists = [stack.enter_context(SyncClient(author, document, tab)) for tab in "abc"]
        while done.total() - done["refused"] - done["proposed"] < EDITS:
            typist = rng.choice(typists)
            typist.settle()
            targets = re.findall(r"w\d+x", str(typist.fragment))
            update = act(rng, typist, typed)
            travelling = rng.random() < 0.5
            if not travelling:
                typist.send_update(update)
                typist.until_saved()
            if pending and rng.random() < 0.55:
                edit = pending.pop(rng.randrange(max(len(pending) - 5, 0), len(pending)))
                verb = "undo" if edit["status"] == "applied" else "accept"
                response = author.post(f"/api/edits/{edit['id']}/{verb}")
            else:
                new = f"w{1000 + done.total()}x"
                change = (rng.choice(targets), rng.choice([new, f"{new} plus"]))
                response = author.edit(document, change, propose=rng.random() < 0.3)
            assert response.status_code in (200, 201, 409, 422)
            status = response.json()["status"] if response.is_success else "refused"
            done[status] += 1
            if status in ("applied", "proposed"):
                pending.append(response.json())
            if travelling:
                typist.send_update(update)
                typist.until_saved()
        for typist in typists:
            typist.settle()
        assert len({str(typist.fragment) for typist in typists}) == 1
        text = Replica([typists[0].doc.get_update()]).tree().plain_text()
    print(dict(done), len(typed), "typed")
    assert [word for word in typed if text.count(word) != 1] == []
    assert Counter(re.findall("«.*?»", author.markdown(document))) == Counter(typed)
    assert done["undone"] > EDITS / 5 > done["refused"]
