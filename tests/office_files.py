"""Small DOCX, ODT and PDF files, written by hand as other programs would."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from coscribe_document.readers import read_file
from coscribe_document.roundtrip import round_trip

WORD = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("w", "r", "mc", "m", "wp", "a", "v"))
OPEN = " ".join(
    f'xmlns:{each}="urn:{each}"'
    for each in ("office", "text", "table", "style", "fo", "draw", "xlink", "svg")
)


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def docx(body, files=None, **parts):
    """Each of `parts` is the inside of a related part. The id of each of `files` is its name."""
    targets = {name: f"{name}.xml" for name in parts} | {name: name for name in files or {}}
    related = "".join(
        f'<Relationship Id="{name}" Type="urn:/{name}" Target="{target}"/>'
        for name, target in targets.items()
    )
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{related}</Relationships>",
            **{f"word/{name}.xml": f"<w:x {WORD}>{xml}</w:x>" for name, xml in parts.items()},
            **{f"word/{name}": data for name, data in (files or {}).items()},
        }
    )


def odt(body, automatic="", named="", files=None):
    content = (
        f"<office:automatic-styles>{automatic}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:x {OPEN}>{content}</office:x>",
            "styles.xml": f"<office:x {OPEN}><office:styles>{named}</office:styles></office:x>",
            **(files or {}),
        },
        0,
    )


def shown(x, y, words, size=10, font="Helvetica"):
    """Text at `y` points from the top of the page."""
    spelled = words.encode("cp1252").hex()
    return f"BT /{font} {size} Tf {x} {842 - y} Td <{spelled}> Tj ET\n"


def pdf(*pages, trailer="", of_page="", resources="", more=()):
    """With no tags. Each page is its content stream. `more` objects are numbered from 100."""
    fonts = "".join(
        f"/{each}<</Type/Font/Subtype/Type1/BaseFont/{each}/Encoding/WinAnsiEncoding>>"
        for each in ("Helvetica", "Helvetica-Bold", "Courier")
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{of_page}"
            f"/Resources<</Font<<{fonts}>>{resources}>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    numbered = [*enumerate(objects, 1), *enumerate(more, 100)]
    body = "".join(f"{at} 0 obj\n{each}\nendobj\n" for at, each in numbered)
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def converted(name, data):
    """The Markdown, which must read back the same, and each notice's code with its count."""
    imported = read_file(name, data.encode() if isinstance(data, str) else data)
    trip = round_trip(imported.tree)
    assert trip.differences == []
    counts = {each.code: int(each.message.split("(")[-1][:-2]) for each in imported.notices}
    return trip.markdown, counts
