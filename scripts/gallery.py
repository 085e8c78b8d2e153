"""Draw the pictures of docs/gallery.md: each template in each format, side by side.

Needs LibreOffice. Usage: uv run --dev scripts/gallery.py [FOLDER]
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont, ImageOps

from coscribe_document.markdown import read_markdown
from coscribe_exporters import fonts
from coscribe_exporters.applied_template import applied_template
from coscribe_exporters.export import export
from coscribe_exporters.template import build_template, load_template, template_names

SAMPLES = Path(__file__).parent / "gallery_samples"
COLUMNS = {
    "pdf": "PDF",
    "docx": "DOCX, in LibreOffice",
    "odt": "ODT, in LibreOffice",
    "html": "HTML, printed by WeasyPrint",
}
PAGE_WIDTH = 560
GAP = 20
CAPTION = 44


def as_pdf(name: str, format: str, folder: Path) -> bytes:
    tree = read_markdown((SAMPLES / f"{name}.md").read_text("utf-8")).tree
    template = build_template(
        load_template(name).stated, applied_template(tree, None, {}).template.stated
    )
    images = {"logo.svg": (SAMPLES / "logo.svg").read_bytes()}
    # With a stylesheet, a PDF is printed from the HTML.
    written, overrides = ("pdf", {"stylesheet": "body {}"}) if format == "html" else (format, {})
    data, notices = export(tree, written, template=template, overrides=overrides, images=images)
    for notice in notices:
        print(f"{name}.{format}: {notice.message}", file=sys.stderr)
    if written == "pdf":
        return data
    (file := folder / f"{name}.{format}").write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", file.name]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return file.with_suffix(".pdf").read_bytes()


def pages(pdf: bytes) -> list[Image.Image]:
    drawn = (page.render(2).to_pil() for page in pypdfium2.PdfDocument(pdf))
    size = (PAGE_WIDTH, 2 * PAGE_WIDTH)
    return [ImageOps.contain(each, size, Image.Resampling.LANCZOS) for each in drawn]


def side_by_side(columns: dict[str, list[Image.Image]]) -> Image.Image:
    across, down = PAGE_WIDTH + GAP, columns["pdf"][0].height + GAP
    rows = max(map(len, columns.values()))
    sheet = Image.new("RGB", (GAP + across * len(columns), CAPTION + down * rows), "#dfe3e8")
    font = ImageFont.truetype(Path(fonts.FOLDER, "Arimo[wght].ttf"), 20)
    for x, (format, column) in enumerate(columns.items()):
        ImageDraw.Draw(sheet).text((GAP + across * x, 12), COLUMNS[format], "#1f2328", font)
        for y, page in enumerate(column):
            sheet.paste(page, (GAP + across * x, CAPTION + down * y))
    return sheet


def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        for name in template_names():
            columns = {each: pages(as_pdf(name, each, Path(folder))) for each in COLUMNS}
            side_by_side(columns).save(out / f"{name}.webp", quality=80, method=6)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "gallery")
