"""Spelling and grammar: of the model's rewrite, only the small corrections are kept."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits.task import PARTS, Task
from coscribe.assistant.small_models.edits.word_changes import WordChange, shown, word_changes
from coscribe.assistant.small_models.places import Path, text_at, textblocks, with_inlines
from coscribe_document.editing.inline_text import InlineText
from coscribe_document.editing.page import MissingTarget
from coscribe_document.tree import Node
from coscribe_prompts.catalogue import ACTIONS

_ALIKE = 0.6
_SAME_LETTERS = 0.85
"""Words may be joined or parted, but none may come or go."""
_MOST_WORDS = 3
_SHORT_WORD = 5
_SPELLINGS = {
    r"(?<=lic|def|off)ence": "ense",
    r"(?<=\w{3})our(?=s?$|ed|ing|ite|hood)": "or",
    r"(?<=\w{3})is(?=e[sdr]?s?$|ing|ation)": "iz",
    r"(?<=cen|..e|..a)tre(?=s?$)": "ter",
    r"gramme": "gram",
}
_FORMS = (
    "is are am be been was were",
    "has have had",
    "a an",
    "do does did",
    "there their they",
    "a ai ont on est et sont son",
)
"""A correction may put one of these for another of its line, however they are spelt."""


async def proofread(task: Task) -> Node:
    paths = await _scope(task)
    tree = task.tree
    counts = Counter(wording.keys(tree.plain_text()))
    for done, path in enumerate(paths):
        if len(paths) > 1:
            task.report.set_progress(done, len(paths))
        line = text_at(tree, path)
        rewritten = await task.model.rewrite(shown(line.text), ACTIONS["correct"])
        changes = word_changes(line.text, rewritten, one_by_one=True)
        kept = (change.splice for change in changes if _is_correction(change, line, counts))
        tree = with_inlines(tree, path, line.spliced(kept))
    return tree


async def _scope(task: Task) -> list[Path]:
    """Returns the paragraphs that the message names, or else all that hold words."""
    paths: Sequence[Path] = list(textblocks(task.tree))
    if not task.is_selection and not task.is_about_everything():
        try:
            paths = await task.passage()
        except MissingTarget:
            if task.says(" ".join(PARTS)):
                raise
    return list(_with_words(task.tree, paths))


def _with_words(tree: Node, paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if any(key.isalpha() and len(key) > 3 for key in wording.keys(text_at(tree, path).text)):
            yield path


def _is_correction(change: WordChange, line: InlineText, counts: Counter[str]) -> bool:
    """A correction respells a few words. It leaves figures, addresses, code and names alone.

    Of a long word that the document spells alike elsewhere, it changes only the ending.
    """
    if not (change.old and change.new):
        return False
    start, stop, written = change.splice
    old = line.text[start:stop]
    keys = [*change.old, *change.new]
    starts_sentence = line.text[:start].rstrip()[-1:] in ("", ".", "!", "?") and " " in line.text
    is_name = old[:1].isupper() and (not starts_sentence or counts[wording.keys(old)[0]] > 1)
    if (
        max(len(change.old), len(change.new)) > _MOST_WORDS
        or not all(map(str.isalpha, keys))
        or is_name
        or (start == 0 and old.endswith("er") and written.endswith("ez"))  # "Appeler la mairie"
        or _differ_by_a_prefix("".join(change.old), "".join(change.new))
        or any(counts[key] > 1 and not _keeps_stem(key, change.new) for key in change.old)
        or _as_american(old) == _as_american(written)
        or any(mark.type == "code" for mark in line.marks_at(start))
    ):
        return False
    is_other_form = any(set(keys) <= set(forms.split()) for forms in _FORMS)
    least = _ALIKE if len(change.old) == len(change.new) else _SAME_LETTERS
    return is_other_form or wording.similarity("".join(change.old), "".join(change.new)) >= least


def _differ_by_a_prefix(one: str, other: str) -> bool:
    """Tells of such pairs as "necessary" and "unnecessary"."""
    short, long = sorted([one, other], key=len)
    return long.endswith(short) and len(long) - len(short) > 1


def _keeps_stem(key: str, new: list[str]) -> bool:
    return len(key) <= _SHORT_WORD or any(other.startswith(key[:-2]) for other in new)


def _as_american(word: str) -> str:
    """British spelling is no mistake, and nor is a capital."""
    word = word.casefold()
    for british, american in _SPELLINGS.items():
        word = re.sub(british, american, word)
    return word
