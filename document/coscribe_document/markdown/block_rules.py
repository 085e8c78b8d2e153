"""markdown-it's block parser, with our extensions.

Stock markdown-it offers every line to every rule. Here a line's first character picks the
few rules that could match, which makes reading fast enough to verify all that we write.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt, rules_block
from markdown_it.common.utils import mdTrim
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_DEPTH
from coscribe_document.markdown.syntax import CELL_BORDER

Rule = Callable[[StateBlock, int, int, bool], bool]

_UNDERLINE = re.compile(r"(?:-+|=+)[ \t]*")
_MAX_BLANK_CELLS_PER_CHARACTER = 10
_MAX_LOOKS_PER_LINE = 10


class VerbatimLinks(MarkdownIt):
    """Keeps every address as written. Whoever shows a link decides whether it is safe."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


class _State(StateBlock):
    """Measures and cuts lines with string methods, where its parent loops over characters."""

    def __init__(self, text: str) -> None:
        super().__init__("", _PARSER, {}, [])
        lines = text.split("\n")
        self.src, self.lineMax = text + "\n", len(lines)
        self.bMarks = list(accumulate([len(line) + 1 for line in lines], initial=0))
        self.eMarks = [start - 1 for start in self.bMarks[1:]] + self.bMarks[-1:]
        self.tShift = [len(line) - len(line.lstrip(" \t")) for line in lines] + [0]
        self.sCount, self.bsCount = self.tShift.copy(), [0] * len(self.tShift)
        for index, line in enumerate(lines) if "\t" in text else ():
            self.sCount[index] = len(line[: self.tShift[index]].expandtabs(4))

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:
        if self.level or indent or begin >= end:
            return super().getLines(begin, end, indent, keepLastLF)
        return self.src[self.bMarks[begin] : self.eMarks[end - 1] + keepLastLF]


def block_tokens(text: str) -> list[Token]:
    """Paragraphs, headings and tables are one token each, and their inline text is unread."""
    state = _State(text.removesuffix("\n"))
    _PARSER.block.tokenize(state, 0, state.lineMax)
    return state.tokens


