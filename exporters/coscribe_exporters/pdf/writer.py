"""Print a layout with Typst."""

import json
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from coscribe_exporters.errors import ExportFailed
from coscribe_exporters.layout.elements import Layout
from coscribe_exporters.notices import Notices
from coscribe_exporters.pdf.data import DataWriter
from coscribe_exporters.pdf.typefaces import font_book, font_choices, report_missing_glyphs


def write(layout: Layout, notices: Notices) -> bytes:
    writer = DataWriter(layout)
    data = writer.document() | {"fonts": font_choices(layout.template, notices)}
    serialised = json.dumps(data, ensure_ascii=False)
    report_missing_glyphs(serialised, notices)
    program = files(__package__)
    project = {
        **{name: (program / name).read_bytes() for name in ("document.typ", "formulas.typ")},
        **{name: bitmap.data for bitmap, name in writer.files.items()},
        "data.json": serialised.encode(),
    }
    # Typst takes images only as files, and can read nothing outside this folder.
    with TemporaryDirectory(prefix="coscribe-") as folder:
        for name, content in project.items():
            Path(folder, name).write_bytes(content)
        try:
            return typst.compile(Path(folder, "document.typ"), font_paths=font_book())
        except typst.TypstError as error:
            raise ExportFailed(f"The PDF could not be typeset: {error.message}.") from error
