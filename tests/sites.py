"""Publishing a project in a test, and reading its site as someone with no account."""

import json
import secrets
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import httpx
from lxml import html


class Site:
    """A new project of the owner's, whose site has an address of its own."""

    def __init__(self, owner, name="Club"):
        self.owner = owner
        self.project = owner.project(name)
        self.address = f"club-{secrets.token_hex(4)}"
        self.api = f"/api/projects/{self.project}/site"
        self.path = f"/s/{self.address}/"

    def write(self, markdown, **fields):
        return self.owner.create(markdown, project_id=self.project, **fields)

    def put(self, *pages, by=None, **choices):
        body = {"address": self.address, "title": "Club", "pages": pages, "published": True}
        return (by or self.owner).put(self.api, json=body | choices)

    def publish(self, *pages, **choices):
        return self.put(*pages, **choices).raise_for_status().json()

    def show_image(self, document, data):
        """Puts the image in the place of the word IMAGE, and returns its `src`."""
        added = self.owner.post(f"/api/documents/{document}/assets", files={"file": data})
        src = added.raise_for_status().json()["src"]
        self.owner.edit(document, ("IMAGE", f"![Plan]({src})")).raise_for_status()
        return src

    def visit(self, name="", **options):
        with closing(httpx.Client(base_url=self.owner.base_url, timeout=120)) as visitor:
            return visitor.get(self.path + name, **options)

    def page(self, name=""):
        return html.fromstring(self.visit(name).raise_for_status().text)

    def menu(self):
        links = self.page().xpath("//nav[@class='site-pages']//a")
        return [(link.text, link.get("href")) for link in links]

    def index(self):
        script = self.visit("search-index.js").raise_for_status().text
        return json.loads(script.partition("=")[2])

    def files(self):
        reply = self.owner.get(f"{self.api}/export").raise_for_status()
        with ZipFile(BytesIO(reply.content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
