import random
import re

import pytest

from checks.shared_material import CORPUS

WORD = re.compile(r"(?<=[a-z] )[a-z]{5,}(?= [a-z])|(?<=，)[\u4e00-\u9fff]{4,}(?=。)")


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*.md")), ids=lambda path: path.stem)
def test_a_stored_file_exports_as_it_came_and_an_edit_changes_one_word_alone(path, author):
    data = path.read_bytes()
    document = author.post("/api/documents/import", files={"file": (path.name, data)}).json()["id"]
    assert author.export(document) == data

    source = data.decode()
    unwrapped = re.sub(r"[\s>]+", " ", source)
    # Words in brackets may name a reference, which another word would break.
    words = [
        word
        for word in WORD.finditer(source)
        if unwrapped.count(source[word.start() - 2 : word.end() + 2]) == 1
        and "[" not in source[source.rfind("\n", 0, word.start()) : word.start()]
    ]
    assert words
    for word in random.Random(path.name).sample(words, min(len(words), 2)):
        quote = source[word.start() - 2 : word.end() + 2]
        edit = author.edit(document, (quote, quote.replace(word[0], "changé"))).raise_for_status()
        assert author.markdown(document) == f"{source[: word.start()]}changé{source[word.end() :]}"
        author.post(f"/api/edits/{edit.json()['id']}/undo").raise_for_status()
    assert author.export(document) == data
