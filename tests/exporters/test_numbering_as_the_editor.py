"""An export gives headings and footnotes the numbers that the editor shows."""

from coscribe_exporters.layout.footnotes import Footnotes
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.notices import Notices
from tests.builders import doc, h, n, p
from tests.fixtures import for_each_case


@for_each_case("heading_numbers")
def test_sections_are_numbered_as_in_the_editor(case):
    tree = doc(*(h(level, text) for level, text in case["headings"]))
    outline = Outline(tree, case["title"] or "", numbered=True, notices=Notices())
    sections = [[entry.number, entry.text] for entry in outline.entries if entry.rank >= 0]
    assert sections == case["sections"]


@for_each_case("footnote_numbers")
def test_footnotes_are_numbered_as_in_the_editor(case):
    """`numbered` lists the notes by their place in `notes`, in the order of their numbers."""
    definitions = [
        n("footnoteDefinition", p(str(place)), label=note["label"])
        for place, note in enumerate(case["notes"])
    ]

    def lay_out(definition):
        place = int(definition.plain_text())
        for label in case["notes"][place]["calls"]:
            footnotes.call(label)
        return place

    footnotes = Footnotes(doc(*definitions), lay_out)
    for label in case["calls"]:
        footnotes.call(label)
    assert footnotes.laid_out == dict(enumerate(case["numbered"], 1))
