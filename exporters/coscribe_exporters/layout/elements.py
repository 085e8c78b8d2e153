"""What layout hands to a writer. Lengths are in points, and all text is safe to put in XML."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from coscribe_document.schema import SCHEMA
from coscribe_exporters.layout.envelope import Area
from coscribe_exporters.layout.styles import Style
from coscribe_exporters.template import Template

MARKS = SCHEMA.mark_types - {"link"} | {"placeholder"}
"""`placeholder` marks the text that stands where an image could not be shown."""

CELL_PADDING_X = 5.0
CELL_PADDING_Y = 3.0
RULE_WIDTH = 0.5
MAX_HEADER_DISTANCE = 36.0
TOKEN_ROLES = ("keyword", "string", "number", "comment", "function")
"""Each is also the name of a colour of the template."""


class Term(NamedTuple):
    """A formula or a part of one; `TERM_KINDS` says what each kind holds."""

    kind: str
    text: str = ""
    parts: tuple["Term", ...] = ()


TERM_KINDS = {
    "row": "any parts, side by side",
    "symbol": "one character: a variable, an operator or a bracket",
    "number": "digits",
    "function": "an upright name, such as sin",
    "text": "upright words",
    "space": "a width in ems",
    "fraction": "numerator, denominator",
    "stack": "top, bottom, with no bar",
    "root": "radicand, index",
    "scripts": "base, subscript, superscript",
    "limits": "base, under, over",
    "accent": "a combining character over one part",
    "over": "a line or a brace that spans one part",
    "under": "the same, below it",
    "fenced": "opening symbol, body, closing symbol",
    "matrix": "rows of cells; the text has l, c or r for each column",
    "box": "one part in a frame",
    "phantom": "one part that takes room and does not show",
}
LARGE_OPERATORS = frozenset("∑∏∐∫∬∭∮⋀⋁⋂⋃⨀⨁⨂")
NOTHING = Term("row")
"""An index, a script or a fence that is absent."""


@dataclass(slots=True)
class Text:
    text: str
    marks: frozenset[str] = frozenset()
    link: str | None = None
    """A URL, or `#` and the name of an anchor."""


@dataclass(slots=True)
class LineBreak:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Bitmap:
    """The same object for every use of an image, so that a file stores it once."""

    data: bytes
    kind: Literal["png", "jpeg"]
    width: float
    height: float


@dataclass(slots=True)
class Picture:
    bitmap: Bitmap
    width: float
    height: float
    alt: str
    link: str | None = None


@dataclass(slots=True)
class Formula:
    term: Term
    latex: str
    display: bool


@dataclass(slots=True)
class NoteCall:
    number: int
    first: bool
    """The first call carries the footnote, and is never inside one. Others refer to it."""


@dataclass(slots=True)
class PageNumber:
    total: bool


@dataclass(slots=True)
class Anchor:
    """A place that links lead to, from an `id` or `<a name>` of raw HTML. It prints nothing."""

    name: str


Inline = Text | LineBreak | Picture | Formula | NoteCall | PageNumber | Anchor


@dataclass(slots=True)
class Paragraph:
    inlines: list[Inline]
    role: str
    """The key of its style."""
    align: str | None = None
    after: float | None = None
    """These two replace what the style says."""
    anchor: str | None = None
    before: float | None = None
    """Replaces the style's space above, and holds even at the top of a page or of an address."""
    rtl: bool = False
    """It reads from right to left, and "left" means its start. A list follows its first item."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A heading's place in the outline."""

    level: int
    text: str
    anchor: str
    number: str
    """Empty unless headings are numbered."""
    rank: int
    """0 for the highest level in use; -1 for a heading that is the document's title."""
    rtl: bool = False

    @property
    def label(self) -> str:
        return f"{self.number} {self.text}".lstrip()


@dataclass(slots=True)
class Heading:
    inlines: list[Inline]
    entry: Entry
    rtl: bool = False


class Token(NamedTuple):
    text: str
    """It may span lines, and has no tab."""
    role: str | None
    """One of TOKEN_ROLES, or None for the colour of plain code."""


@dataclass(slots=True)
class Code:
    tokens: list[Token]
    width: float

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.tokens)


@dataclass(slots=True)
class Figure:
    picture: Picture
    caption: str


@dataclass(slots=True)
class Equation:
    formula: Formula
    width: float


@dataclass(slots=True)
class Item:
    marker: str
    """As it prints: a bullet, a task's box, or a number and its full stop."""
    lead: Paragraph
    rest: list["Block"]


