import pytest

from coscribe_document.diff import splice
from coscribe_document.markdown import read_markdown
from coscribe_document.repair.damage import find_damage, find_stored_damage, mendings
from coscribe_document.repair.restore import restore

TABLE = "| A |\n|---|\n| 1 |"


@pytest.mark.parametrize(
    ("damaged", "sound"),
    [
        ("| a |\n|-|\n| 1[hardBreak][hardBreak]2 |\n", "| a |\n|-|\n| 1<br><br>2 |\n"),
        ("| a |\n|-|\n| 1\\[hardBreak\\]2 |\n", "| a |\n|-|\n| 1<br>2 |\n"),
        ("# One[hardBreak]two\n", "# One<br>two\n"),
        ("> One[hardBreak]\n> two\n", "> One\\\n> two\n"),
        ("[One[hardBreak]two](a.md)\n", "[One<br>two](a.md)\n"),
        ("a\n\n[tableOfContents]\n", "a\n\n[TOC]\n"),
        ("![a](a.png)## Next\n", "![a](a.png)\n\n## Next\n"),
        ("[![a](a.png)](b.md)# Next\r\n", "[![a](a.png)](b.md)\r\n\r\n# Next\r\n"),
        ("> - ![a](a.png)# Next\n", "> - ![a](a.png)\n>\n>   # Next\n"),
        (r"snake\\\_case 2 \\\\\\\* 3 \\\[a\\\]", r"snake\_case 2 \* 3 \[a\]"),
        (r"snake\\_case 2 \\\\* 3", r"snake\_case 2 \* 3"),
        (
            "| a | b |\n|-|-|\n| 1 \\\\\\| 2 | x[hardBreak]y |",
            "| a | b |\n|-|-|\n| 1 \\| 2 | x<br>y |",
        ),
        ("1 &amp;amp;lt; 2, R&amp;amp;D", "1 &lt; 2, R&amp;D"),
    ],
)
def test_damage_is_mended_to_the_character(damaged, sound):
    assert splice(damaged, mendings(find_damage(damaged))) == sound
    assert find_damage(sound) == []


@pytest.mark.parametrize(
    "markdown",
    [
        "`[hardBreak]` and <code>[hardBreak]</code>",
        "```\n[table]\n![a](a)# b\na\\\\\\_b\n```",
        "    [table]",
        "---\nkey: [hardBreak]\n---\n",
        "<div>\n[table]\n</div>",
        "[table](t.md)",
        "[table]\n\n[TABLE]: t.md",
        "[hardBreak][doc]\n\n[doc]: t.md",
        "See the [table] below, and the [image].",
        "![table](t.png) ![hardBreak](b.png)",
        "![a](a.png) # 3 in the series",
        "![a](a.png)#tag",
        "[a](a.md)# not a heading",
        "| a |\n|-|\n| ![a](a.png)# 3 |",
        r"$a \\\_ b$ and C:\\\_build and \\[ x \\] and **D:\\**",
        "R&amp;D",
        "The [hardBreak] placeholder is a fault.",
    ],
)
def test_look_alikes_are_left_alone(markdown):
    assert find_damage(markdown) == []


def test_in_a_stored_document_backslashes_that_were_typed_are_not_damage():
    source = r"Imported a\\\_b"
    found = find_stored_damage(source + r" and typed c\\\_d", source)
    assert [each.start for each in found] == [source.index("\\")]


def test_what_is_gone_is_named_with_its_line_and_never_invented():
    damage = find_damage("Text\n\n[table]\n\n- [image]\n\nA [inlineMath] here\n")
    assert [(each.line, each.mended) for each in damage] == [(3, None), (5, None), (7, None)]


@pytest.mark.parametrize(
    ("history", "now", "expected"),
    [
        ([f"a\n\n{TABLE}\n\nb"], "a, typed\n\n[table]\n\nb", f"a, typed\n\n{TABLE}\n\nb"),
        (["a\n\n[table]", "a", f"a\n\n{TABLE}"], "a\n\n[table]", f"a\n\n{TABLE}"),
        ([TABLE.replace("1", "2"), TABLE], "[table]", TABLE.replace("1", "2")),
        (["> a\n>\n> ```\n> x\n> ```"], "> a\n>\n> [codeBlock]", "> a\n>\n> ```\n> x\n> ```"),
        (
            ["So $x$ and ![a](a.png)."],
            "So [inlineMath] and ![a](a.png).",
            "So $x$ and ![a](a.png).",
        ),
        (["a\n\n![a](a.png)"], "a\n\n[image]", "a\n\n![a](a.png)"),
        ([f"{TABLE}\n\na\n\nb"], "a\n\nb\n\n[table]", "a\n\nb\n\n[table]"),
        ([f"{TABLE}\n\n{TABLE.replace('1', '2')}"], "[table]", "[table]"),
    ],
    ids=["typed since", "older", "newest", "nested", "inline", "image", "elsewhere", "two"],
)
def test_a_node_comes_back_only_from_its_own_place(history, now, expected):
    earlier = [read_markdown(each).tree for each in history]
    assert restore(read_markdown(now).tree, earlier) == read_markdown(expected).tree
