"""A real embedding model on this machine: a small English one, in the default's format."""

import time

import pytest
from huggingface_hub import snapshot_download

from tests.server_process import Server

TEXTS = {
    "heating broken": "The boiler has failed, and the classrooms are cold.",
    "school meal price": "Lunch in the canteen will cost five euros.",
    "road closure": "Traffic is diverted while the bridge is repaired.",
}


@pytest.mark.timeout(600)
def test_a_document_is_found_by_words_that_it_does_not_hold(tmp_path):
    files = ["onnx/model.onnx", "tokenizer.json"]
    folder = snapshot_download("Xenova/all-MiniLM-L6-v2", allow_patterns=files)
    with Server(tmp_path, {"COSCRIBE_EMBEDDING_MODEL": folder}) as server:
        admin = server.person("Admin", admin=True)
        ids = {question: admin.create(text) for question, text in TEXTS.items()}
        while (state := admin.get("/api/admin/meaning").json())["waiting"]:
            assert state["error"] is None
            time.sleep(0.2)
        for question, document in ids.items():
            assert [each["id"] for each in admin.search(question)] == [document], question
        assert admin.search("quantum physics") == []
