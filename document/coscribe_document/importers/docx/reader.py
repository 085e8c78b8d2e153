"""A DOCX file's paragraphs and tables."""

from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from coscribe_document.importers.docx.numbering import Numbering
from coscribe_document.importers.docx.parts import (
    Part,
    accept_changes,
    keep_one_choice,
    remove_hidden,
)
from coscribe_document.importers.docx.runs import Line, Runs
from coscribe_document.importers.docx.styles import Styles, is_on
from coscribe_document.importers.draft import Draft, Read
from coscribe_document.importers.flow import (
    AS_TEXT,
    PAGE_BREAK,
    RULE,
    Entry,
    nested,
    paragraph_entry,
)
from coscribe_document.importers.inlines import without
from coscribe_document.importers.markup import NOTHING, Package, child, integer, outermost
from coscribe_document.importers.roles import is_numbered_by_template, level_of
from coscribe_document.importers.tables import Cell, cell_of, table_or_box
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.schema import SCHEMA
from coscribe_document.signatures import TEXT_MISSING, damaged, kind_of_zip, mislabelled
from coscribe_document.tree import Node, node

_BLOCKS = ("p", "tbl", "bookmarkStart", "altChunk")


def read(name: str, data: bytes) -> Read:
    package = Package(name, data)
    named = Part(package, "").paths("officeDocument")
    main = Part(package, named[0] if named else "word/document.xml")
    if child(main.root, "body") is NOTHING:
        kind = kind_of_zip(data)
        if kind == "docx" or (kind == "zip" and named):
            raise damaged(name, TEXT_MISSING)
        raise mislabelled(name, kind)
    document = _Document(Draft(name), main)
    return document.draft.finish(nested(_Story(document, main).entries(child(main.root, "body"))))


class _Document:
    """What the body and the notes share."""

    def __init__(self, draft: Draft, main: Part) -> None:
        self.draft = draft
        self.styles = Styles(main.related("styles").root)
        self.numbering = Numbering(main.related("numbering").root)
        self.calls: dict[str, list[Node]] = {}
        self._notes: dict[tuple[str, str], tuple[_Story, Element]] = {}
        for kind in ("footnote", "endnote"):
            story = _Story(self, part := main.related(f"{kind}s"))
            self._notes |= {(kind, each.get("id", "")): (story, each) for each in part.root}
        draft.omitted["left_out_comments"] += len(main.related("comments").root.findall("comment"))
        for path in {*main.paths("header"), *main.paths("footer")}:
            shown = outermost(main.package.xml(path), "t", "drawing", "pict")
            draft.omitted["left_out_headers"] += next(shown, None) is not None

    def call(self, kind: str, identifier: str) -> list[Node]:
        if (kind, identifier) not in self._notes:
            return []
        story, note = self._notes[kind, identifier]
        return [self.draft.note(note, lambda: nested(story.entries(note)))]


