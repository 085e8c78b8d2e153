"""The three-way merge behind applying, accepting and undoing an edit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from coscribe_document.alignment import align
from coscribe_document.diff import Hunk, hunks
from coscribe_document.editing.tokens import Open, Token, flatten, rebuild
from coscribe_document.errors import DocumentError, InvalidTree
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node

Blocks = Sequence[Node]
_Replacement = tuple[int, int, list[Token]]
_TELLING_WORDS = 3
_PHRASE_WORDS = 6


class EditConflict(DocumentError):
    code = "edit_conflict"


def merge(base: Blocks, ours: Blocks, theirs: Blocks) -> tuple[Node, ...]:
    """`theirs`, with what `ours` changed in `base`. Raise EditConflict rather than guess."""
    if theirs == base:
        return tuple(ours)
    return _spliced(list(flatten(base)), _splices(base, ours), _splices(base, theirs))


def merge_unattended(base: Blocks, ours: Blocks, theirs: Blocks) -> tuple[Node, ...]:
    """Merges as `merge` does, but for a result that nobody will look at.

    It also raises if both sides insert at one point, where "120" and "150" would make "120150", or
    if words or a block that both have added or moved would be there twice.
    """
    if theirs == base:
        return tuple(ours)
    tokens = list(flatten(base))
    our_splices = _splices(base, ours)
    their_splices = _splices(base, theirs)
    merged = _spliced(tokens, our_splices, their_splices)
    only_ours = [each for each in our_splices if each not in their_splices]
    only_theirs = [each for each in their_splices if each not in our_splices]
    their_points = {start for start, stop, _ in their_splices if start == stop}
    for start, stop, inserted in only_ours:
        if start == stop and start in their_points:
            raise _conflict(inserted)
    _require_no_echo(tokens, only_ours, only_theirs)
    in_ours = _sentences(ours)
    in_theirs = _sentences(theirs)
    for block, count in _sentences(merged).items():
        if (
            block in in_ours
            and block in in_theirs
            and count > max(in_ours[block], in_theirs[block])
        ):
            raise _conflict(list(flatten([block])))
    return merged


def _spliced(
    tokens: list[Token], ours: list[_Replacement], theirs: list[_Replacement]
) -> tuple[Node, ...]:
    """Returns the blocks with the replacements of both sides. One that both made counts once."""
    ours = [each for each in ours if each not in theirs]
    merged: list[Token] = []
    done = 0
    for start, stop, inserted in sorted(ours + theirs, key=lambda each: each[:2]):
        if start < done:
            raise _conflict(tokens[start : max(done, stop)])
        merged += tokens[done:start] + inserted
        done = stop
    try:
        return rebuild(merged + tokens[done:])
    except InvalidTree:
        raise _conflict(tokens[ours[0][0] :]) from None


def _require_no_echo(
    tokens: list[Token], ours: list[_Replacement], theirs: list[_Replacement]
) -> None:
    """Raises if both sides add one word side by side, or one long phrase anywhere.

    That is how one insertion looks once it has reached both sides, and either has changed the text
    around it.
    """
    # Two positions have one place if no word and no edge of a cell is left between them.
    removed = {at for start, stop, _ in (*ours, *theirs) for at in range(start, stop)}
    divides = (at not in removed and _divides(token) for at, token in enumerate(tokens))
    places = [0, *accumulate(divides)]

    def signs(start: int, inserted: list[Token]) -> set[object]:
        words = [token.text for token in inserted if isinstance(token, Node) and _is_word(token)]
        phrases = zip(*(words[skipped:] for skipped in range(_PHRASE_WORDS)), strict=False)
        return {*phrases, *((places[start], word) for word in words)}

    their_signs = {sign for start, _, inserted in theirs for sign in signs(start, inserted)}
    for start, _, inserted in ours:
        if not their_signs.isdisjoint(signs(start, inserted)):
            raise _conflict(inserted)


def _is_word(token: Token) -> bool:
    return isinstance(token, Node) and any(map(str.isalnum, token.text))


def _divides(token: Token) -> bool:
    opens_cell = isinstance(token, Open) and token.shell.type in ("tableCell", "tableHeader")
    return opens_cell or _is_word(token)


def _sentences(blocks: Blocks) -> Counter[Node]:
    """Counts the blocks of text that are too long to be written twice by chance."""
    nodes = (node for block in blocks for node in block.walk())
    texts = (node for node in nodes if node.type in SCHEMA.textblock_types)
    return Counter(text for text in texts if len(text.plain_text().split()) >= _TELLING_WORDS)


def _conflict(place: list[Token]) -> EditConflict:
    quote = " ".join("".join(getattr(each, "text", "") or " " for each in place).split())
    if not quote:
        return EditConflict("text_changed", "The text has changed since, so nothing was done.")
    return EditConflict(
        "text_changed_near",
        'The text has changed since near "{text:.60}", so nothing was done.',
        text=quote,
    )


def _splices(old: Blocks, new: Blocks) -> list[_Replacement]:
    tokens = list(flatten(new))
    return [(h.start, h.stop, tokens[h.new_start : h.new_stop]) for h in _token_hunks(old, new)]


def _token_hunks(old: Blocks, new: Blocks) -> Iterator[Hunk]:
    """A diff of tokens that follows the blocks, so that it never matches words across them."""
    old_at, new_at = _offsets(old), _offsets(new)
    for group in align(old, new):
        before, after = old[group.start : group.stop], new[group.new_start : group.new_stop]
        start, new_start = old_at[group.start], new_at[group.new_start]
        if _same_container(before, after):
            if before[0].attrs != after[0].attrs:
                yield Hunk(start, start + 1, new_start, new_start + 1)
            for hunk in _token_hunks(before[0].content, after[0].content):
                yield hunk.shifted(start + 1, new_start + 1)
        else:
            for hunk in hunks(list(flatten(before)), list(flatten(after))):
                yield hunk.shifted(start, new_start)


def _same_container(before: Blocks, after: Blocks) -> bool:
    return (
        len(before) == len(after) == 1
        and before[0].type == after[0].type
        and SCHEMA.nodes[before[0].type].holds not in (None, "inline", "text")
    )


def _offsets(blocks: Blocks) -> list[int]:
    return [0, *accumulate(sum(1 for _ in flatten([block])) for block in blocks)]
