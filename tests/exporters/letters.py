"""Letters that strain the envelope's window and the signature, for any program that prints them."""

import json

from coscribe_document.tree import node
from coscribe_exporters.export import export
from coscribe_exporters.template import load_template
from tests.builders import bullets, doc, n, p
from tests.exporters.documents import IMAGES, front, header, row
from tests.exporters.files import box_of, page_texts

FIELDS = {
    "sender": "Town hall\n1 High Street",
    "recipient": "Regional council\nCulture\nGrants\nSecond floor\n12 Quay Road\nPostcode",
    "subject": "A grant",
    "signature": "Signed\nThe chair",
}
WINDOWS = {"right": (100, 45, 190, 79), "left": (20, 50, 100, 84)}
"""What a DL envelope shows of an A4 sheet folded in three, wherever it slides, in millimetres."""
CROWDED = [
    ({}, {}),
    ({"sender": "\n".join(["A long line of the sender's address, which wraps"] * 14)}, {}),
    ({"sender": ""}, {"margins.top": "100", "margins.left": "100", "margins.right": "10"}),
    ({}, {"margins.top": "10", "margins.left": "95", "logo.image": "chart.png"}),
    ({}, {"logo.image": "chart.png", "logo.width": "100", "logo.align": "right"}),
    ({}, {"logo.image": "icon.png", "logo.width": "100", "logo.pages": "all"}),
]
LONG = " ".join(["Ending word"] * 330)
ENDINGS = {
    "paragraph": p("Ending"),
    "long paragraph": p(LONG),
    "list": bullets("One", "Two", "Ending"),
    "table": n("table", header("Key"), row("One"), row("Ending")),
    "code": n("codeBlock", "one\nEnding"),
    "callout": n("callout", "Ending"),
    "quotation": n("blockquote", "One", "Ending"),
    "figure": p(node("image", src="chart.png", title="Ending", width=60)),
}


def letter(format, *body, overrides=None, **fields):
    tree = doc(front(json.dumps(FIELDS | fields)), *body)
    template = load_template("letter")
    return export(tree, format, template=template, overrides=overrides or {}, images=IMAGES)


def crowded_letter(format, window, index):
    fields, overrides = CROWDED[index]
    return letter(format, "Body", overrides=overrides | {"letter.window": window}, **fields).data


def assert_only_the_recipient_is_in_the_window(pdf, window):
    left, top, right, bottom = WINDOWS[window]
    first, last = box_of(pdf, "Regional council"), box_of(pdf, "Postcode")
    assert left < first[0] < first[2] < right
    assert top < first[1] < last[3] < bottom
    for words in ("Town hall", "A long line", "A grant", "Body"):
        if words in page_texts(pdf)[0]:
            x, y, end, foot = box_of(pdf, words)
            assert end < first[0] or x > right or foot < top or y > bottom, words


def letter_that_ends_a_page(format, ending, lines):
    """On A5, with `lines` before its ending."""
    filler = p(*(each for _ in range(lines) for each in ("Line", node("hardBreak"))), "Line")
    return letter(format, filler, ENDINGS[ending], overrides={"page.paper": "a5"}).data


def assert_the_signature_has_company(pdf):
    last = page_texts(pdf)[-1]
    assert all(each in last for each in ("Ending", "Signed", "The chair")), last
