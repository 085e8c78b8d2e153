"""What an edit would do to a page, and the checks that it must pass, stored or in a file."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set

from coscribe.documents.text_length import could_translate, main_script, weighted_length
from coscribe_document.alignment import word_counts
from coscribe_document.diff import words
from coscribe_document.editing.changes import Change, apply_changes, changes_between
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.editing.passages import Passage
from coscribe_document.editing.replacements import UnsafeChange, replace_text
from coscribe_document.editing.text_changes import Replace, TextChange
from coscribe_document.errors import DocumentError, TooLarge
from coscribe_document.limits import MAX_TEXT_CHARACTERS
from coscribe_document.tree import Node, node
from coscribe_exporters.applied_template import applied_template
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.template_changes import TemplateChange

Draft = Callable[[Page], Node]
"""The tree that is wanted, from the page as it is at the moment of applying."""

REVIEW = "review"
LARGE_REMOVAL = "large_removal"
GUESS = "guess"
COMMENT = "comment"
OTHER_DOCUMENT = "other_document"
INCOMPLETE = "incomplete"
PRIVATE_SOURCE = "private_source"
CHANGED_MEANWHILE = "changed_meanwhile"
UNCHECKED_MODEL = "unchecked_model"
REASONS = (
    REVIEW,
    LARGE_REMOVAL,
    GUESS,
    COMMENT,
    OTHER_DOCUMENT,
    INCOMPLETE,
    PRIVATE_SOURCE,
    CHANGED_MEANWHILE,
    UNCHECKED_MODEL,
)
"""Why an edit waits for a person."""

_RETOUCH = 100
"""Growth that is not worth counting all the text for."""
_LARGE = 3000
_NOTABLE = 300
_LARGE_SHARE = 0.3


class NoChange(DocumentError):
    code = "no_change"


class BrokenDiagram(UnsafeChange):
    code = "broken_diagram"


def replacing(changes: Sequence[TextChange]) -> Draft:
    return lambda page: replace_text(page, changes)


def quoted_words(changes: Sequence[TextChange]) -> set[str]:
    finds = (change.find for change in changes if isinstance(change, Replace))
    return {word for find in finds for word in words(find) if word.isalnum()}


def require_quoted_words(quoted: Set[str], seen: Node, wanted: Node, now: Node) -> None:
    """Raises EditConflict if someone has since removed a word that the changes quote.

    Changing "10 euros" to "12 euros" must not give "12 dollars".
    """
    aimed = {block for change in changes_between(seen, wanted) for block in change.before}
    theirs = [change for change in changes_between(seen, now) if aimed.intersection(change.before)]
    before, after = (
        word_counts(node("doc", (block for change in theirs for block in getattr(change, side))))
        for side in ("before", "after")
    )
    if gone := sorted(quoted & (before - after).keys()):
        raise EditConflict(
            "just_changed", 'Someone has just changed "{text}", so nothing was done.', text=gone[0]
        )


def rewriting(passage: Passage, markdown: str, restore: bool) -> Draft:
    """Returns a draft that replaces the passage with this Markdown."""

    def draft(page: Page) -> Node:
        change = passage.rewritten(markdown, page.definitions, restore)
        return apply_changes(page.tree, [change])

    return draft


def changing_template(change: TemplateChange) -> Draft:
    return lambda page: change.apply(page.tree)


def checked_changes(page: Page, draft: Draft, by_hand: bool = False) -> list[Change]:
    """Returns the changes that the draft makes, or raises if there are none or a check fails.

    With `by_hand`, diagrams are not checked: a person who types or restores may leave one broken,
    as they may in the page.
    """
    tree = page.tree
    wanted = draft(page)
    changes = changes_between(tree, wanted)
    if not changes:
        raise NoChange("no_change", "This would change nothing in the document.")
    check_length(wanted, changes)
    if not by_hand:
        check_diagrams(changes)
    check_template(page.tree, wanted)
    return changes


def check_length(new: Node, changes: Sequence[Change]) -> None:
    """Raises TooLarge if the changes grow the text past its limit.

    A document that is too long already can still be shortened, or retouched.
    """
    growth = sum(_size(change.after) - _size(change.before) for change in changes)
    if growth > _RETOUCH and _size(new.content) > MAX_TEXT_CHARACTERS:
        raise TooLarge(
            "text_would_be_too_long",
            "The text would be over {most:,} characters.",
            most=MAX_TEXT_CHARACTERS,
        )


def check_template(old: Node, new: Node) -> None:
    """Raises if the edit breaks a template that could be read before, since that would stop the
    document from being exported.
    """
    if new.content[0].type == "frontMatter" and new.content[0] != old.content[0]:
        try:
            applied_template(old, None, {})
        except BadTemplate:
            return
        applied_template(new, None, {})


def check_diagrams(changes: Sequence[Change]) -> None:
    """Raises BrokenDiagram if the changes leave more Mermaid diagrams broken than before."""
    before = _diagrams(block for change in changes for block in change.before)
    after = _diagrams(block for change in changes for block in change.after)
    if not after - before:
        return
    from coscribe_exporters.layout.bitmaps import diagram_fault

    faults = [fault for source in after - before if (fault := diagram_fault(source))]
    # A diagram that was broken already may be edited and stay so.
    if faults and len(faults) > sum(bool(diagram_fault(source)) for source in before - after):
        raise BrokenDiagram(
            "diagram_would_break", "The Mermaid diagram would be broken: {reason}", reason=faults[0]
        )


def removes_much(tree: Node, changes: Sequence[Change], selected: Passage | None) -> bool:
    """Tells whether so much goes, outside the selection, that a model's edit must be confirmed."""
    removed = [_weight(change.before) - _weight(change.after) for change in changes]
    net = sum(removed)
    if selected:
        inside = (
            weight
            for weight, change in zip(removed, changes, strict=True)
            if selected.is_in(change.before)
        )
        net -= min(max(sum(inside), 0), weighted_length(selected.quote))
    is_large = net >= _LARGE or (net >= _NOTABLE and net >= _LARGE_SHARE * _weight(tree.content))
    return is_large and not _is_put_in_another_script(changes)


def _is_put_in_another_script(changes: Sequence[Change]) -> bool:
    """Tells whether the changes look like a translation into another script.

    One that keeps every block removes nothing, however few characters it takes.
    """
    before = [block for change in changes for block in change.before]
    after = [block for change in changes for block in change.after]
    old = _text(before)
    new = _text(after)
    is_whole = len(after) >= len(before) and could_translate(old, new)
    return is_whole and main_script(new) not in (None, main_script(old))


def _text(blocks: Iterable[Node]) -> str:
    return "".join(block.plain_text() for block in blocks if block.type != "frontMatter")


def _size(blocks: Iterable[Node]) -> int:
    return len(_text(blocks))


def _weight(blocks: Iterable[Node]) -> int:
    return weighted_length(_text(blocks))


def _diagrams(blocks: Iterable[Node]) -> Counter[str]:
    return Counter(
        part.plain_text()
        for block in blocks
        for part in block.walk()
        if part.type == "codeBlock" and (part.attrs["language"] or "").lower() == "mermaid"
    )
