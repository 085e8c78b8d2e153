"""Print a layout with Typst."""

import json
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from coscribe_exporters import fonts
from coscribe_exporters.errors import ExportFailed
from coscribe_exporters.glyphs import font_book, report_missing_glyphs
from coscribe_exporters.layout.elements import Layout
from coscribe_exporters.notices import Notices
from coscribe_exporters.pdf.data import DataWriter
from coscribe_exporters.pdf.standards import Standards
from coscribe_exporters.template import Template

_LONE_SIGNATURE = "lone signature"
_MAX_RETRIES = 4


def write(layout: Layout, notices: Notices) -> bytes:
    standards = Standards(layout, notices)
    writer = DataWriter(layout, standards)
    data = writer.document()
    data["fonts"] = _font_choices(layout.template, notices)
    has_sequences = not writer.characters.isdisjoint("\ufe0f\u200d")
    data["emoji_fonts"] = [*fonts.EMOJI, *fonts.FALLBACKS] if has_sequences else None
    missing = report_missing_glyphs("".join(writer.characters), notices)
    program = files(__package__)
    # Typst takes images only as files, and can read nothing outside this folder.
    with TemporaryDirectory(prefix="coscribe-") as name:
        folder = Path(name)
        for source in ("document.typ", "formulas.typ"):
            (folder / source).write_bytes((program / source).read_bytes())
        for bitmap, file in writer.files.items():
            (folder / file).write_bytes(bitmap.data)
        retries = 0
        while True:
            data["may_retry"] = retries < _MAX_RETRIES
            text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
            (folder / "data.json").write_bytes(standards.drawable(text, missing).encode())
            try:
                return typst.compile(
                    folder / "document.typ",
                    font_paths=font_book(),
                    pdf_standards=[*standards.names],
                )
            except typst.TypstError as error:
                if not (data["may_retry"] and _LONE_SIGNATURE in error.message):
                    raise ExportFailed(
                        "pdf_not_typeset",
                        "The PDF could not be typeset: {reason}.",
                        reason=error.message,
                    ) from error
            except (KeyboardInterrupt, SystemExit, Exception):
                raise
            except BaseException as panic:  # A Rust panic is no Exception.
                raise ExportFailed(
                    "typst_broke_down", "The PDF could not be typeset: Typst broke down."
                ) from panic
            # Slightly shorter pages carry the end of the body over to the signature.
            retries += 1
            data["sheet"]["bottom"] += min(36, layout.sheet.text_height / 10)


def _font_choices(template: Template, notices: Notices) -> dict[str, list[str]]:
    """For each font of the template, the installed families to try in turn."""
    installed = {family.lower() for family in font_book().families()}
    choices = {}
    for role, name in template.fonts:
        last_resort = fonts.MONOSPACE if role == "code" else fonts.SANS
        wanted = [name, *fonts.STAND_INS.get(name.lower(), ())]
        if not any(each.lower() in installed for each in wanted):
            notices.add(
                "missing_font",
                "The font {name} is not installed, so the PDF uses {used}.",
                name=name,
                used=last_resort,
            )
        candidates = dict.fromkeys((*wanted, last_resort, *fonts.FALLBACKS))
        choices[name] = [each for each in candidates if each.lower() in installed]
    return choices
