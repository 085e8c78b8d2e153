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
from coscribe_exporters.template import Template


def write(layout: Layout, notices: Notices) -> bytes:
    writer = DataWriter(layout)
    data = writer.document() | {"fonts": _font_choices(layout.template, notices)}
    has_sequences = not writer.characters.isdisjoint("\ufe0f\u200d")
    data["emoji_fonts"] = [*fonts.EMOJI, *fonts.FALLBACKS] if has_sequences else None
    report_missing_glyphs("".join(writer.characters), notices)
    program = files(__package__)
    project = {
        **{name: (program / name).read_bytes() for name in ("document.typ", "formulas.typ")},
        **{name: bitmap.data for bitmap, name in writer.files.items()},
        "data.json": json.dumps(data, ensure_ascii=False).encode(),
    }
    # Typst takes images only as files, and can read nothing outside this folder.
    with TemporaryDirectory(prefix="coscribe-") as folder:
        for name, content in project.items():
            Path(folder, name).write_bytes(content)
        try:
            return typst.compile(Path(folder, "document.typ"), font_paths=font_book())
        except typst.TypstError as error:
            raise ExportFailed(f"The PDF could not be typeset: {error.message}.") from error


def _font_choices(template: Template, notices: Notices) -> dict[str, list[str]]:
    """For each font of the template, the installed families to try in turn."""
    installed = {family.lower() for family in font_book().families()}
    choices = {}
    for role, name in template.fonts:
        last_resort = fonts.MONOSPACE if role == "code" else fonts.SANS
        wanted = [name, *fonts.STAND_INS.get(name.lower(), ())]
        if not any(each.lower() in installed for each in wanted):
            message = f"The font {name} is not installed, so the PDF uses {last_resort}."
            notices.add("missing_font", message)
        candidates = dict.fromkeys((*wanted, last_resort, *fonts.FALLBACKS))
        choices[name] = [each for each in candidates if each.lower() in installed]
    return choices
