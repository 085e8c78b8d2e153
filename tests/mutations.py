"""Seeded changes to a tree, of the kinds that people and models make."""

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import mark, node, text
from tests.random_trees import random_edit, random_inlines


def mutate(rng, tree):
    """Another valid tree, with one change to its structure and many to its words."""
    return _retyped(rng, random_edit(rng, tree))


def _retyped(rng, tree):
    if tree.type not in SCHEMA.textblock_types:
        return tree.with_content(
            _retyped(rng, e) if rng.random() < 0.6 else e for e in tree.content
        )
    return tree.with_content(_retype(rng, tree.content, tree.type not in SCHEMA.verbatim_types))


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