@dataclass(slots=True)
class List:
    items: list[Item]
    start: int | None
    """None unless it is numbered."""
    indent: float
    spacing: float
    """Between items."""
    after: float


@dataclass(slots=True)
class Quote:
    """A quotation of plain paragraphs. One that holds more is a Box."""

    paragraphs: list[Paragraph]
    boxed: bool = False
    """Drawn as a framed Box on `colors.shading`, not beside a bar."""


@dataclass(slots=True)
class Box:
    """Blocks beside a coloured bar: a callout, or a quotation, which has no fill."""

    blocks: list["Block"]
    width: float
    bar: str
    fill: str | None
    framed: bool = False
    """A line of FRAME_WIDTH, in the bar's colour, goes all round in place of the bar."""


@dataclass(slots=True)
class Cell:
    row: int
    column: int
    rows: int
    columns: int
    header: bool
    blocks: list["Block"]


@dataclass(slots=True)
class Table:
    widths: list[float]
    grid: list[list[Cell]]
    """Every place of every row. A merged cell is in each place that it covers."""
    header_rows: int
    """How many rows repeat on each page."""
    open_sides: bool = False
    """A header sheet: it has no upright lines, and its labels are the header cells of its rows."""


@dataclass(slots=True)
class Rule:
    pass


@dataclass(slots=True)
class PageBreak:
    """Only at the top level, like Contents."""


@dataclass(slots=True)
class Contents:
    title: str
    entries: list[Entry]


@dataclass(slots=True)
class Cover:
    """The first block, alone on its page: what follows starts the next, with no PageBreak.

    Its paragraphs are spread down the page by their `before`. It counts as page 1.
    """

    paragraphs: list[Paragraph]


@dataclass(slots=True)
class Addresses:
    """The two borderless blocks of a letter, either of which may be empty.

    The sender is in the flow of the text: `left` from the margin, `width` wide, and at least
    `height` tall, which takes what follows below the recipient. The recipient is out of the flow,
    at `window` on the first sheet of paper, and may run past the window's height.
    """

    sender: list[Paragraph]
    left: float
    width: float
    height: float
    recipient: list[Paragraph]
    window: Area


@dataclass(slots=True)
class Signature:
    """The last block. It is never split, and shares a page with the end of the block before it."""

    paragraph: Paragraph


Block = (
    Paragraph
    | Heading
    | Code
    | Figure
    | Equation
    | List
    | Quote
    | Box
    | Table
    | Rule
    | PageBreak
    | Contents
    | Cover
    | Addresses
    | Signature
)

INLINE_TYPES: tuple[type, ...] = get_args(Inline)
BLOCK_TYPES: tuple[type, ...] = get_args(Block)


@dataclass(slots=True)
class Footnote:
    lead: Paragraph
    rest: list[Block]
    """Never a table, a box or a heading: word processors cannot have them there."""


@dataclass(frozen=True, slots=True)
class Sheet:
    width: float
    height: float
    top: float
    bottom: float
    left: float
    right: float

    @property
    def text_width(self) -> float:
        return self.width - self.left - self.right

    @property
    def text_height(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def header_distance(self) -> float:
        """From the edge of the paper."""
        return min(self.top * 0.45, MAX_HEADER_DISTANCE)

    @property
    def footer_distance(self) -> float:
        return self.bottom * 0.45


@dataclass(slots=True)
class Running:
    """What a page has in its margins."""

    header: list[list[Inline]]
    footer: list[list[Inline]]
    """Left, centre and right; no parts at all if there is nothing to print."""
    logo: Paragraph | None = None
    """Above the header's line. The sheet's top margin has room for both."""


@dataclass(slots=True)
class Layout:
    template: Template
    sheet: Sheet
    styles: Mapping[str, Style]
    title: str
    author: str
    language: str
    region: str
    running: Running
    first_running: Running | None
    """For the first page, if it differs: a cover has nothing, and a letter no page number."""
    blocks: list[Block]
    """A logo for the first page alone is among them, as a Paragraph of role `logo`."""
    footnotes: Mapping[int, Footnote]
    top_level: int
    """The heading level of rank 0."""

    @property
    def table_gap(self) -> float:
        """The space under a table or a box."""
        return self.styles["body"].after + 2

    @property
    def language_tag(self) -> str:
        return f"{self.language}-{self.region}" if self.region else self.language
