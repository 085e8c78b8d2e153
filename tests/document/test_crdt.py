import random

import pytest
from pycrdt import XmlElement, XmlFragment, XmlText

from coscribe_document.crdt.replica import FRAGMENT, Replica, encode, load_doc
from coscribe_document.errors import InvalidTree
from coscribe_document.tree_json import from_json, to_json
from tests.builders import bullets, doc, h, marked, n, p
from tests.mutations import mutate
from tests.random_trees import random_document


def client(*updates):
    """Another participant's document, and its fragment."""
    other = load_doc(updates)
    return other, other.get(FRAGMENT, type=XmlFragment)


@pytest.mark.parametrize("seed", range(150))
def test_any_tree_survives_the_crdt_and_json_and_any_patch(seed):
    rng = random.Random(seed)
    tree = random_document(rng)
    assert from_json(to_json(tree)) == tree
    writer = Replica([encode(tree)])
    follower = Replica([writer.snapshot()])
    assert follower.tree() == tree
    for _ in range(5):
        tree = mutate(rng, tree)
        follower.apply(writer.patch(tree))
        assert follower.tree() == tree
    assert Replica([follower.snapshot()]).tree() == tree


def test_a_one_word_change_in_a_long_paragraph_is_a_small_update():
    words = "été à Noël 🙂 " * 500
    replica = Replica([encode(doc(words + "lundi " + words))])
    assert len(replica.patch(doc(words + "mardi " + words))) < 100


def test_a_patch_keeps_what_someone_types_in_the_same_paragraph_meanwhile():
    start = encode(doc(bullets("Réunion lundi à l’école", "Autre")))
    other, fragment = client(start)
    text = fragment.children[0].children[0].children[0].children[0]
    text.insert(len("Réunion lundi".encode()), " soir")
    replica = Replica([start])
    replica.patch(doc(bullets("Réunion mardi à l’école", "Autre", "Nouveau")))
    replica.apply(other.get_update())
    assert replica.tree() == doc(bullets("Réunion mardi soir à l’école", "Autre", "Nouveau"))


def test_anchors_stay_out_of_the_tree_and_follow_replaced_words():
    other, fragment = client(encode(doc("See you on Monday at noon")))
    text, anchor = fragment.children[0].children[0], {"anchor--AAAAAAAA": {"id": "comment"}}
    text.format(8, 20, anchor)
    replica = Replica([other.get_update()])
    assert replica.tree() == doc("See you on Monday at noon")
    other.apply_update(replica.patch(doc("See you on next Friday at noon")))
    assert text.diff() == [("See you ", None), ("on next Friday at", anchor), (" noon", None)]


def test_a_linked_image_keeps_its_link_in_an_attribute():
    tree = doc(p(marked(n("image", src="a.png"), "link", href="https://example.org")))
    _, fragment = client(encode(tree))
    kept = fragment.children[0].children[0].attributes["marks"]
    assert kept == '[{"type":"link","attrs":{"href":"https://example.org"}}]'


def test_an_empty_paragraph_holds_a_text_for_typists_to_share():
    _, fragment = client(encode(doc(p())))
    assert [type(child) for child in fragment.children[0].children] == [XmlText]


def test_blocks_that_did_not_change_are_not_read_again():
    replica = Replica([encode(doc(h(1, "Title"), "One", "Two"))])
    before = replica.tree().content
    other, fragment = client(replica.snapshot())
    fragment.children[1].children[0].insert(0, "Number ")
    fragment.children.insert(0, XmlElement("horizontalRule"))
    replica.apply(other.get_update())
    after = replica.tree().content
    assert after == doc(n("horizontalRule"), h(1, "Title"), "Number One", "Two").content
    assert after[1] is before[0]
    assert after[3] is before[2]


def test_an_unknown_node_is_an_error_and_an_unknown_attribute_is_not():
    other, fragment = client(encode(doc("Text")))
    fragment.children[0].attributes["textAlign"] = "left"
    fragment.children.append(XmlElement("heading", {"level": "seven"}))
    assert Replica([other.get_update()]).tree() == doc("Text", h(1))
    fragment.children.append(XmlElement("video"))
    with pytest.raises(InvalidTree, match="video"):
        Replica([other.get_update()]).tree()
