from coscribe_document.digest import digest
from coscribe_document.markdown import read_markdown

LETTER = """---
author: Mairie
lang: fr
coscribe:
  template: letter
  fields:
    letter:
      subject: Cantine
---

Madame,
"""


def test_front_matter_gives_its_printed_values_alone():
    (piece,) = digest(read_markdown(LETTER).tree).pieces
    assert piece.text == "Mairie\nCantine\nMadame,"
