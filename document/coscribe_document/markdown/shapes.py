"""Which arrangements of blocks Markdown has a syntax for."""

from itertools import pairwise

from markdown_it.rules_block.html_block import HTML_SEQUENCES

from coscribe_document.tree import Node, node

LISTS = frozenset({"bulletList", "orderedList", "taskList"})
QUOTES = frozenset({"blockquote", "callout"})
EMPTY_PARAGRAPH = node("paragraph")

_CONTAINERS = LISTS | QUOTES | {"listItem", "taskItem", "footnoteDefinition"}
_RUNNING_TEXT = frozenset({"paragraph", "blockMath", "tableOfContents"})
_SELF_CLOSING = frozenset({"heading", "codeBlock", "horizontalRule", "linkDefinition"})


def is_blank(container: Node) -> bool:
    return container.content in ((), (EMPTY_PARAGRAPH,))


def bullet_list_type(items: tuple[Node, ...]) -> str:
    return "taskList" if items and all(i.type == "taskItem" for i in items) else "bulletList"


def fits_pipes(table: Node) -> bool:
    """One header row over a plain grid, with one alignment to a column."""
    if not table.content or not table.content[0].content:
        return False
    columns = [node("tableCell", align=c.attrs["align"]).attrs for c in table.content[0].content]
    return all(
        [cell.attrs for cell in row.content] == columns
        and all((cell.type == "tableHeader") == (index == 0) for cell in row.content)
        for index, row in enumerate(table.content)
    )


def is_lone_tag(block: Node) -> bool:
    """A paragraph that is written as one tag, which Markdown takes for a block of HTML."""
    if block.type != "paragraph" or len(block.content) != 1:
        return False
    (only,) = block.content
    return not only.marks and (only.type == "hardBreak" or bool(only.attrs.get("width")))


def only_html_can_say(block: Node) -> bool:
    if block.type == "table":
        return not fits_pipes(block)
    if block.type in LISTS:
        return not block.content
    return block.type == "pageBreak" or block == EMPTY_PARAGRAPH or is_lone_tag(block)


def is_left_open(block: Node) -> bool:
    """Raw HTML that even a blank line does not end, such as a comment with no `-->`."""
    if block.type != "htmlBlock":
        return False
    html = block.plain_text().lstrip()
    end = next((end for start, end, _ in HTML_SEQUENCES[:5] if start.search(html)), None)
    return end is not None and not end.search(html)


def is_tight(a_list: Node) -> bool:
    """Whether a list is written with no blank line, which its blocks may leave no choice in."""
    items = a_list.content
    if not a_list.attrs["tight"]:
        return len(items) < 2 and all(len(blocks_of(item)) < 2 for item in items)
    return all(
        can_follow(None if index == 0 and item.type == "taskItem" else before, block)
        for item in items
        if len(item.content) > 1 or item.type == "taskItem"
        for index, (before, block) in enumerate(pairwise(blocks_of(item)))
    )


def blocks_of(item: Node) -> tuple[Node, ...]:
    """A task starts with a paragraph, if only an empty one: the line of its checkbox."""
    if item.type == "taskItem" and not (item.content and item.content[0].type == "paragraph"):
        return (EMPTY_PARAGRAPH, *item.content)
    return item.content


def can_follow(before: Node | None, block: Node) -> bool:
    """Whether a block can start on the very next line. None stands for any line of text."""
    if before is None:
        return _interrupts_text(block)
    if before.type == "htmlBlock":
        return _html_kind(before) < 5
    if only_html_can_say(before) or before.type == "frontMatter":
        return False
    if before.type in _SELF_CLOSING:
        return True
    if before.type in _RUNNING_TEXT:
        return _interrupts_text(block)
    if before.type in QUOTES and block.type in QUOTES:
        return False
    if block.type in LISTS or not _takes_lazy_lines(before):
        return True
    return _interrupts_text(block) and (block.type != "table" or not fits_pipes(block))


def _interrupts_text(block: Node) -> bool:
    if block.type == "htmlBlock":
        return _html_kind(block) < 6
    if block.type in _RUNNING_TEXT:
        return block == EMPTY_PARAGRAPH
    return block.type != "linkDefinition" and block.attrs.get("start", 1) == 1


def _takes_lazy_lines(block: Node) -> bool:
    while block.type in _CONTAINERS and block.content:
        block = block.content[-1]
    return block.type not in ("heading", "codeBlock", "horizontalRule", "htmlBlock")


def _html_kind(block: Node) -> int:
    """CommonMark's kinds, from 0: five end at their closing tag, the others at a blank line."""
    html = block.plain_text().lstrip()
    return next((kind for kind, each in enumerate(HTML_SEQUENCES) if each[0].search(html)), 6)
