"""The fonts that a PDF is set in, and the characters that none of them has."""

import re
from functools import cache

import typst

from coscribe_exporters import fonts
from coscribe_exporters.notices import Notices
from coscribe_exporters.template import Template

_EMOJI = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")
_ALWAYS_THERE = re.compile("[\x00-\u017f\u2002–—‘’“”•…€◦▪☐☒\ufffd]+")
_MAX_NAMED = 20
# Typst draws a missing glyph as a box in silence, except in PDF/A, where it names each one.
_PROBE = b"""#set document(date: datetime.today())
#set text(font: sys.inputs.font)
#sys.inputs.text.clusters().join(" ")"""


@cache
def font_book() -> typst.Fonts:
    return typst.Fonts(font_paths=[fonts.FOLDER])


def font_choices(template: Template, notices: Notices) -> dict[str, list[str]]:
    """For each font of the template, the installed families to try in turn."""
    installed = {family.lower() for family in font_book().families()}
    choices = {}
    for role, name in template.fonts:
        last_resort = fonts.MONOSPACE if role == "code" else fonts.SANS
        wanted = [name, *fonts.STAND_INS.get(name.lower(), ())]
        if not any(each.lower() in installed for each in wanted):
            message = f"The font {name} is not installed, so the PDF uses {last_resort}."
            notices.add("missing_font", message)
        candidates = (*wanted, last_resort, *_EMOJI)
        choices[name] = [each for each in candidates if each.lower() in installed]
    return choices


def report_missing_glyphs(text: str, notices: Notices) -> None:
    unusual = sorted(
        each for each in set(_ALWAYS_THERE.sub("", text)) if each.isprintable() or "\ue000" <= each
    )
    if not unusual:
        return
    inputs = {"font": fonts.SANS, "text": " ".join(unusual)}
    try:
        typst.compile(_PROBE, font_paths=font_book(), sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        named = "".join(re.findall(r"the text `(.*?)` could not be displayed", error.diagnostic))
        named = re.sub(r"\\u\{(\w+)\}", lambda found: chr(int(found[1], 16)), named)
        if missing := sorted(set(named).intersection(unusual)):
            shown = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:_MAX_NAMED])
            more = f" and {len(missing) - _MAX_NAMED} more" if missing[_MAX_NAMED:] else ""
            message = f"No installed font has {shown}{more}, which the PDF shows as boxes."
            notices.add("missing_glyph", message)
