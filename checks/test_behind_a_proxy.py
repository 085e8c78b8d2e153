"""The files of `deploy/` under the real proxies. Only names, ports and paths are changed."""

import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from httpx_sse import connect_sse
from websockets.sync.client import connect

from coscribe.access.sessions import MOST_FOR_ONE_ACCOUNT
from tests.server_process import PASSWORD, clean_environment, free_port
from tests.sync_client import SyncClient

DEPLOY = Path(__file__).parent.parent / "deploy"
HERE = "127.0.0.1"


def shipped(name, replacements):
    text = (DEPLOY / name).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


def nginx(folder, port, upstream):
    site = shipped(
        "nginx.conf",
        {
            "listen [::]": "# ",
            "listen 80": f"listen {HERE}:{free_port()}",
            "listen 443": f"listen {HERE}:{port}",
            "/etc/letsencrypt/live/docs.example.org": str(folder),
            "/var/log/nginx": str(folder),
            "127.0.0.1:8000": upstream,
        },
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{each}_temp_path {folder / each};" for each in kinds)
    top = f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}"
    (folder / "config").write_text(f"{top} http {{ access_log off; {paths}\n{site} }}")
    return ["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "config"]


def caddy(folder, port, upstream):
    own = f"{HERE}:{port} {{\nbind {HERE}\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    site = shipped("Caddyfile", {"docs.example.org {": own, "127.0.0.1:8000": upstream})
    (folder / "Caddyfile").write_text(f"{{\nadmin off\nauto_https off\n}}\n{site}")
    return ["caddy", "run", "--config", folder / "Caddyfile"]


@pytest.fixture(params=[nginx, caddy])
def proxy(request, server, tmp_path):
    """Its address, and a TLS context that trusts it alone."""
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    make += f" -addext subjectAltName=IP:{HERE} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    command = request.param(tmp_path, port := free_port(), f"{HERE}:{server.port}")
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with subprocess.Popen(command, env=clean_environment(**homes)) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection((HERE, port)):
                    break
                time.sleep(0.02)
            yield f"{HERE}:{port}", ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            process.kill()


def test_all_that_people_do_passes_through(proxy, author, model):
    address, tls = proxy
    origin, document = f"https://{address}", author.create("Text\n")

    def browser(local_address=HERE):
        transport = httpx.HTTPTransport(verify=tls, local_address=local_address)
        headers = {"Origin": origin}
        return httpx.Client(base_url=origin, transport=transport, headers=headers, timeout=30)

    class Typist(SyncClient):
        def _connect(self, person, document, _):
            headers = {"Cookie": cookie.partition(";")[0], "Origin": origin}
            url = f"wss://{address}/sync/{document}"
            self.socket = connect(url, ssl=tls, additional_headers=headers, proxy=None, legacy=True)

    with browser() as person:
        reply = person.post("/api/session", json={"email": author.email, "password": PASSWORD})
        cookie = reply.headers["Set-Cookie"]
        assert "Secure" in cookie
        assert "max-age" in reply.headers["Strict-Transport-Security"]

        with Typist(person, document) as typist:
            typist.type("!")
            typist.settle()
        assert author.markdown(document) == "Text!\n"

        model.says("It is short. " * 20, wait=(rest := threading.Event()))
        path = f"/api/documents/{document}"
        with connect_sse(person, "POST", f"{path}/chat", json={"message": "Is it long?"}) as source:
            events = (each.event for each in source.iter_sse())
            assert "text" in events  # While the model still holds back its end.
            rest.set()
            assert list(events)[-1] == "done"

        padded = b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;".ljust(20_000_000)
        assert person.post(f"{path}/assets", files={"file": padded}).status_code == 201

    wrong = {"email": f"nobody@{address}", "password": "a guess"}
    with browser("127.0.0.2") as guesser, browser("127.0.0.3") as neighbour:
        for number in range(MOST_FOR_ONE_ACCOUNT + 1):
            claimed = {"X-Forwarded-For": f"127.0.1.{number}"}
            reply = guesser.post("/api/session", json=wrong, headers=claimed)
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "300")
        assert neighbour.post("/api/session", json=wrong).status_code == 401
