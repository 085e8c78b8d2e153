"""Under a cap on memory, input past each limit is refused while someone else types."""

import struct
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from checks.wrapping import under
from coscribe.sync import wire
from coscribe_document.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS
from tests.server_process import Server
from tests.sync_client import SyncClient

CAP_BYTES = 1_000_000_000
"""For the server, and for each of its workers."""
SECONDS = 15
"""Far more than any takes, so that a busy machine does not fail this."""
LAUGHS = "".join(f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(30))
ALIASES = f"l0: &l0 ha\n{LAUGHS}title: *l30"


def bomb(name):
    """A true zip of 3 GB of spaces, made by repeating one compressed megabyte."""
    megabyte, packer, count = b" " * 1_000_000, zlib.compressobj(wbits=-15), 3000
    packed = (packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH)) * count + packer.flush()
    checksum = 0
    for _ in range(count):
        checksum = zlib.crc32(megabyte, checksum)
    with ZipFile(out := BytesIO(), "w") as archive:
        archive.writestr(name, packed)
        entry = archive.getinfo(name)
        entry.compress_type, entry.file_size, entry.CRC = ZIP_DEFLATED, count * 1_000_000, checksum
    return out.getvalue()


def huge_png(side=60_000):
    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(10 * (3 * side + 1))))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def attempts(person):
    """Each with its name and the code of its refusal."""

    def post(path, **body):
        return lambda: person.post(f"/api/{path}", json=body)

    def upload(name, data, path="documents/import"):
        return name, "too_large", lambda: person.post(f"/api/{path}", files={"file": (name, data)})

    page = f"documents/{person.create('Text')}"
    yield upload("oversized.md", bytes(MAX_FILE_BYTES + 100_000))
    yield upload("bomb.zip", bomb("notes.md"))
    yield upload("bomb.docx", bomb("word/document.xml"))
    yield upload("huge.png", huge_png(), f"{page}/assets")
    yield upload("quotes.md", b"> " * 100_000 + b"deep")
    yield upload("quotes.html", b"<blockquote>" * 100_000 + b"deep")

    long = "a" * (MAX_TEXT_CHARACTERS + 1)
    yield upload("long.txt", long.encode())
    for name, text in (("long", long), ("deep", ">" * 100_000)):
        yield f"{name} new", "too_large", post("documents", markdown=text)
        yield f"{name} source", "too_large", post(f"{page}/source", before="Text", after=text)
        change = {"find": "Text", "replace": text}
        yield f"{name} edit", "too_large", post(f"{page}/edits", changes=[change])

    # As text they are harmless, and are kept: nothing that reads them expands one.
    aliased = f"---\n{ALIASES}\n---\n\nText\n"
    page = f"documents/{(document := person.create(aliased))}"
    assert person.markdown(document) == aliased
    yield "aliases new", "bad_front_matter", post("documents", markdown=aliased, template="letter")
    yield "aliases look", "bad_front_matter", post(f"{page}/look", template="letter")
    printed = person.get(f"/api/{page}/export?format=pdf", timeout=SECONDS)
    assert "bad_front_matter" in printed.headers["Coscribe-Warnings"]


def refuse_all(person):
    for name, code, attempt in attempts(person):
        began = time.monotonic()
        reply, seconds = attempt(), time.monotonic() - began
        print(f"{name}: {seconds:.2f} s, {reply.text[:150]}")
        assert (name, reply.json().get("code"), seconds < SECONDS) == (name, code, True)

    document = person.create("Text\n")
    with SyncClient(person, document, tab="one") as paster:
        paster.type("a" * MAX_TEXT_CHARACTERS)
        assert paster.close_code() == wire.CLOSE_REFUSED
    assert person.markdown(document) == "Text\n"


def test_each_is_refused_within_seconds_while_a_colleague_types_and_is_saved(tmp_path):
    with Server(tmp_path, command=under(tmp_path, f"prlimit --data={CAP_BYTES}")) as server:
        author, colleague = server.person("Author"), server.person("Colleague")
        document, longest = colleague.create("Notes\n"), 0
        with SyncClient(colleague, document, tab="one") as typist, ThreadPoolExecutor(1) as thread:
            refusing = thread.submit(refuse_all, author)
            while not refusing.done():
                began = time.monotonic()
                typist.type("x")
                typist.until_saved()
                longest = max(longest, time.monotonic() - began)
                time.sleep(0.05)
            refusing.result()
        print(f"The slowest of {typist.number} keys was saved in {longest:.2f} s.")
        assert longest < SECONDS / 3
        assert colleague.markdown(document) == f"Notes{'x' * typist.number}\n"
