"""What an import leaves out or changes: one notice for each kind, with a count."""

from collections import Counter

from coscribe_document.errors import Notice, notice

SENTENCES = {
    "accepted_changes": "Tracked changes were accepted ({count}).",
    "left_out_charts": "Charts and diagrams were left out ({count}).",
    "left_out_comments": "Comments were left out ({count}).",
    "left_out_cropped": (
        "The parts of pictures that were cropped or covered were left out ({count})."
    ),
    "left_out_drawings": "Drawn shapes were left out ({count}).",
    "left_out_forms": "Form fields were left out ({count}).",
    "left_out_headers": "Headers, footers and page numbers were left out ({count}).",
    "left_out_hidden": "Hidden passages were left out ({count}).",
    "left_out_images": "Images that are missing or cannot be read were left out ({count}).",
    "left_out_links": "Links that lead nowhere were kept as plain text ({count}).",
    "left_out_menus": "Navigation menus were left out ({count}).",
    "left_out_metafiles": "Pictures in EMF, WMF or SVM format were left out ({count}).",
    "left_out_objects": "Embedded objects and media were left out ({count}).",
    "left_out_symbols": "Symbols with no known character were left out ({count}).",
    "lettered_lists": "List items with letters or Roman numerals now have numbers ({count}).",
    "plain_formulas": "Formulas were kept as plain text ({count}).",
    "scanned_pages": "Scanned pages were kept as pictures, without their text ({count}).",
}
CONCEALED = frozenset({"left_out_cropped", "left_out_hidden"})
"""The codes which say that the file holds something that its author meant nobody to see."""


def notices_for(counts: Counter[str]) -> list[Notice]:
    return [
        notice(code, SENTENCES[code], count=count)
        for code, count in sorted(counts.items())
        if count
    ]
