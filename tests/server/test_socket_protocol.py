"""The WebSocket itself, byte by byte."""

import random
import socket

import pytest
from websockets.frames import Close, Frame, Opcode

from coscribe.sync import wire
from tests.sync_client import SyncClient


def masked(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def typed(client, text):
    return wire.update(client.change(lambda: client.text().insert(len(client.text()), text)))


def test_messages_arrive_whole_however_they_are_cut_and_bunched(author):
    rng, document = random.Random(2), author.create("x\n")
    with SyncClient(author, document) as client:
        stream, sizes = b"", [*range(95, 115), 70_000, *[1] * 300]
        for size in sizes:
            message = typed(client, "a" * size)
            if rng.random() < 0.3:
                stream += masked(message[:3], fin=False) + masked(b"?", Opcode.PING)
                stream += masked(b"", Opcode.CONT, fin=False) + masked(message[3:], Opcode.CONT)
            else:
                stream += masked(message)
        client.socket.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        at = 0
        while at < len(stream):
            size = rng.choice([1, 2, 5]) if at < 3000 else 50_000
            client.socket.socket.sendall(stream[at : (at := at + size)])
        assert client.socket.ping().wait(30)
    assert author.markdown(document) == f"x{'a' * sum(sizes)}\n"


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (Frame(Opcode.BINARY, b"\x03").serialize(mask=False), 1002),
        (b"\xc2" + masked(b"\x03")[1:], 1002),
        (masked(b"\x03", Opcode.CONT), 1002),
        (masked(b"\x03", fin=False) + masked(b"\x03"), 1002),
        (b"\x09" + masked(b"")[1:], 1002),
        (masked(b"text", Opcode.TEXT), 1003),
        (b"\x82\xff" + (51_000_000).to_bytes(8) + bytes(4), 1009),
        (masked(b"ab", fin=False) + b"\x80\xff" + (49_999_999).to_bytes(8) + bytes(4), 1009),
        (masked(Close(1000, "").serialize(), Opcode.CLOSE), 1000),
    ],
    ids=range(9),
)
def test_a_frame_that_breaks_the_rules_closes_its_socket_at_once(author, sent, code):
    with SyncClient(author, author.create()) as client:
        client.socket.socket.sendall(sent)
        assert client.close_code() == code


def test_a_malformed_handshake_gets_an_http_refusal(server):
    head = "GET /sync/a HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        link.sendall(head.encode())
        assert link.recv(100).startswith(b"HTTP/1.1 400")
