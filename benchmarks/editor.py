"""Time the editor against a bare TipTap and Yjs page, on one server and in one browser.

    python benchmarks/editor.py FILE [--rounds N]

FILE is a long Markdown document, with its images beside it. Build the editor first.
The two pages take turns. Exits with 1 if a target is missed.
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, Response, sync_playwright
from sync_servers import Coscribe

ROOT = Path(__file__).parents[1]
PAGES = {"Coscribe": "/d/{}", "bare": "/assets/bare/index.html?id={}"}
WORST_RATIO, MOST_SCRIPT_BYTES = 1.2, 400_000
BURST, KEY_PAUSE_MS = "the council met again today and voted on ", 60
# A full Chromium draws these for each window, while the page is loading.
QUIET = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"

Times = dict[str, list[float]]


class Site(Coscribe):
    """A copy of the server that also has the bare page, so that no build ever ships it."""

    def __init__(self) -> None:
        super().__init__(ROOT)
        package = shutil.copytree(ROOT / "server/coscribe", self.folder / "site/coscribe")
        build = ["npx", "vite", "build", "bare", "--base", "./", "--logLevel", "error"]
        out = package / "http/static/assets/bare"
        subprocess.run([*build, "--outDir", out], cwd=ROOT / "editor", check=True)
        paths = [str(package.parent), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))

    def add(self, file: Path, count: int) -> list[str]:
        """Copies of the file, with its images."""
        markdown = file.read_text("utf-8")
        [album] = self.documents(1)
        sources = []
        for image in sorted({*file.parent.glob("*.png"), *file.parent.glob("*.jp*g")}):
            upload = {"file": image.read_bytes()}
            reply = self.api.post(f"/api/documents/{album}/assets", files=upload)
            sources.append(reply.raise_for_status().json()["src"])
            markdown = markdown.replace(f"]({image.name})", f"]({sources[-1]})")
        documents = self.documents(count, markdown)
        for each in documents if sources else []:
            copy = {"document_id": album, "sources": sources}
            self.api.post(f"/api/documents/{each}/assets/copy", json=copy).raise_for_status()
        return documents

    def window(self, browser: Browser) -> Page:
        """Signed in, with nothing in its caches."""
        context = browser.new_context(
            base_url=str(self.api.base_url),
            viewport={"width": 1440, "height": 900},
            service_workers="block",  # It would install itself in the middle of another timing.
        )
        account = {"email": "load@example.org", "password": "a long password"}
        context.request.post("/api/session", data=account, fail_on_status_code=True)
        context.add_init_script(path=Path(__file__).with_name("editor_probe.js"))
        page = context.new_page()
        page.goto("/api/health")
        return page


def opened(page: Page, path: str) -> float:
    page.goto(path, wait_until="commit")
    return float(page.evaluate("window.editable"))


def time_opening(site: Site, browser: Browser, document: str, rounds: int) -> tuple[Times, Times]:
    """On a first visit, and with the scripts cached. The browser never has the document."""
    first: Times = defaultdict(list)
    second: Times = defaultdict(list)
    later: Times = defaultdict(list)
    for turn in range(rounds):
        for name in sorted(PAGES, reverse=turn % 2 == 1):
            page = site.window(browser)
            # The second visit is the one in which the browser caches the compiled scripts.
            for times in (first, second, later):
                times[name].append(opened(page, PAGES[name].format(document)))
                page.wait_for_timeout(300)
                page.goto("/api/health")
                stored = {"origin": f"http://127.0.0.1:{site.port}", "storageTypes": "indexeddb"}
                page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
            page.context.close()
    return first, later


def time_typing(site: Site, browser: Browser, documents: list[str], rounds: int) -> Times:
    pages = {name: site.window(browser) for name in PAGES}
    for (name, page), document in zip(pages.items(), documents, strict=True):
        opened(page, PAGES[name].format(document))
    for turn in range(rounds):
        for page in pages.values():
            page.evaluate("part => goTo(part)", (turn + 0.5) / rounds)
            page.wait_for_timeout(500)
            for key in BURST:
                page.keyboard.press(key)
                page.wait_for_timeout(KEY_PAUSE_MS)
    return {name: page.evaluate("painted.then(() => keystrokes)") for name, page in pages.items()}


def script_bytes(site: Site, browser: Browser, document: str) -> int:
    """All that the page fetches until it can be typed in."""
    page = site.window(browser)
    replies: list[Response] = []
    page.on("response", lambda reply: replies.append(reply))
    opened(page, PAGES["Coscribe"].format(document))
    paths = {reply.url for reply in replies if reply.url.endswith(".js")}
    page.context.close()
    return sum(len(gzip.compress(site.api.get(path).content)) for path in paths)


def compare(what: str, figures: dict[str, float]) -> bool:
    ours, bare = figures["Coscribe"], figures["bare"]
    print(f"{what}: {ours:.1f} ms against {bare:.1f} ms, {ours / bare:.2f} times")
    return ours / bare <= WORST_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the editor against a bare page.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("COSCRIBE_CHROMIUM") or installed
    with Site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[QUIET])
        documents = site.add(given.file, len(PAGES))
        # This also has the server load the document and compress the scripts.
        size = script_bytes(site, browser, documents[0])
        first, later = time_opening(site, browser, documents[0], given.rounds)
        keys = time_typing(site, browser, documents, given.rounds)
    p95 = {name: quantiles(times, n=20)[-1] for name, times in keys.items()}
    met = [
        compare("Keystroke to paint, p95", p95),
        compare("Time to editable, first visit", {k: median(v) for k, v in first.items()}),
        compare("Time to editable, scripts cached", {k: median(v) for k, v in later.items()}),
        size < MOST_SCRIPT_BYTES,
    ]
    print(f"First load: {size / 1000:.0f} kB of compressed JavaScript")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
