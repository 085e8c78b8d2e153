"""An explanation says the same thing twice: in English, and as data."""

import json
import pickle
from pathlib import Path

import pytest

from coscribe_document.causes import Explanation, explain, quotation
from coscribe_document.errors import MislabelledFile, TooLarge
from coscribe_document.readers import read_file


class Busy(TooLarge):
    def __init__(self, wait):
        super().__init__("busy", "Wait {seconds} s.", seconds=wait)
        self.wait = wait


def test_a_number_is_formatted_in_english_and_stays_a_number():
    said = explain("too_long", "{name} is over {most:,} characters.", name="a.md", most=20000)
    assert said.text == "a.md is over 20,000 characters."
    assert said.cause == {"key": "too_long", "parameters": {"name": "a.md", "most": 20000}}


def test_a_users_text_is_never_read_as_a_template():
    said = explain("absent", "No {name}.", name="{name.__class__} {0}")
    assert said.text == "No {name.__class__} {0}."


def test_a_text_that_the_english_cuts_is_cut_in_the_parameters():
    said = explain("absent", "No {name!r:.5}.", name="abcdefgh" * 1000)
    assert said.text == "No 'abcd."
    assert said.cause["parameters"] == {"name": "abcde"}


def test_a_list_keeps_its_items_and_their_causes():
    places = [quotation("A"), quotation("B"), Explanation("elsewhere", None)]
    said = explain("which", "{places:or}?", places=places)
    assert said.text == '"A", "B" or elsewhere?'
    assert said.cause["parameters"]["places"] == [places[0].cause, places[1].cause, "elsewhere"]


def test_parameters_are_what_json_can_hold():
    said = explain("odd", "{a!r} {b} {c}", a="\ud800", b=float("inf"), c=Path("folder"))
    written = json.dumps(said.cause["parameters"], allow_nan=False, ensure_ascii=False).encode()
    assert json.loads(written) == {"a": "\ufffd", "b": "inf", "c": "folder"}


@pytest.mark.parametrize(
    "error", [TooLarge("big", "Over {most}.", most=3), TooLarge.untranslated("{}"), Busy(7)]
)
def test_an_error_crosses_to_another_process_whole(error):
    arrived = pickle.loads(pickle.dumps(error))
    assert (type(arrived), str(arrived), vars(arrived)) == (type(error), str(error), vars(error))


def test_a_mislabelled_file_gives_what_it_is_and_the_way_out():
    with pytest.raises(MislabelledFile) as refusal:
        read_file("Bail.docx", b"%PDF-1.7")
    assert refusal.value.cause["parameters"] == {
        "name": "Bail.docx",
        "kind": {"key": "kind_pdf", "parameters": {}},
        "way_out": {"key": "rename_file", "parameters": {"suffix": ".pdf"}},
    }
