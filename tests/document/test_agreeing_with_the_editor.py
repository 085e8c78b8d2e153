"""The server names headings, compares words and merges as the editor does."""

import json

from coscribe_document.diff import hunks, words
from coscribe_document.editing.field_merge import rebased_front_matter
from coscribe_document.editing.merge import merge
from coscribe_document.front_matter import read_fields
from coscribe_document.slugs import slugs
from tests.builders import n, p
from tests.fixtures import for_each_case


@for_each_case("heading_slugs")
def test_a_heading_has_the_slug_that_the_editor_links_to(case):
    assert list(slugs(case["headings"])) == case["slugs"]


@for_each_case("word_diffs")
def test_the_same_words_count_as_changed(case):
    old = words(case["old"])
    new = words(case["new"])
    changes = [
        ["".join(old[hunk.start : hunk.stop]), "".join(new[hunk.new_start : hunk.new_stop])]
        for hunk in hunks(old, new)
    ]
    assert changes == case["changes"]


@for_each_case("field_merges")
def test_two_changes_of_a_field_merge_to_the_same_text(case):
    def titled(side):
        return (n("frontMatter", f"title: {json.dumps(case[side], ensure_ascii=False)}"),)

    before, after = rebased_front_matter(titled("base"), titled("ours"), titled("theirs"))
    merged = merge(before, after, titled("theirs"))
    assert read_fields(merged) == {"title": case["merged"]}


@for_each_case("paragraph_merges")
def test_two_changes_of_paragraphs_merge_to_the_same_text(case):
    def paragraphs(side):
        return tuple(map(p, case[side]))

    merged = merge(paragraphs("base"), paragraphs("ours"), paragraphs("theirs"))
    assert merged == paragraphs("merged")
