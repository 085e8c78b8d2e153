"""A proxy on loopback between the browser and a server, which a test can cut or make difficult."""

import socket
import threading
import time
from contextlib import suppress

import httpx

_FORBIDDEN = b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Network:
    """`sockets` is "passed", "refused" or "held". Browsers go to `url`.

    `swap` is some bytes of the replies, and as many to put in their place.
    """

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._connections = set()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.is_up, self.sockets = True, "passed"
        self.swap = (b"", b"")
        self.last_traffic = 0
        """When bytes last went through, by the monotonic clock."""
        self._flows = {"sockets": threading.Event(), "requests": threading.Event()}
        self.release()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_up = False
        for connection in list(self._connections):
            _end(connection)

    def mend(self):
        self.is_up = True

    def hold(self):
        """Delay all that travels, in both directions, until `release`."""
        for flow in self._flows.values():
            flow.clear()

    def hold_sockets(self):
        self._flows["sockets"].clear()

    def release(self):
        for flow in self._flows.values():
            flow.set()

    def close(self):
        self.release()
        self.cut()
        _end(self._listener)

    def sign_in(self, window, person):
        """With a session of its own, so that the person's outlives it."""
        credentials = {"email": person.email, "password": person.password}
        cookies = httpx.post(f"{self.url}/api/session", json=credentials).raise_for_status().cookies
        window.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.url} for name, value in cookies.items()]
        )
        return window

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        self._connections.add(client)
        with suppress(OSError):
            first = client.recv(65536) if self.is_up else b""
            is_socket = b"upgrade: websocket" in first.lower()
            flow = self._flows["sockets" if is_socket else "requests"]
            flow.wait()
            if is_socket and self.sockets != "passed":
                client.recv(1) if self.sockets == "held" else client.sendall(_FORBIDDEN)
            elif first:
                upstream = socket.create_connection(("127.0.0.1", self._server.port))
                upstream.sendall(first)
                back = threading.Thread(
                    target=self._relay, args=[upstream, client, flow], daemon=True
                )
                back.start()
                self._relay(client, upstream, flow)
        _end(client)
        self._connections.discard(client)

    def _relay(self, source, target, flow):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                flow.wait()
                self.last_traffic = time.monotonic()
                target.sendall(data.replace(*self.swap))
        _end(target)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
