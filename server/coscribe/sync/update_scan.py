"""A look at a Yjs update before it is applied, since deep nesting would kill the process."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from coscribe.sync.wire import Reader, Refused, parse_json
from coscribe_document.crdt.replica import FRAGMENT
from coscribe_document.limits import MAX_DEPTH
from coscribe_document.schema import SCHEMA

Clocks = dict[int, int]
"""For each Yjs client, how many of its operations."""
Id = tuple[int, int]

GC, DELETED, STRING, FORMAT, _TYPE, ANY, _SKIP = 0, 1, 4, 6, 7, 8, 10
ORIGIN, RIGHT_ORIGIN, _KEYED = 0x80, 0x40, 0x20
KIND = 0x1F
GAPS = (GC, _SKIP)
_XML_ELEMENT, _XML_TEXT = 3, 6
_FIXED_SIZES = {127: 0, 126: 0, 124: 4, 123: 8, 122: 8, 121: 0, 120: 0}
_INTEGER, TEXT, _OBJECT, _ARRAY, _BYTES = 125, 119, 118, 117, 116
_DEEPEST_VALUE = 16
_LARGEST_CLOCK = 2**31 - 1

_ID = rb"([\x80-\xff]{0,7}[\0-\x7f])([\x80-\xff]{0,3}[\0-\x7f])"
_KEYSTROKE = re.compile(rb"\x01\x01%b(?:[\x44\x84]%b|\xc4%b%b)\x01[\0-\x7f]\0" % ((_ID,) * 4))
"""Nearly all updates: one ASCII character beside one or two others, and no deletion."""
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")

DEEPEST_NODE = MAX_DEPTH + 2
"""The deepest block may hold an inline node or an XmlText."""
TOO_DEEP = f"The document would be nested more than {MAX_DEPTH} levels deep."


class Scan(NamedTuple):
    needs: Clocks
    """What a document must hold already for the update to go in whole."""
    ends: Clocks
    """What it holds afterwards."""
    adds_nodes: bool
    """Or anything else that is not text or its marks."""
    deletes: bool
    cuts: Sequence[Id]
    """The CRDT will part each of these operations from the one before it."""
    halves: Sequence[Id]
    """The second half of each character of its text that takes two UTF-16 units."""
    deletes_own: bool = False
    """It deletes some of what it inserts, as one that sums up work done offline may."""


class _Item(NamedTuple):
    clock: int
    length: int
    relative: Id | None
    """Its parent or a sibling; None at the top."""
    below: bool


def scan(update: bytes) -> Scan:
    """Raise Refused unless the update is well formed, and is shallow XML in our fragment."""
    if typed := _KEYSTROKE.fullmatch(update):
        client, clock, *sides = map(_number, filter(None, typed.groups()))
        return _keystroke(client, clock, sides, update[typed.end(2)])
    reader = Reader(update)
    needs: Clocks = {}
    ends: Clocks = {}
    items: dict[int, list[_Item]] = {}
    nodes: list[Id] = []
    mentioned: list[Id] = []
    cuts: list[Id] = []
    halves: list[Id] = []
    has_values = False
    for _ in range(reader.number()):
        count, client, clock = reader.number(), reader.number(), reader.number()
        if client in items:
            raise Refused("An update lists a client twice.")
        own = items[client] = []
        needs[client] = clock
        for _ in range(count):
            info = reader.byte()
            kind = info & KIND
            if kind in GAPS:
                length = reader.number()
            else:
                relatives, below = read_place(reader, info)
                if kind == STRING:
                    text = reader.string()
                    length = len(text.encode("utf-16-le")) // 2
                    if length > len(text):
                        halves += second_halves(text, client, clock)
                else:
                    length = read_content(reader, info)
                own.append(_Item(clock, length, relatives[0] if relatives else None, below))
                mentioned += relatives
                if not below:
                    cuts += _cuts_between(relatives, info)
            has_values |= kind == ANY
            if kind == _TYPE:
                nodes.append((client, clock))
            ends[client] = clock = clock + length
            if not length or clock > _LARGEST_CLOCK:
                raise Refused("An update holds an operation of an impossible length.")
            if kind == _SKIP:
                needs[client] = clock
    deletes_own = False
    deleting = reader.number()
    for _ in range(deleting):
        client = reader.number()
        for _ in range(reader.number()):
            start = reader.number()
            stop = start + reader.number()
            mentioned.append((client, stop - 1))
            cuts += ((client, start), (client, stop))
            if items.get(client) and stop > items[client][0].clock:
                deletes_own = True
    for client, clock in mentioned:
        if clock >= ends.get(client, 0):
            needs[client] = max(needs.get(client, 0), clock + 1)
    if len(nodes) > DEEPEST_NODE:
        _check_depth(nodes, items)
    return Scan(needs, ends, bool(nodes) or has_values, bool(deleting), cuts, halves, deletes_own)


def second_halves(text: str, client: int, clock: int) -> Iterator[Id]:
    """Where the characters that take two UTF-16 units end, in a text that starts at `clock`."""
    for count, found in enumerate(_TWO_UNITS.finditer(text), 1):
        yield client, clock + found.start() + count


def _cuts_between(siblings: list[Id], info: int) -> list[Id]:
    """An item goes after its origin, and before its right origin."""
    if not info & ORIGIN:
        return siblings
    client, clock = siblings[0]
    return [(client, clock + 1), *siblings[1:]]


def _keystroke(client: int, clock: int, sides: list[int], info: int) -> Scan:
    """`sides` is the client and the clock of each of its neighbours."""
    needs = {client: clock}
    for at in range(0, len(sides), 2):
        if sides[at] != client or sides[at + 1] > clock:
            needs[sides[at]] = max(needs.get(sides[at], 0), sides[at + 1] + 1)
    cuts = [(sides[0], sides[1] + 1 if info & ORIGIN else sides[1])]
    if len(sides) > 2:
        cuts.append((sides[2], sides[3]))
    return Scan(needs, {client: clock + 1}, False, False, cuts, [])


@lru_cache(maxsize=8192)
def _number(written: bytes) -> int:
    return Reader(written).number()


def read_clocks(state_vector: bytes) -> Clocks:
    reader = Reader(state_vector)
    return {reader.number(): reader.number() for _ in range(reader.number())}


def read_place(reader: Reader, info: int) -> tuple[list[Id], bool]:
    """An item's siblings, or else its parent, and whether it is the parent."""
    sides = (side for side in (ORIGIN, RIGHT_ORIGIN) if info & side)
    if siblings := [(reader.number(), reader.number()) for _ in sides]:
        return siblings, False
    parent = []
    if reader.number() != 1:
        parent = [(reader.number(), reader.number())]
    elif reader.string() != FRAGMENT:
        raise Refused(f'Only the XmlFragment "{FRAGMENT}" is stored.')
    if info & _KEYED:
        reader.string()
    return parent, True


