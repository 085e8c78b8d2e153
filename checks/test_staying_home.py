"""A default server contacts nothing. strace also sees what libuv and other native code do."""

import re

import pytest

from checks.wrapping import under
from tests.provider_stand_ins import KEY, Anthropic, Ollama, OpenAI
from tests.rich_store import got, sent
from tests.server_process import Server
from tests.sync_client import SyncClient

CALLS = "trace=connect,sendto,sendmsg,sendmmsg"
RICH = """# Report

![Logo]({site}/logo.png) [A link]({site}/page) <img src="{site}/raw.png"> and $x^2$.

```mermaid
graph LR; A --> B
```
"""


@pytest.fixture
def traced(tmp_path):
    return under(tmp_path, f"strace -D -f -qq --seccomp-bpf -s 0 -e {CALLS} -o {tmp_path}/trace")


def contacted(folder):
    """A look-up of a name shows as port 53, or as the socket of a resolver."""
    return set(re.findall(r'port=htons\((\d+)\)|sun_path="(.*?)"', (folder / "trace").read_text()))


def test_a_server_with_a_provider_contacts_that_one_alone(tmp_path, traced):
    expected = set()
    with Server(tmp_path, command=traced) as server:
        admin = server.person("Admin", admin=True)
        for stand_in in (OpenAI, Anthropic, Ollama):
            with stand_in() as provider:
                choice = {"kind": provider.kind, "url": provider.url, "model": provider.name}
                sent(admin, "PUT", "admin/provider", {"provider": choice, "key": KEY})
                assert admin.post("/api/admin/provider/test").json()["uses_result"]
            expected.add((provider.origin.rpartition(":")[2], ""))
            assert contacted(tmp_path) == expected


def test_a_default_server_and_its_workers_open_no_connection(tmp_path, traced, model):
    with Server(tmp_path, command=traced) as server:
        author, colleague = server.person("Author", admin=True), server.person("Colleague")
        assert author.get("/").is_success
        sent(author, "POST", "welcome", {"language": "fr"})
        sent(author, "POST", "invitations", {"email": "newcomer@example.org"})
        document = author.create(RICH.format(site=model.origin), template="report")
        author.share(document, colleague)
        with SyncClient(colleague, document, tab="one") as typist:
            typist.type(" on heating", block=1)
            typist.until_saved()
        sent(colleague, "POST", f"documents/{document}/comments", {"text": "Done."})
        sent(author, "POST", f"documents/{document}/versions", {"name": "First"})
        files = {each: author.export(document, each) for each in ("pdf", "docx", "odt", "html")}
        for format, data in files.items():
            sent(author, "POST", "documents/import", files={"file": (f"report.{format}", data)})
        assert author.search("heating")
        asked = author.post(f"/api/documents/{document}/chat", json={"message": "Hello"})
        assert "model_absent" in asked.text
        for path in ("model", "admin/provider", "admin/usage", "health"):
            got(author, path)
        assert author.get("/api/account/export").is_success
        assert contacted(tmp_path) == set()

        model.says("Hello.")
        chosen = {"provider": {"kind": "compatible", "url": model.url, "model": "scripted"}}
        author.post("/api/admin/provider/test", json=chosen)
        assert contacted(tmp_path) == {(model.origin.rpartition(":")[2], "")}
