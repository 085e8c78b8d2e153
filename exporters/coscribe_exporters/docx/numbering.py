"""List and heading numbering. Each list has its own instance, so it counts for itself."""

from coscribe_exporters.docx.units import twips
from coscribe_exporters.layout.elements import Layout

HEADINGS = 1
"""The instance that numbers headings."""
_LEVELS = 9
_SYMBOL_FONT = "Segoe UI Symbol"


class Numbering:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._definitions: dict[str | None, int] = {}
        self._instances = [_instance(HEADINGS, 0, "")]

    def new_list(self, level: int, start: int | None, marker: str) -> int:
        """An instance that counts from `start`, or else shows `marker` for every item."""
        key = marker if start is None else None
        definition = self._definitions.setdefault(key, len(self._definitions) + 1)
        restart = (
            f'<w:lvlOverride w:ilvl="{level}"><w:startOverride w:val="{start}"/></w:lvlOverride>'
        )
        number = len(self._instances) + 1
        self._instances.append(_instance(number, definition, "" if start is None else restart))
        return number

    def xml(self) -> str:
        definitions = [self._heading_levels(), *map(self._list_levels, self._definitions)]
        abstract = (
            f'<w:abstractNum w:abstractNumId="{index}"><w:multiLevelType w:val="multilevel"/>'
            f"{levels}</w:abstractNum>"
            for index, levels in enumerate(definitions)
        )
        return "".join([*abstract, *self._instances])

    def _heading_levels(self) -> str:
        levels = []
        for rank, level in enumerate(range(self._layout.top_level, 7)):
            numbered = self._layout.template.headings.numbered
            style = f'<w:pStyle w:val="Heading{level}"/>' if numbered else ""
            pattern = ".".join(f"%{each + 1}" for each in range(rank + 1))
            levels.append(
                f'<w:lvl w:ilvl="{rank}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>{style}'
                f'<w:suff w:val="space"/><w:lvlText w:val="{pattern}"/></w:lvl>'
            )
        return "".join(levels)

    def _list_levels(self, marker: str | None) -> str:
        step = twips(1.7 * self._layout.styles["list"].size)
        font = f'<w:rPr><w:rFonts w:ascii="{_SYMBOL_FONT}" w:hAnsi="{_SYMBOL_FONT}"/></w:rPr>'
        return "".join(
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/>'
            f'<w:numFmt w:val="{"bullet" if marker else "decimal"}"/>'
            f'<w:lvlText w:val="{marker or f"%{level + 1}."}"/><w:lvlJc w:val="left"/>'
            f'<w:pPr><w:ind w:left="{step * (level + 1)}" w:hanging="{step}"/></w:pPr>'
            f"{font if marker in ('☐', '☒') else ''}</w:lvl>"
            for level in range(_LEVELS)
        )


def _instance(number: int, definition: int, overrides: str) -> str:
    return f'<w:num w:numId="{number}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>'
