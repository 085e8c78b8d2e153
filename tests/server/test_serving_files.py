"""A kept file comes back byte for byte, as a download in which nothing can run."""

import random
import socket
from contextlib import closing
from io import BytesIO
from urllib.parse import unquote

import httpx
import pillow_heif
import pytest
from PIL import Image

from coscribe.errors import WrongCall
from coscribe.features.files.names import checked_file_name, uploaded_name
from coscribe.storage.files.contents import PART_BYTES
from coscribe_document.limits import MAX_FILE_BYTES
from tests.kept_files import (
    DRAWING,
    HOSTILE,
    add_member,
    content,
    image,
    keep,
    names,
    upload,
)

ANY = "application/octet-stream"


@pytest.fixture
def project(author):
    return author.project("Council")


def test_a_file_of_any_length_comes_back_whole(author, project):
    for size in (0, 1, PART_BYTES, 2 * PART_BYTES + 1):
        data = random.Random(size).randbytes(size)
        reply = content(author, keep(author, project, "any.bin", data))
        assert (reply.content, reply.headers["content-length"]) == (data, str(size))


def test_a_file_over_the_limit_is_refused_and_not_kept(author, project):
    refused = upload(author, project, "film.mp4", bytes(MAX_FILE_BYTES + 1))
    assert (refused.status_code, refused.json()["detail"]) == (413, "film.mp4 is over 50 MB.")
    assert names(author, project) == []


def test_the_type_comes_from_the_bytes_and_is_never_one_that_runs(author, project):
    served = {}
    for name, data, declared in HOSTILE:
        reply = content(author, keep(author, project, name, data, declared))
        assert reply.content == data
        assert reply.headers["content-disposition"].startswith("attachment;")
        assert reply.headers["content-security-policy"].startswith("sandbox; default-src 'none'")
        assert reply.headers["x-content-type-options"] == "nosniff"
        assert reply.headers["cache-control"] == "no-store"
        served[name] = reply.headers["content-type"]
    harmless = {"both.html": "image/gif", "starts-as-pdf.html": "application/pdf"}
    assert served == dict.fromkeys(served, ANY) | harmless


def test_every_image_has_a_picture_that_browsers_draw_and_nothing_else_has(author, project):
    pillow_heif.from_pillow(Image.new("RGB", (60, 30), "teal")).save(photo := BytesIO())
    for data, stored, shown in [
        (image("JPEG"), "image/jpeg", "JPEG"),
        (image("WEBP"), "image/webp", "WEBP"),
        (image("TIFF"), "image/tiff", "PNG"),
        (photo.getvalue(), "image/heic", "JPEG"),
        (b"\xef\xbb\xbf<?xml version='1.0'?>\r\n" + DRAWING, "image/svg+xml", "PNG"),
    ]:
        file = upload(author, project, "NO SUFFIX", data, "text/plain").json()
        assert (file["media_type"], file["preview"]) == (stored, "image")
        picture = author.get(f"/api/files/{file['id']}/picture")
        with Image.open(BytesIO(picture.content)) as drawn:
            assert (drawn.format, drawn.width / drawn.height) == (shown, 2)
        assert picture.headers["content-type"] == f"image/{shown.lower()}"
        assert content(author, file["id"]).content == data
    page = upload(author, project, *HOSTILE[0]).json()
    assert page["preview"] is None
    assert author.get(f"/api/files/{page['id']}/picture").status_code == 404


def test_a_damaged_image_is_kept_all_the_same(author, project):
    rng = random.Random(1)
    for format in ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "AVIF", "BMP", "ICO"):
        sound = image(format)
        for damaged in (sound[:20], sound[:40] + rng.randbytes(60)):
            file = keep(author, project, "scan", damaged)
            assert author.get(f"/api/files/{file}/picture").status_code < 500
            assert content(author, file).content == damaged


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Re\u0301union 1.PDF", "Réunion 1.PDF"),
        ("../../etc/notes.txt", "notes.txt"),
        ('a"; filename=b.html', 'a"; filename=b.html'),
        ("bill\u202egpj.exe", "bill gpj.exe"),
        ("..", "_"),
        ("é" * 300 + ".ods", "é" * 251 + ".ods"),
    ],
    ids=["decomposed", "path", "quote", "reversed", "dots", "long"],
)
def test_a_name_is_tidied_and_stays_text_in_its_header(author, project, sent, kept):
    file = upload(author, project, sent).json()
    kind, plain, whole = content(author, file["id"]).headers["content-disposition"].split("; ")
    assert (file["name"], kind, plain.count('"')) == (kept, "attachment", 2)
    assert unquote(whole.removeprefix("filename*=UTF-8''")) == kept


def test_any_uploaded_name_becomes_one_that_could_be_typed():
    rng = random.Random(2)
    pieces = [*'aé./\\ \r\n\0"%;\u0301\u202e\u00a0\ud800', "%22", "x" * 120, ".pdf"]
    for _ in range(2000):
        name = uploaded_name("".join(rng.choices(pieces, k=rng.randrange(12))))
        assert checked_file_name(name) == name
    for wrong in ("", "..", "a/b", "a\\b", "a\0", "a\u202eb", "a" * 256):
        with pytest.raises(WrongCall):
            checked_file_name(wrong)


def test_a_download_under_way_is_cut_when_its_reader_is_removed(author, colleague, project):
    add_member(author, project, colleague, "viewer")
    file = keep(author, project, "archive.bin", bytes(20 * PART_BYTES))
    # With so little room on this side, the server cannot have sent it all.
    narrow = httpx.HTTPTransport(socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)])
    reader = httpx.Client(base_url=colleague.base_url, cookies=colleague.cookies, transport=narrow)
    with closing(reader), reader.stream("GET", f"/api/files/{file}/content", timeout=60) as reply:
        assert reply.status_code == 200
        author.delete(f"/api/projects/{project}/shares/{colleague.email}").raise_for_status()
        with pytest.raises(httpx.RemoteProtocolError):
            reply.read()
