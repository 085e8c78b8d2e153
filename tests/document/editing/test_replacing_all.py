import random

import pytest

from coscribe_document.editing.replace_all import replace_all
from coscribe_document.errors import DocumentError
from coscribe_document.front_matter import read_fields
from coscribe_document.markdown import read_markdown
from coscribe_document.roundtrip import round_trip
from coscribe_document.tree import check, join_text
from tests.random_trees import random_document

ANY_CASE = {"match_case": False}


def tree_of(markdown):
    return read_markdown(markdown).tree


@pytest.mark.parametrize(
    "template",
    [
        "# @\n\n> - [ ] @ et *@*.\n",
        "| @ |\n|-|\n| **@** |\n",
        "Note[^Dupont]\n\n[^Dupont]: Selon @\n",
        '![Chez @](Dupont.png "Par @")\n',
        "`@`\n\n```Dupont\n@\n```\n\n```math\nDupont\n```\n",
        '[@](https://example.org/Dupont "Dupont") $Dupont$\n',
        '<div title="a > Dupont">@<!-- Dupont --><style>Dupont</style></div>\n',
        'Voir <span class="Dupont">@</span>\n',
        "@ : www.Dupont.example, https://example.org/a_(Dupont), Dupont.fr, (@)\n",
        "L’ami d’@, Duponts, leDupont, dupont, Dupont_id\n",
        "---\ntitle: Chez @ # Dupont\nDupont: 1\nlang: Dupont\ncoscribe:\n  template: Dupont\n"
        "  fields:\n    letter:\n      to: | # Dupont\n        M. @\n        Paris\n"
        "      cc: [@, '@']\n---\n\nText\n",
    ],
)
def test_printed_words_are_replaced_and_nothing_else(template):
    replaced = replace_all(tree_of(template.replace("@", "Dupont")), "Dupont", "Martin")
    assert replaced == (tree_of(template.replace("@", "Martin")), template.count("@"))


@pytest.mark.parametrize(
    ("source", "find", "replacement", "options", "expected"),
    [
        ("**Du**pont", "Dupont", "Martin", {}, "**Martin**"),
        ("Jean **Dupont**", "Jean Dupont", "Marie Dupont", {}, "Marie **Dupont**"),
        ("**Jean** Dupont", "Jean Dupont", "Marie Curie", {}, "**Marie Curie**"),
        ("Jean *Dupont*", "Jean Dupont", "Dupont Jean", {}, "*Dupont* Jean"),
        ("Jean\nDupont", "Jean Dupont", "Jean Martin", {}, "Jean\nMartin"),
        ("Jean\\\nDupont", "Jean Dupont", "x", {}, "Jean\\\nDupont"),
        ("l’e\u0301te\u0301\u00a0!", "l'été !", "l'hiver !", {}, "l’hiver\u00a0!"),
        ("cafe\u0301 cafe", "cafe", "thé", {"whole_words": False}, "cafe\u0301 thé"),
        ("l'été", "l'été", "l’été", {}, "l’été"),
        ("12,5 0.12 12 000 120 12.", "12", "7", {}, "12,5 0.12 12 000 120 7."),
        ("chats 120", "chat", "rat", {"whole_words": False}, "rats 120"),
        ("在東京都", "東京", "京", {}, "在京都"),
        ("DUPONT dupont", "Dupont", "Léon", ANY_CASE, "LÉON Léon"),
        ("paris Paris", "paris", "Paris", ANY_CASE, "Paris Paris"),
        ("M. Roy", "m.", "Monsieur", ANY_CASE, "Monsieur Roy"),
        ("Roy, Roy et\nfils", "Roy", "Roy et fils", {}, "Roy et fils, Roy et\nfils"),
        ("M. Roy, Roy", "Roy", "M. Roy", {}, "M. Roy, M. Roy"),
        ("Roy SARL", "Roy", "Roy SA", {}, "Roy SA SARL"),
        ("Roy et fils", "Roy et fils", "Roy", {}, "Roy"),
        ("Roy, jean.Roy@example.org", "Roy", "Li", {}, "Li, jean.Roy@example.org"),
        ("À a@example.org.", "a@example.org", "b@example.org", {}, "À b@example.org."),
        ("a.c abc", "a.c", r"*\1*", {}, r"\*\\1\* abc"),
        ("<div>R &amp; amp</div>", "amp", "<b>", {}, "<div>R &amp; &lt;b&gt;</div>"),
        ("x x a **x** b x, c x x", "x", "", {}, "a b, c"),
        ("x\na\nx\nb", "x", "", {}, "a\nb"),
    ],
)
def test_a_replacement_does_what_a_writer_expects(source, find, replacement, options, expected):
    assert replace_all(tree_of(source), find, replacement, **options).tree == tree_of(expected)


@pytest.mark.parametrize(
    "replacement", ["", "a: b", "# a", "l'a", '"', "a, b]", "\\n", "- a", "😀"]
)
@pytest.mark.parametrize(
    "value", ["Roy", "'Roy'", '"Roy"', "[Roy, b]", "|\n  Roy\n  b", ">-\n  Roy\n", "a\n  Roy"]
)
def test_the_front_matter_stays_valid(value, replacement):
    tree = tree_of(f"---\ntitle: {value}\nauthor: Li\n---\n")
    old = read_fields(tree.content)["title"]
    new = [replacement, "b"] if isinstance(old, list) else old.replace("Roy", replacement)
    replaced = replace_all(tree, "Roy", replacement)
    assert read_fields(replaced.tree.content) == {"title": new, "author": "Li"}


@pytest.mark.parametrize(("find", "replacement"), [("", "a"), ("a\nb", ""), ("a", "b" * 1001)])
def test_only_a_short_line_is_taken(find, replacement):
    with pytest.raises(DocumentError, match=r"empty|one line|over 1000"):
        replace_all(tree_of("a"), find, replacement)


def test_any_tree_stays_valid_keeps_its_other_blocks_and_is_changed_once():
    changed = 0
    for seed in range(150):
        rng = random.Random(seed)
        tree = random_document(rng)
        word = rng.choice([each for each in tree.plain_text().split() if each.isalpha()] or ["a"])
        for replacement in ("", "Quokka", f"{word} et fils"):
            new, count = replace_all(tree, word, replacement)
            changed += count
            check(new)
            assert all(join_text(each.content) == each.content for each in new.walk()), seed
            assert bool(count) == (new != tree), seed
            assert all(a is b or a != b for a, b in zip(tree.content, new.content, strict=True))
            if replacement:
                assert replace_all(new, word, replacement) == (new, 0), seed
            if replacement == "Quokka" and not round_trip(tree).differences:
                assert not round_trip(new).differences, seed
    assert changed > 300
