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


def test_tasks_keep_their_boxes_which_are_none_of_their_words():
    tasks = "- [x] Call\n  - [ ] Write\n\n> 1. [x] Pay\n\n\\[x] Typed\n\n| [x] | b |\n|-|-|\n"
    digested = digest(read_markdown(tasks).tree)
    typed = ["[x]\u00a0Typed", "[x] | b"]
    assert digested.pieces[0].text.split("\n") == ["[x] Call", "[ ] Write", "[x] Pay", *typed]
    assert digested.blocks == [["Call\nWrite", "Pay", *typed]]
