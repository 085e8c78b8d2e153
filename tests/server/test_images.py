import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import httpx2
import pillow_heif
import pytest
from PIL import Image

from coscribe.features.images.fetching import Fetcher, FetchFailed, NotPublic
from coscribe_document.errors import TooLarge
from tests.exporters.documents import picture
from tests.server_process import Server

PUBLIC = "93.184.215.14"


def stored(person, document, src):
    return person.get(f"/api/documents/{document}/assets", params={"src": src})


def upload(person, document, data):
    return person.post(f"/api/documents/{document}/assets", files={"file": data})


@pytest.fixture
def site():
    """A web site of our own on loopback, which notes what it is asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(picture())

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}", asked
        mock.shutdown()


def mocked(addresses, answer):
    """A fetcher whose names and network are both stand-ins, so it opens no socket."""

    async def resolve(host):
        return addresses[host]

    return Fetcher(resolve=resolve, transport=httpx2.MockTransport(answer))


def body(*chunks):
    async def stream():
        for chunk in chunks:
            yield chunk

    return httpx2.Response(200, content=stream())


def test_a_phones_photo_is_upright_reduced_and_without_its_metadata(author):
    exif, heic = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x010F] = 6, "Phone maker"
    pillow_heif.from_pillow(Image.new("RGB", (1700, 100), "teal")).save(heic, exif=exif.tobytes())
    document = author.create()
    data = stored(author, document, upload(author, document, heic.getvalue()).json()["src"]).content
    assert (Image.open(BytesIO(data)).format, Image.open(BytesIO(data)).size) == (
        "JPEG",
        (94, 1600),
    )
    assert b"Phone maker" not in data


def test_an_svg_is_kept_as_a_picture(author):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>1</script></svg>'
    document = author.create()
    assert (
        stored(author, document, upload(author, document, svg).json()["src"]).content[1:4] == b"PNG"
    )


def test_images_are_copied_and_listed_under_their_documents_rights(author, colleague):
    origin, target = author.create(), colleague.create()
    src = upload(author, origin, picture(31, 17)).json()["src"]
    author.post(f"/api/documents/{origin}/edits", json={"changes": [{"append": f"![]({src})"}]})
    asked = {"document_id": origin, "sources": [src, "absent.png"]}
    assert colleague.post(f"/api/documents/{target}/assets/copy", json=asked).status_code == 404
    assert src not in colleague.get("/api/images").text
    author.share(origin, colleague, "viewer")
    copied = colleague.post(f"/api/documents/{target}/assets/copy", json=asked).json()
    assert copied == {"sources": {src: src}}
    assert colleague.get("/api/images").text.count(src) == 1
    author.delete(f"/api/documents/{origin}/shares/{colleague.email}")
    assert stored(colleague, target, src).status_code == 200


def test_the_server_fetches_from_its_own_network_only_the_hosts_that_are_listed(
    author, site, tmp_path
):
    origin, asked = site
    given = {"url": f"{origin}/plan.png"}
    refusal = author.post(f"/api/documents/{author.create()}/assets/fetch", json=given)
    assert (refusal.json()["code"], asked) == ("not_public", [])
    with Server(tmp_path, {"COSCRIBE_IMAGE_HOSTS": "127.0.0.1"}) as server:
        person = server.person("Author")
        document = person.create(f"![Plan]({given['url']})\n")
        person.post(f"/api/documents/{document}/assets/fetch", json=given).raise_for_status()
        assert b"data:image/png" in person.export(document, "html")
    assert asked == ["/plan.png"]


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "169.254.0.9",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fd00::1",
        "::ffff:10.1.2.3",
        "64:ff9b::a01:203",
        "2002:a01:203::",
    ],
)
async def test_a_redirect_to_a_name_with_any_private_address_is_not_followed(address):
    reached = []

    def answer(request):
        reached.append((request.url.host, request.headers["host"]))
        return httpx2.Response(302, headers={"Location": "//inner.example/a.png"})

    fetcher = mocked({"site.example": [PUBLIC], "inner.example": [PUBLIC, address]}, answer)
    with pytest.raises(NotPublic):
        await fetcher.get("https://site.example/a.png")
    assert reached == [(PUBLIC, "site.example")]


@pytest.mark.parametrize(
    ("url", "answer", "error"),
    [
        ("file:///a.png", None, NotPublic),
        ("http://site.example", lambda _: httpx2.Response(404), FetchFailed),
        (
            "http://site.example",
            lambda _: httpx2.Response(302, headers={"Location": "/"}),
            FetchFailed,
        ),
        ("http://site.example", lambda _: body(*[bytes(1_000_000)] * 51), TooLarge),
    ],
)
async def test_a_fetch_that_cannot_end_well_is_refused(url, answer, error):
    with pytest.raises(error):
        await mocked({"site.example": [PUBLIC]}, answer).get(url)