def read_content(reader: Reader, info: int) -> int:
    """Read past any content but text, and return how many operations it counts for."""
    kind = info & KIND
    if kind == DELETED:
        return reader.number()
    if kind == FORMAT:
        _require_known(reader.string().partition("--")[0], SCHEMA.marks)
        parse_json(reader.string())
        return 1
    if kind == ANY:
        count = reader.number()
        for _ in range(count):
            _skip_value(reader, 0)
        return count
    node_type = reader.number() if kind == _TYPE and not info & _KEYED else None
    if node_type == _XML_ELEMENT:
        _require_known(reader.string(), SCHEMA.nodes)
    elif node_type != _XML_TEXT:
        raise Refused("A document holds only XML elements, text and plain attributes.")
    return 1


def _require_known(name: str, known: Container[str]) -> None:
    """One node or mark that the editor lacks would stop it for everyone."""
    if name not in known:
        raise Refused(f"The schema has no {name[:20]!a}.")


def _skip_value(reader: Reader, depth: int) -> None:
    tag = reader.byte()
    if tag in _FIXED_SIZES:
        reader.take(_FIXED_SIZES[tag])
    elif tag == _INTEGER:
        reader.number()
    elif tag == TEXT:
        reader.string()
    elif tag == _BYTES:
        reader.block()
    elif tag in (_OBJECT, _ARRAY) and depth < _DEEPEST_VALUE:
        for _ in range(reader.number()):
            if tag == _OBJECT:
                reader.string()
            _skip_value(reader, depth + 1)
    else:
        raise Refused("An attribute is malformed or nested too deeply.")


def _check_depth(nodes: list[Id], items: dict[int, list[_Item]]) -> None:
    """Follow parents and siblings up as far as the update itself goes."""

    def holding(at: Id | None) -> tuple[Id, _Item] | None:
        own = items.get(at[0], []) if at else []
        index = bisect_right(own, at[1], key=lambda item: item.clock) - 1 if at else -1
        if at is None or index < 0 or at[1] >= own[index].clock + own[index].length:
            return None
        return (at[0], own[index].clock), own[index]

    depths: dict[Id, int] = {}
    for start in nodes:
        chain: dict[Id, _Item] = {}
        found = holding(start)
        while found and found[0] not in depths:
            if found[0] in chain:
                raise Refused("An update refers to itself.")
            chain[found[0]] = found[1]
            found = holding(found[1].relative)
        depth = depths[found[0]] if found else 0
        for at, item in reversed(chain.items()):
            depths[at] = depth = depth + item.below
        if depth > DEEPEST_NODE:
            raise Refused(TOO_DEEP)
