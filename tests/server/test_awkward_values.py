"""Values that JSON and HTTP can carry, but that are hard to store or to count with."""

import json
import socket

from tests.server.test_every_door import PARAGRAPH

AWKWARD = {
    str: ["a\0b", "\ud800", ""],
    int: [-1, 2**63, 10**400, float("nan")],
    float: [1e308, float("inf"), float("nan")],
    list: [[], [None], {}],
    dict: [{}, {"\0": "\0"}, []],
}
DATES = ["9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00+23:59", 10**11, -(10**11)]
HEADING = [{"type": "heading", "attrs": {"level": 1}, "content": PARAGRAPH[0]["content"]}]
SELECTION = {"index": 0, "blocks": PARAGRAPH, "from": 1, "to": 5}


def variants(value):
    """The value, with each of its parts in turn made awkward."""
    yield from AWKWARD.get(type(value), [])
    if isinstance(value, dict):
        for key, inside in value.items():
            yield from (value | {key: each} for each in variants(inside))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in variants(value[0]))


def test_no_part_of_a_body_makes_the_server_fail(server):
    person = server.person("Awkward")
    document = person.create("Text\n\nOn Monday")
    path, edit = f"documents/{document}", person.edit(document, ("On", "By"), propose=True).json()
    look = {
        "set": {"sizes.body": 11.0, "contents.depth": 2},
        "fields": {"date": "2027"},
        "propose": True,
    }
    bodies = {
        "documents": {"title": "A", "template": "report"},
        "projects": {"name": "A", "instructions": "B"},
        "credentials": {"label": "A"},
        "attachments/text": {"text": "A"},
        "templates": {"name": "A", "toml": "", "replace": True},
        "look": {"front_matter": "title: A", "sample": "B", "language": "fr"},
        "markdown/write": {"content": HEADING},
        "markdown/read": {"markdown": "A", "definitions": PARAGRAPH},
        f"{path}/comments": {"text": "A", "mentions": ["B"], "selection": SELECTION},
        f"{path}/suggestions": {"index": 0, "before": PARAGRAPH, "after": HEADING},
        f"{path}/edits": {"changes": [{"find": "Text", "replace": "A"}], "propose": True},
        f"{path}/look": look,
        f"{path}/versions": {"name": "A"},
        f"edits/{edit['id']}/accept": {"only": [0], "tab": "A"},
    }
    sent = [(route, each) for route, body in bodies.items() for each in variants(body)]
    sent += [(f"{path}/links", {"expires_at": each}) for each in DATES]
    failing = [
        (route, body)
        for route, body in sent
        if person.post(f"/api/{route}", content=json.dumps(body)).status_code >= 500
    ]
    assert failing == []
    for route, body in bodies.items():
        assert person.post(f"/api/{route}", json=body).status_code != 422, route
    for listing in ("documents", "projects", f"{path}/shares", f"{path}/suggestions"):
        person.get(f"/api/{listing}").raise_for_status()


def test_marks_inside_an_attribute_are_read_as_strictly_as_the_body(author):
    path = f"/api/documents/{author.create('Text')}/suggestions"
    for marks in ("[" * 100_000, json.dumps([{"type": "link", "attrs": {"href": "\ud800"}}])):
        image = {"type": "image", "attrs": {"src": "a.png", "marks": marks}}
        after = [{"type": "paragraph", "content": [image]}]
        refused = author.post(path, json={"index": 0, "before": PARAGRAPH, "after": after})
        assert refused.status_code == 422
    assert author.get(path).json() == {"edits": []}


def test_a_length_may_have_any_number_of_leading_zeros(server):
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        head = b"POST /api/ticket HTTP/1.1\r\nHost: x\r\nContent-Length: %b2\r\n\r\n"
        link.sendall(head % (b"0" * 5000) + b"{}")
        assert link.recv(100).startswith(b"HTTP/1.1 422")
