"""Find the characters that no font on this machine can draw."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from coscribe_document.causes import Explanation, explain
from coscribe_exporters import fonts
from coscribe_exporters.notices import Notices

if TYPE_CHECKING:
    import typst

_ALWAYS_THERE = re.compile("[\x00-\u017f–—‘’“”•…€◦▪\ufffd]+")
_MAX_NAMED = 12
# Typst draws a missing glyph as a box in silence, except in PDF/A, where it names each one.
_PROBE = b"""#set document(date: datetime.today())
#set text(font: sys.inputs.fonts.split(","))
#sys.inputs.text"""


@cache
def font_book(with_typst_fonts: bool = True) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_embedded_fonts=with_typst_fonts, font_paths=[fonts.FOLDER])


def report_missing_glyphs(text: str, notices: Notices, *, in_diagram: bool = False) -> set[str]:
    unusual = {each for each in set(_ALWAYS_THERE.sub("", text)) if _is_drawn(each)}
    if not unusual:
        return set()
    import typst

    inputs = {"fonts": ",".join(fonts.FALLBACKS), "text": " ".join(sorted(unusual))}
    book = font_book(False) if in_diagram else font_book()
    try:
        typst.compile(_PROBE, font_paths=book, sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        named = "".join(re.findall(r"the text `(.*?)` could not be displayed", error.diagnostic))
        named = re.sub(r"\\u\{(\w+)\}", lambda found: chr(int(found[1], 16)), named)
        if missing := sorted(unusual.intersection(named)):
            notices.add_explained("missing_glyph", _shown_as_boxes(missing, in_diagram))
            return set(missing)
    return set()


def _is_drawn(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Cs", "Zs", "Zl", "Zp")


def _shown_as_boxes(missing: list[str], in_diagram: bool) -> Explanation:
    named = [f"{character} (U+{ord(character):04X})" for character in missing[:_MAX_NAMED]]
    characters: list[str] | Explanation = named
    if len(missing) > _MAX_NAMED:
        characters = explain(
            "and_more", "{named} and {count} more", named=named, count=len(missing) - _MAX_NAMED
        )
    if in_diagram:
        return explain(
            "missing_glyph_in_diagram",
            "No installed font has {characters}, which a diagram shows as boxes.",
            characters=characters,
        )
    return explain(
        "missing_glyph",
        "No installed font has {characters}, which the PDF shows as boxes.",
        characters=characters,
    )
