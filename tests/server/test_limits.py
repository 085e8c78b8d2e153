"""Rates, and the length of a text. `checks/test_hostile_input.py` has the files."""

import httpx
import pytest

from coscribe.access import rates
from coscribe.access.admission import MOST_SIGN_UPS, Admission
from coscribe.access.attempts import TooManyAttempts
from coscribe.documents import drafts
from coscribe.errors import WrongCall
from coscribe.sync import live_doc, wire
from coscribe.sync.member import MOST_MESSAGES
from coscribe.sync.update_scan import scan
from coscribe.wiring import open_services
from coscribe_document.editing.page import Page
from coscribe_document.editing.text_changes import Replace
from coscribe_document.errors import TooLarge
from coscribe_document.markdown import MarkdownView, read_markdown
from tests.stores import using_store
from tests.sync_client import SyncClient


def test_a_rate_allows_a_burst_then_a_steady_flow_to_each_person(monkeypatch):
    clock = [0]
    monkeypatch.setattr(rates.time, "monotonic", lambda: clock[0])
    rate = rates.Rate("things", 3, 30)
    assert [rate.take("one") for _ in range(5)] == [0, 0, 0, 10, 10]
    assert rate.take("two") == 0
    clock[0] = 10
    assert [rate.take("one") for _ in range(2)] == [0, 10]
    clock[0] = 1000
    assert [rate.take("one") for _ in range(4)] == [0, 0, 0, 10]


def test_past_a_rate_one_is_told_when_to_come_back_and_all_else_goes_on(server, author):
    hasty = server.person("Hasty")
    path = f"/api/documents/{(document := hasty.create('Text'))}/chat"
    with httpx.Client(base_url=server.url, cookies=hasty.cookies) as script:
        replies = (script.post(path, json={}) for _ in range(400))
        count, refused = next(each for each in enumerate(replies) if each[1].status_code != 422)
    assert count >= 300
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert refused.json()["detail"].startswith("Too many chat messages.")
    assert hasty.markdown(document) == "Text"
    assert author.post(path, json={}).status_code == 422


async def test_a_whole_office_can_sign_up_from_one_address(tmp_path, monkeypatch):
    using_store(tmp_path, monkeypatch)
    monkeypatch.setenv("COSCRIBE_SIGN_UP", "open")
    async with open_services(tmp_path) as services:
        for refusal in [WrongCall] * MOST_SIGN_UPS + [TooManyAttempts]:
            with pytest.raises(refusal):
                await services[Admission].sign_up("mistyped", "", "", client="the office")


def test_a_flood_of_messages_ends_its_socket_and_keeps_what_was_typed(author):
    document = author.create("Text\n")
    with SyncClient(author, document, tab="one") as client:
        client.type("!")
        query = b"\x82\x81\0\0\0\0" + wire.encode(wire.QUERY_AWARENESS)
        client.socket.socket.sendall(query * 2 * MOST_MESSAGES)
        assert client.close_code() == wire.CLOSE_TRY_LATER
    assert author.markdown(document) == "Text!\n"


def test_typing_stops_soon_after_the_limit_and_the_text_can_still_be_shortened(author, monkeypatch):
    monkeypatch.setattr(live_doc, "MAX_TEXT_CHARACTERS", 1000)
    monkeypatch.setattr(live_doc, "_LEAST_BYTES_BETWEEN_COUNTS", 200)
    with SyncClient(author, author.create("é" * 900)) as client:
        log = [client.doc.get_update()]
    room = live_doc.LiveDoc(log)

    def receive(action):
        log.append(room.receive(update := client.change(action), scan(update)))

    with pytest.raises(live_doc.Tainted, match="over 1,000 characters"):  # noqa: PT012
        for _ in range(200):
            receive(lambda: client.text().insert(0, "é"))
    assert 100 < len(log) < 130
    log.append(client.doc.get_update())
    room = live_doc.LiveDoc(log)
    receive(lambda: (client.text().__delitem__(slice(0, 4)), client.text().insert(0, "a")))
    with pytest.raises(live_doc.Tainted):
        receive(lambda: client.text().insert(0, "a"))


def test_an_edit_may_not_lengthen_a_text_past_the_limit_but_may_shorten_or_retouch_it(monkeypatch):
    page = Page(read_markdown("**Twelve** sheep\n\nNine pigs\n").tree, MarkdownView(None))

    def edit(limit, replacement):
        monkeypatch.setattr(drafts, "MAX_TEXT_CHARACTERS", limit)
        return drafts.checked_changes(page, drafts.replacing([Replace("pigs", replacement)]))

    assert edit(217, "a" * 200)
    assert edit(10, "ox")
    assert edit(10, "goats")
    with pytest.raises(TooLarge):
        edit(216, "a" * 200)
