"""Sample files, hostile ones among them, and the requests that keep and list files."""

from io import BytesIO

from PIL import Image

_ALARM = "localStorage.setItem('ran', 'yes'); document.title = 'ran'"
_SCRIPT = f"<script>{_ALARM}</script>"
PAGE = f"<!doctype html><html><body>{_SCRIPT}<svg></svg></body></html>".encode()
DRAWING = (
    f'<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30" onload="{_ALARM}">'
    f'<rect width="60" height="30" fill="teal"/>{_SCRIPT}</svg>'
).encode()
SPREADSHEET = b"PK\x03\x04 the accounts of 2026"


def image(format="PNG", size=(60, 30), mode="RGB", colour="teal", **options):
    Image.new(mode, size, colour).save(file := BytesIO(), format, **options)
    return file.getvalue()


HOSTILE = [
    ("page.html", PAGE, "text/html"),
    ("drawing.svg", DRAWING, "image/svg+xml"),
    ("data.xml", f'<a xmlns="http://www.w3.org/1999/xhtml">{_SCRIPT}</a>'.encode(), "text/xml"),
    ("code.js", _ALARM.encode(), "text/javascript"),
    ("photo.png", PAGE, "image/png"),
    ("scan.pdf", DRAWING, "application/pdf"),
    ("both.html", image("GIF") + PAGE, "text/html"),
    ("starts-as-pdf.html", b"%PDF-1.4\n" + PAGE, "text/html"),
]
"""Each has a name, bytes that would leave a mark if they ran, and a declared type."""


def upload(person, project, name="budget.xlsx", data=SPREADSHEET, declared=None, **query):
    sent = {"file": (name, data, declared)}
    return person.post(f"/api/projects/{project}/files", files=sent, params=query)


def keep(person, project, *file, **query):
    """Returns the id of the new file."""
    reply = upload(person, project, *file, **query)
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def names(person, project=None, **query):
    """Lists the first page of a project's files, or of the person's own."""
    path = f"/api/projects/{project}/files" if project else "/api/files"
    listed = person.get(path, params=query).raise_for_status().json()
    return [file["name"] for file in listed["files"]]


def content(person, file):
    return person.get(f"/api/files/{file}/content")


def add_folder(person, project, name, parent=None):
    made = person.post(f"/api/projects/{project}/folders", json={"name": name, "parent_id": parent})
    return made.raise_for_status().json()["id"]


def add_member(owner, project, person, role="editor"):
    path = f"/api/projects/{project}/shares/{person.email}"
    owner.put(path, json={"role": role}).raise_for_status()
