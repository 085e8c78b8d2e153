"""Three browsers lose nothing, whatever they do. TEAM_SEQUENCES and TEAM_SEED choose the runs."""

import os
from collections import Counter
from contextlib import ExitStack, closing

import playwright.sync_api
import pytest

from coscribe_document.crdt.replica import Replica
from coscribe_document.markdown import read_markdown
from coscribe_document.tree_json import from_json
from coscribe_document.validator import differences
from tests.browser.markers import markers_in
from tests.browser.network import Network
from tests.browser.team_at_work import Seat, Sequence
from tests.sync_client import SyncClient

COUNT = int(os.environ.get("TEAM_SEQUENCES", "4"))
FIRST = int(os.environ.get("TEAM_SEED", "0"))
STEPS = 30

COMMENTED_TEXT = """({ editor }) => {
    const texts = {};
    editor.state.doc.descendants(({ marks, text }) => {
        for (const { type, attrs } of marks) {
            if (type.name === "anchor") texts[attrs.id] = (texts[attrs.id] ?? "") + (text ?? "");
        }
    });
    return texts;
}"""


@pytest.fixture
def seats(server, new_window):
    with ExitStack() as stack:
        found = []
        for name in ("First", "Second", "Third"):
            person = server.person(name)
            network = stack.enter_context(closing(Network(server)))
            window = network.sign_in(new_window(network.url, service_workers="allow"), person)
            window.page.on("dialog", lambda dialog: dialog.accept())
            window.open(person, person.create("Waiting."))
            window.page.wait_for_function("() => navigator.serviceWorker.controller")
            found.append(Seat(person, window, network))
        yield found


def disagreements(sequence):
    """Where the pages, the server's CRDT and the export differ."""
    trees = [seat.window.tree() for seat in sequence.seats]
    page = from_json(trees[0])
    with SyncClient(sequence.owner, sequence.document) as client:
        stored = Replica([client.doc.get_update()]).tree()
    exported = read_markdown(sequence.owner.markdown(sequence.document)).tree
    return [
        *["The pages differ"] * any(tree != trees[0] for tree in trees),
        *["The server differs from the pages"] * (stored != page),
        *(f"The export differs: {difference}" for difference in differences(page, exported)),
    ]


def stray_comments(sequence):
    """A comment is on its marker, unless someone deleted that, and never on an older one."""
    texts = sequence.seats[0].window.text.evaluate(COMMENTED_TEXT)
    ledger = sequence.ledger
    order = list(ledger.authors)
    for thread, marker in sequence.commented.items():
        found = markers_in(texts.get(thread, ""))
        is_on_older = any(order.index(other) < order.index(marker) for other in found)
        if is_on_older or not (marker in found or marker in ledger.ever_deleted):
            yield f"The comment on {marker} is on {texts.get(thread)!r}"


def faults_of(sequence):
    """Play the sequence, and return what is wrong after it."""
    for _ in range(STEPS):
        sequence.step()
    sequence.settle()
    ledger = sequence.ledger
    text = from_json(sequence.seats[0].window.tree()).plain_text()
    sequence.story.append(text)
    recovered = ledger.check(markers_in(text), sequence.suggested(), sequence.recovered())
    sequence.done["markers typed"] = sum(author is not None for author in ledger.authors.values())
    sequence.done["markers recovered"] = len(recovered)
    return [*ledger.faults, *disagreements(sequence), *stray_comments(sequence)]


@pytest.mark.timeout(180 + COUNT * 60)
def test_every_marker_that_nobody_deleted_is_there_exactly_once(seats, model):
    totals = Counter()
    failed = {}
    for seed in range(FIRST, FIRST + COUNT):
        sequence = Sequence(seed, seats, model, is_told_in_full=COUNT == 1)
        try:
            faults = faults_of(sequence)
        except (AssertionError, playwright.sync_api.Error) as error:
            faults = [f"It was cut short: {error}"]
            for seat in seats:
                seat.reconnect()
                seat.window.page.reload()
        for seat in seats:
            faults += seat.window.faults
            seat.window.faults.clear()
        if faults:
            failed[seed] = faults
        if faults or COUNT == 1:
            print(f"Sequence {seed}: {faults}", *sequence.story, sep="\n  ", flush=True)
        totals += sequence.done
    share = totals["markers recovered"] / totals["markers typed"]
    print(f"{COUNT} sequences: {dict(totals)}; {share:.2%} of the typed markers were recovered")
    assert failed == {}
    assert totals["changes"] > COUNT * 5, "The steps no longer reach the editor's controls."