class _Story:
    """Reads the blocks of one part."""

    def __init__(self, document: _Document, part: Part) -> None:
        self._document, self._draft = document, document.draft
        keep_one_choice(part.root)
        self._draft.omitted["accepted_changes"] += accept_changes(part.root)
        self._draft.omitted["left_out_hidden"] += remove_hidden(part.root)
        sections = outermost(part.root, "sectPr")
        # A section is described at its end, and that is where it says how it starts.
        self._page_ends = {
            section
            for section, following in pairwise(sections)
            if child(following, "type").get("val") not in ("continuous", "nextColumn")
        }
        self._runs = Runs(self._draft, part, document.styles, document.call, document.calls)

    def entries(self, parent: Element) -> list[Entry]:
        entries: list[Entry] = []
        line: Line | None = None
        blocks = list(outermost(parent, *_BLOCKS))
        for at, each in enumerate(blocks):
            if each.tag == "p":
                properties = child(each, "pPr")
                format = self._document.styles.of_paragraph(properties)
                line = line or Line(format)
                line.format = format if not line.nodes else line.format
                self._runs.read(each, line)
                is_drop_cap = child(properties, "framePr").get("dropCap") in ("drop", "margin")
                if is_drop_cap:  # It is lowered by hand, and is no subscript.
                    line.nodes = list(without("subscript", line.nodes))
                is_joined = is_drop_cap or _has_lost_its_mark(properties)
                if is_joined and line.nodes and [b.tag for b in blocks[at + 1 : at + 2]] == ["p"]:
                    continue
                is_gone = is_joined or self._runs.is_silent
                if line.nodes or line.boxes or line.floats or not is_gone:
                    entries += self._paragraph(line, properties, is_first=not entries)
                line = None
            elif each.tag == "tbl":
                entries += self._table(each)
            elif each.tag == "bookmarkStart":
                self._draft.bookmark(each.get("name", ""))
            else:
                self._draft.omitted["left_out_objects"] += 1
        return entries

    def _paragraph(self, line: Line, properties: Element, is_first: bool) -> list[Entry]:
        format, nodes = line.format, line.nodes
        shape = self._shape(line)
        entries, is_item = [], shape.marker is not None
        if format.starts_page and not is_first and not level_of(format.role):
            entries.append(Entry(PAGE_BREAK))
        floats = [Entry(node("paragraph", [each])) for each in line.floats if each != RULE]
        entries += [] if is_item else floats
        if not nodes and is_on(child(properties, "pBdr", "bottom")):
            entries.append(Entry(RULE))
        elif not nodes:
            entries += paragraph_entry(self._draft, [], shape)
        for is_inline, group in groupby(nodes, lambda each: each.type in SCHEMA.inline_types):
            if is_inline:
                entries += paragraph_entry(self._draft, list(group), shape)
                shape = shape._replace(marker=None)
            else:
                entries += map(Entry, group)
        entries += floats if is_item else []
        for box in line.boxes:
            with self._runs.outside_fields():
                entries += self.entries(box)
        return entries + [Entry(PAGE_BREAK)] * (child(properties, "sectPr") in self._page_ends)

    def _shape(self, line: Line) -> Entry:
        """A number that no list can show goes into the line's text."""
        format = line.format
        shape = Entry(EMPTY_PARAGRAPH, format.role, format.indent or 0, None, format.align)
        counted = self._document.numbering.count(format)
        if counted is None:
            return shape
        if level_of(format.role) or counted.marker == AS_TEXT:
            if line.nodes and not any(map(is_numbered_by_template, line.bookmarks)):
                at = int(line.nodes[0] == PAGE_BREAK)
                line.nodes[at:at] = [self._draft.label(counted.label, line.nodes)] * (
                    at < len(line.nodes)
                )
            return shape
        self._draft.omitted["lettered_lists"] += counted.is_lettered
        indent = counted.indent if format.indent is None else format.indent
        return shape._replace(marker=counted.marker, indent=indent)

    def _table(self, table: Element) -> list[Entry]:
        rows: list[list[Cell]] = []
        above: dict[int, Cell] = {}
        repeats = {row: is_on(child(row, "trPr", "tblHeader")) for row in outermost(table, "tr")}
        has_body = not all(repeats.values())
        for row, is_repeated in repeats.items():
            is_header = is_repeated and (has_body or not rows)
            x = max(integer(child(row, "trPr", "gridBefore").get("val")), 0)
            cells, here = [Cell([], x)] if x else [], {}
            for each in outermost(row, "tc"):
                properties = child(each, "tcPr")
                columns = max(integer(child(properties, "gridSpan").get("val")), 1)
                cell = cell_of(self.entries(each), columns, header=is_header)
                if _continues(properties, "vMerge") and x in above:
                    here[x] = above[x]
                    here[x].rows += 1
                    here[x].blocks += cell.blocks
                elif _continues(properties, "hMerge") and cells:
                    cells[-1].columns += columns
                    cells[-1].blocks += cell.blocks
                else:
                    cells.append(cell)
                    here[x] = cell
                x += columns
            rows.append(cells)
            above = here
        indent = integer(child(table, "tblPr", "tblInd").get("w")) / 20
        return [Entry(block, "table", indent) for block in table_or_box(self._draft, rows)]


def _continues(properties: Element, merge: str) -> bool:
    found = properties.find(merge)
    return found is not None and found.get("val") != "restart"


def _has_lost_its_mark(properties: Element) -> bool:
    return any(each.tag in ("del", "moveFrom") for each in child(properties, "rPr"))
