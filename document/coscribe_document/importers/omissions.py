"""What an import leaves out or changes: one notice for each kind, with a count."""

from collections import Counter

from coscribe_document.errors import Notice

SENTENCES = {
    "accepted_changes": "Tracked changes were accepted ({}).",
    "left_out_charts": "Charts and diagrams were left out ({}).",
    "left_out_comments": "Comments were left out ({}).",
    "left_out_cropped": "The parts of pictures that were cropped or covered were left out ({}).",
    "left_out_drawings": "Drawn shapes were left out ({}).",
    "left_out_forms": "Form fields were left out ({}).",
    "left_out_headers": "Headers, footers and page numbers were left out ({}).",
    "left_out_hidden": "Hidden passages were left out ({}).",
    "left_out_images": "Images that are missing or cannot be read were left out ({}).",
    "left_out_links": "Links that lead nowhere were kept as plain text ({}).",
    "left_out_menus": "Navigation menus were left out ({}).",
    "left_out_metafiles": "Pictures in EMF, WMF or SVM format were left out ({}).",
    "left_out_objects": "Embedded objects and media were left out ({}).",
    "left_out_symbols": "Symbols with no known character were left out ({}).",
    "lettered_lists": "List items with letters or Roman numerals now have numbers ({}).",
    "plain_formulas": "Formulas were kept as plain text ({}).",
    "scanned_pages": "Scanned pages were kept as pictures, without their text ({}).",
}
CONCEALED = frozenset({"left_out_cropped", "left_out_hidden"})
"""The codes which say that the file holds something that its author meant nobody to see."""


def notices_for(counts: Counter[str]) -> list[Notice]:
    return [Notice(code, SENTENCES[code].format(n)) for code, n in sorted(counts.items()) if n]
