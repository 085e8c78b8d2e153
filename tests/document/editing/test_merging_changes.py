import random

import pytest

from coscribe_document.editing.changes import (
    Change,
    apply_changes,
    changes_between,
    choose,
    inverse,
)
from coscribe_document.editing.merge import EditConflict
from coscribe_document.markdown import read_markdown
from tests.builders import doc
from tests.mutations import mutate
from tests.random_trees import random_document


def tree(markdown):
    return read_markdown(markdown).tree


def merged(base, ours, theirs):
    return apply_changes(tree(theirs), changes_between(tree(base), tree(ours)))


@pytest.mark.parametrize("seed", range(200))
def test_stored_changes_redo_and_undo_exactly(seed):
    rng = random.Random(seed)
    old = random_document(rng)
    new = mutate(rng, mutate(rng, old))
    changes = [Change.from_json(each.to_json()) for each in changes_between(old, new)]
    assert apply_changes(old, changes) == new
    assert apply_changes(new, inverse(changes)) == old


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ("The meeting (room 4) is on Monday.", "The meeting (room 4) is on Friday."),
        ("The meeting is on Monday at noon.", "The meeting is on Friday at noon."),
        ("The meeting\n\nis on Monday.", "The meeting\n\nis on Friday."),
        ("# The meeting is on Monday.", "# The meeting is on Friday."),
        ("- The meeting is on Monday.", "- The meeting is on Friday."),
        ("The **meeting** is on Monday.", "The **meeting** is on Friday."),
        ("Monday\n\nThe meeting is on Monday!", "Monday\n\nThe meeting is on Friday!"),
    ],
)
def test_a_change_merges_with_what_others_did_to_its_block(theirs, expected):
    base, ours = "The meeting is on Monday.", "The meeting is on Friday."
    assert merged(base, ours, theirs) == tree(expected)


def test_a_change_follows_its_block_into_a_join():
    base = "Come early.\n\nThe meeting is on Monday.\n\nEnd"
    theirs = "Come early. The meeting is on Monday.\n\nEnd"
    ours = base.replace("Monday", "Friday")
    assert merged(base, ours, theirs) == tree(theirs.replace("Monday", "Friday"))


def test_a_change_finds_its_block_after_many_were_added_above():
    added = "".join(f"Paragraph {i}\n\n" for i in range(50))
    assert merged("One\n\nTwo", "One\n\nDeux", added + "One\n\nTwo") == tree(added + "One\n\nDeux")


@pytest.mark.parametrize("around", ["{}", "Before\n\nJust before\n\n{}\n\nAfter"])
def test_a_change_finds_its_block_when_it_was_both_moved_and_typed_in(around):
    added = "".join(f"Paragraph {i}\n\n" for i in range(30))
    base, theirs = (
        around.format(s) for s in ("We meet on Monday.", f"{added}We all meet on Monday.")
    )
    expected = theirs.replace("Monday", "Friday")
    assert merged(base, base.replace("Monday", "Friday"), theirs) == tree(expected)


@pytest.mark.parametrize("seed", range(100))
def test_any_choice_among_an_edits_changes_applies_and_undoes(seed):
    rng, old = random.Random(seed), doc(*(f"old{i}" for i in range(8)))
    fates = [["old"], ["new"], [], ["old", "more"]]
    new = doc(*(f"{kind}{i}" for i in range(8) for kind in rng.choice(fates)), "end")
    changes = changes_between(old, new)
    rejected = {number for number in range(len(changes) - 1) if rng.random() < 0.5}
    expected = list(new.content)
    for number in sorted(rejected, reverse=True):
        undone = changes[number]
        expected[undone.index : undone.index + len(undone.after)] = undone.before
    accepted = set(range(len(changes))) - rejected
    kept = choose(changes, accepted)
    assert apply_changes(doc(*expected), choose(changes, rejected, made=accepted)) == new
    assert apply_changes(old, kept) == doc(*expected)
    assert apply_changes(doc(*expected), inverse(kept)) == old


def test_a_new_list_item_does_not_take_what_was_typed_in_the_next():
    assert merged("- a\n- c", "- a\n- b\n- c", "- a\n- typed c") == tree("- a\n- b\n- typed c")


@pytest.mark.parametrize(
    "theirs",
    ["The meeting is on Tuesday.", "Something else entirely, on Monday.", "", "The meeting"],
)
def test_a_change_whose_words_were_changed_is_a_conflict(theirs):
    with pytest.raises(EditConflict):
        merged("The meeting is on Monday.", "The meeting is on Friday.", theirs)


def test_removing_a_block_that_someone_typed_in_is_a_conflict():
    with pytest.raises(EditConflict):
        merged("Keep\n\nRemove all this", "Keep", "Keep\n\nRemove my words, all this")


def test_a_change_never_lands_on_its_targets_twin():
    filler = "".join(f"Filler {i}\n\n" for i in range(12))
    second = f"{filler}# B\n\nNothing to add.\n\nEnd of B"
    base = f"# A\n\nNothing to add.\n\nEnd of A\n\n{second}"
    ours = base.replace("Nothing", "Much", 1)
    typed = base.replace("to add.", "to add today.", 1)
    assert merged(base, ours, typed) == tree(typed.replace("Nothing", "Much", 1))
    with pytest.raises(EditConflict):
        merged(base, ours, second)


@pytest.mark.parametrize("seed", range(100))
def test_no_typed_word_is_lost_or_moved_by_a_merge(seed):
    """Every word is unique, so the order of the result says all."""
    rng = random.Random(seed)
    words = [f"w{i}" if rng.random() < 0.85 else f"w{i}\n\n" for i in range(80)]
    target = rng.choice([i for i, word in enumerate(words) if not word.endswith("\n")])
    theirs = list(words)
    for i in rng.sample([i for i in range(80) if abs(i - target) > 1], 6):
        theirs[i] = rng.choice([f"{words[i]} typed{i}", f"{words[i]}\n\n", words[i].strip()])

    def markdown(parts, changed=False):
        return " ".join("edited" if changed and i == target else w for i, w in enumerate(parts))

    result = merged(markdown(words), markdown(words, True), markdown(theirs))
    assert result == tree(markdown(theirs, True))


def test_removing_the_last_block_leaves_a_paragraph_to_type_in():
    assert apply_changes(doc("Only"), [Change(0, doc("Only").content, ())]) == doc("")
