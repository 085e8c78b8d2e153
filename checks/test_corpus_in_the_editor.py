import pytest

from checks.shared_material import CORPUS
from coscribe_document.readers import read_file
from coscribe_document.tree_json import from_json

FILES = sorted(CORPUS.glob("*.md"))


def test_the_corpus_is_there():
    assert len(FILES) == 40


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_real_file_opens_whole_and_exports_as_it_came(path, author, window_of):
    data = path.read_bytes()
    imported = author.post("/api/documents/import", files={"file": (path.name, data)})
    window = window_of(author, imported.raise_for_status().json()["id"])
    assert from_json(window.tree()) == read_file(path.name, data).tree
    assert window.alert.count() == 0
    assert window.markdown().encode() == data
