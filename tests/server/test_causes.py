"""Each way by which an error or a notice reaches the page carries its cause."""

import json
import time
from urllib.parse import unquote

import pytest

from tests.server_process import Server, free_port
from tests.stores import query


def cause(key, **parameters):
    return {"key": key, "parameters": parameters}


def warnings_of(response):
    return json.loads(unquote(response.headers["Coscribe-Warnings"]))


def imported(person, name, data):
    return person.post("/api/documents/import", files={"file": (name, data)}).json()


def test_a_refusal_has_its_cause_beside_its_sentence(author, colleague):
    document = author.create()
    author.share(document, colleague, "viewer")
    refusal = colleague.delete(f"/api/documents/{document}").json()
    assert refusal["detail"] == "This needs the owner role, and yours is viewer."
    assert refusal["cause"] == cause(
        "role_too_low", needed=cause("role_owner"), found=cause("role_viewer")
    )


def test_a_value_that_a_form_can_get_wrong_has_a_cause(author):
    refusal = author.post("/api/documents", json={"template": "x" * 201}).json()
    reason = cause("value_too_long", most=200)
    assert refusal["cause"] == cause("bad_value", field="template", reason=reason)


def test_what_only_a_program_can_ask_has_none(author):
    refusal = author.get(f"/api/documents/{author.create()}/export?format=rtf").json()
    assert (refusal["code"], refusal["cause"]) == ("invalid_request", None)


def test_a_failed_import_keeps_the_cause_that_its_worker_gave(server):
    person = server.person("Old formats")
    refusal = imported(person, "Bail.doc", b"\xd0\xcf\x11\xe0")
    assert refusal["cause"]["key"] == "file_of_other_word_processor"
    assert refusal["cause"]["parameters"]["name"] == "Bail.doc"
    (listed,) = person.get("/api/failed-imports").json()["failures"]
    assert listed["cause"] == refusal["cause"]


def test_an_import_keeps_the_causes_of_its_notices(author):
    made = imported(author, "Plan.md", b"![](gone.png)")
    assert [warning["cause"] for warning in made["warnings"]] == [
        cause("image_not_kept", src="gone.png")
    ]
    original = author.get(f"/api/documents/{made['id']}/import").json()["original"]
    assert original["warnings"] == made["warnings"]


def test_the_export_of_a_project_names_the_document_of_each_warning(author):
    project = author.project("With a gap")
    author.create("# Plan\n\n![](gone.png)\n", project_id=project)
    (warning,) = warnings_of(author.get(f"/api/projects/{project}/export?format=html"))
    reason = cause("image_not_printed", src="gone.png", reason=cause("picture_not_available"))
    assert warning["cause"] == cause("in_document", name="Plan", reason=reason)


def test_the_header_of_warnings_stays_small_and_counts_what_it_leaves_out(author):
    document = author.create("".join(f"![](été-{number}.png)\n\n" for number in range(60)))
    response = author.get(f"/api/documents/{document}/export?format=html")
    *shown, last = warnings_of(response)
    assert len(response.headers["Coscribe-Warnings"]) < 3200
    assert len(shown) >= 10
    assert last["cause"] == cause("more", count=60 - len(shown))


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("margins.top", "2", cause("value_too_small", least=10)),
        ("letter.window", "top", cause("value_not_among", choices=["left", "right"])),
        ("colors.text", "sombre", cause("value_not_color")),
        ("cover.show", "parfois", cause("value_not_boolean")),
    ],
)
def test_a_templates_fault_says_what_the_parameter_takes(author, name, value, reason):
    document = author.create(f"---\ncoscribe:\n  overrides: {{{name}: {value}}}\n---\n\nText\n")
    applied = author.get(f"/api/documents/{document}/look").json()
    assert applied["fault_cause"] == cause("bad_parameter", name=name, value=value, reason=reason)


def test_a_failed_turn_has_its_cause_in_the_event_and_in_the_thread(author, model):
    document = author.create("Text")
    model.fails(404, "No such model")
    error = dict(author.chat(document, "Hello"))["error"]
    assert error["cause"] == cause("model_refused", status=404, reason="No such model")
    assert author.thread(document)[-1]["error"] == error


def test_health_gives_the_cause_of_a_models_failure_unless_it_may_quote_someone(own_server, model):
    admin = own_server.person("Admin", admin=True)

    def diagnosed(status):
        model.fails(status, "A private sentence")
        admin.chat(admin.create("Text"), "Hello")
        checks = admin.get("/api/admin/health").json()["checks"]
        return next(check for check in checks if check["code"] == "model_failing")

    assert diagnosed(401)["cause"] == cause("key_refused")
    assert "private" not in json.dumps(diagnosed(400))


def test_a_failure_of_semantic_search_has_its_cause(tmp_path):
    settings = {"COSCRIBE_MODEL_URL": f"http://127.0.0.1:{free_port()}/v1", "COSCRIBE_MODEL": "any"}
    with Server(tmp_path, settings) as server:
        admin = server.person("Admin", admin=True)
        admin.create("Text")
        admin.search("text")
        shown = admin.put("/api/admin/meaning", json={"model": "vectors"}).json()
        while not shown["error"]:
            time.sleep(0.1)
            shown = admin.get("/api/admin/meaning").json()
    assert shown["error_cause"]["key"] == "model_unreachable"


def test_a_mail_that_is_not_sent_has_its_cause(tmp_path):
    settings = {
        "COSCRIBE_SMTP_URL": f"smtp://127.0.0.1:{free_port()}",
        "COSCRIBE_MAIL_FROM": "coscribe@example.org",
        "COSCRIBE_URL": "http://127.0.0.1",
    }
    with Server(tmp_path, settings) as server:
        admin = server.person("Admin", admin=True)
        invited = admin.post("/api/invitations", json={"email": "new@example.org"}).json()
    assert invited["mail_cause"]["key"] == "mail_server_unreachable"
    assert invited["mail_cause"]["parameters"]["reason"] in invited["mail_error"]


def test_what_was_stored_without_a_cause_still_opens(own_server, model):
    person = own_server.person("Earlier")
    document = imported(person, "Plan.md", b"Text")["id"]
    imported(person, "Bail.doc", b"Old")
    model.fails(401)
    person.chat(document, "Hello")
    notice = {"code": "left_out_comments", "message": "Comments were left out (2)."}
    error = {"code": "model_cut", "detail": "The reply was cut short."}
    query(own_server.data, "UPDATE original SET notices = :old", old=json.dumps([notice]))
    query(own_server.data, "UPDATE message SET error = :old", old=json.dumps(error))
    query(own_server.data, "UPDATE failed_import SET cause = NULL")

    original = person.get(f"/api/documents/{document}/import").json()["original"]
    assert original["warnings"] == [notice | {"cause": None}]
    assert person.thread(document)[-1]["error"] == error | {"cause": None}
    (failure,) = person.get("/api/failed-imports").json()["failures"]
    assert failure["cause"] is None
    assert "save it as DOCX or ODT" in failure["detail"]
