"""Seeded changes to a tree, of the kinds that people and models make."""

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import mark, node, text
from tests.random_trees import random_block, random_inlines


def mutate(rng, tree):
    """Another valid tree, which shares most of this one."""
    content, holds = list(tree.content), SCHEMA.nodes[tree.type].holds
    if holds is None:
        return tree
    at = rng.randint(0, len(content))
    if tree.type in SCHEMA.textblock_types:
        return tree.with_content(_retype(rng, content, rich=holds == "inline"))
    if content and rng.random() < 0.7:
        content = [mutate(rng, each) if rng.random() < 0.5 else each for each in content]
    elif holds == "block" and rng.random() < 0.6:
        content[at : at + rng.randint(0, 1)] = [random_block(rng)]
    elif len(content) > 1 and rng.random() < 0.5:
        content.pop(rng.randrange(len(content)))
    elif content:
        content.insert(at, rng.choice(content))
    if tree.type == "orderedList" and rng.random() < 0.3:
        tree = tree.with_attrs(start=rng.randint(0, 9))
    return tree.with_content(content)


def _retype(rng, inlines, rich):
    units = [u for e in inlines for u in ([text(c, e.marks) for c in e.text] if e.text else [e])]
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(units))
        stop = start + rng.choice([0, 0, 1, 3, 12])
        if rich and rng.random() < 0.3:
            marks = rng.choice([[], [mark("bold")], [mark("link", href=f"#{start}")]])
            units[start:stop] = [each.with_marks(marks) for each in units[start:stop]]
        elif rich and rng.random() < 0.4:
            units[start:stop] = rng.choice([random_inlines(rng), [node("hardBreak")]])
        else:
            units[start:stop] = [text(rng.choice(["", " où ", "é🙂", "word"]))]
    return units