def split_row(line: str) -> list[str]:
    """The text of each cell of a table's line, with pipes still escaped."""
    cells = CELL_BORDER.split(mdTrim(line))
    return [mdTrim(cell) for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _first_character(state: StateBlock, line: int) -> str:
    position = state.bMarks[line] + state.tShift[line]
    return state.src[position : position + 1]


def _push(state: StateBlock, kind: str, start: int, end: int, content: str = "") -> Token:
    token = Token(kind, "", 0, map=[start, end], level=state.level, content=content)
    state.tokens.append(token)
    state.line = end
    return token


def _any_of(rules: Mapping[str, Sequence[Rule]]) -> Rule:
    def rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        for candidate in rules.get(_first_character(state, line), ()):
            if candidate(state, line, end, silent):
                return True
        return False

    return rule


def _starts_table(state: StateBlock, line: int, end: int) -> bool:
    return _first_character(state, line + 1) in "|-:" and rules_block.table(state, line, end, True)


def _ends_paragraph(state: StateBlock, line: int, end: int, silent: bool = True) -> bool:
    return _interrupts(state, line, end, True) or _starts_table(state, line, end)


def _ends_quote(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Each quote looks through all the unquoted lines after it, which could take for ever."""
    state.env["lazy_lines"] = state.env.get("lazy_lines", 0) + 1
    if state.env["lazy_lines"] > _MAX_LOOKS_PER_LINE * max(len(state.bMarks), 10_000):
        raise TooLarge(
            "too_many_lazy_quotes",
            "Too many quotes near line {line} have no blank line after them.",
            line=line + 1,
        )
    return _interrupts(state, line, end, True)


def _paragraph_end(state: StateBlock, line: int, end: int) -> tuple[int, bool]:
    """The first line from `line` on that is not a paragraph's, and whether it underlines it."""
    parent, state.parentType = state.parentType, "paragraph"
    underlined = False
    while line < state.lineMax and not state.isEmpty(line):
        indent = state.sCount[line] - state.blkIndent
        # A negative count marks a lazy line, which the quote's rule has already judged.
        if indent < 4 and state.sCount[line] >= 0:
            underlined = indent >= 0 and line < end and _is_underline(state, line)
            if underlined or _ends_paragraph(state, line, state.lineMax):
                break
        line += 1
    state.parentType = parent
    return line, underlined


def _is_underline(state: StateBlock, line: int) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    return _UNDERLINE.fullmatch(state.src, start, state.eMarks[line]) is not None


def _paragraph(state: StateBlock, start: int, end: int) -> None:
    line, underlined = _paragraph_end(state, start + 1, end)
    content = state.getLines(start, line, state.blkIndent, False).strip(" \t\n")
    token = _push(
        state, "heading" if underlined else "paragraph", start, line + underlined, content
    )
    if underlined:
        token.markup = _first_character(state, line)
        token.tag = "h1" if token.markup == "=" else "h2"


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = rules_block.heading(state, start, end, silent)
    if found and not silent:
        opening, inline, _ = state.tokens[-3:]
        del state.tokens[-3:]
        token = _push(state, "heading", start, start + 1, inline.content)
        token.tag, token.markup = opening.tag, "#"
    return found


def _table(state: StateBlock, start: int, end: int) -> None:
    line = start + 2
    parent, state.parentType = state.parentType, "table"
    while (
        line < end
        and 0 <= state.sCount[line] - state.blkIndent < 4
        and not state.isEmpty(line)
        and not _interrupts(state, line, end, True)
    ):
        line += 1
    state.parentType = parent
    lines = [_line(state, each) for each in range(start, line)]
    token = _push(state, "table", start, line, "\n".join(lines))
    rows = token.meta["rows"] = [split_row(each) for each in lines]
    # Short rows are filled up, so a few bytes could ask for millions of cells.
    if len(rows[0]) * len(rows) > _MAX_BLANK_CELLS_PER_CHARACTER * len(token.content):
        raise TooLarge(
            "table_too_sparse",
            "The table at line {line} has far more columns than its rows fill.",
            line=start + 1,
        )


def _math(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`$$` lines that touch other text are left to that text's paragraph, as GitHub does."""
    if _line(state, start).rstrip(" \t") != "$$":
        return False
    for line in range(start + 1, end):
        if state.isEmpty(line) or state.sCount[line] < state.blkIndent:
            break
        if _line(state, line).rstrip(" \t") == "$$":
            if _paragraph_end(state, line + 1, end)[0] > line + 1:
                break
            latex = state.getLines(start + 1, line, state.sCount[start], False)
            _push(state, "math", start, line + 1, latex)
            return True
    return False


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it tells that a list is tight only through its paragraphs, if it has any."""
    first = len(state.tokens)
    found = rules_block.list_block(state, start, end, silent)
    if found and not silent:
        tokens, level = state.tokens[first:], state.level
        tokens[0].meta["tight"] = not any(
            token.map and before.nesting < 1 and state.isEmpty(token.map[0] - 1)
            for before, token in pairwise(tokens)
            if token.level <= level + 2
        )
    return found


_INTERRUPTING: dict[str, Sequence[Rule]] = {
    "`": [rules_block.fence],
    "~": [rules_block.fence],
    ">": [rules_block.blockquote],
    "#": [_heading],
    "<": [rules_block.html_block],
    "[": [footnote_def],
    "_": [rules_block.hr],
    "-": [rules_block.hr, _list],
    "*": [rules_block.hr, _list],
    **{character: [_list] for character in "+0123456789"},
}
_interrupts = _any_of(_INTERRUPTING)
_starts = _any_of({**_INTERRUPTING, "[": [footnote_def, rules_block.reference], "$": [_math]})


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.level > MAX_DEPTH:
        raise TooLarge(
            "line_too_deep",
            "Line {line} is nested more than {most} levels deep.",
            line=start + 1,
            most=MAX_DEPTH,
        )
    if state.is_code_block(start):
        return rules_block.code(state, start, end, silent)
    if not _starts(state, start, end, silent):
        (_table if _starts_table(state, start, end) else _paragraph)(state, start, end)
    return True


def _parser() -> MarkdownIt:
    # markdown-it drops what lies past `maxNesting`, so our own limit must come first.
    parser = VerbatimLinks("commonmark", {"inline_definitions": True, "maxNesting": 2 * MAX_DEPTH})
    ruler = parser.block.ruler
    # Its rules look for one called "code", and ask the named chains what ends a block.
    ruler.enableOnly("code")
    ruler.at("code", _block)
    ruler.push("ends_reference", _ends_paragraph, {"alt": ["reference"]})
    ruler.push("ends_quote", _ends_quote, {"alt": ["blockquote"]})
    ruler.push("ends_list", _any_of(dict.fromkeys("-*", (rules_block.hr,))), {"alt": ["list"]})
    ruler.getRules("")  # Builds its tables now, before threads can race to.
    return parser


_PARSER = _parser()
