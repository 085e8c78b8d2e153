"""Three implementations of Yjs type in one paragraph, over links that delay, repeat and break."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from pycrdt import XmlFragment

from checks.node_peers import node_command
from coscribe.sync import wire
from coscribe_document.crdt.replica import FRAGMENT, load_doc
from tests.server_process import coscribe
from tests.sync_client import open_socket


class Pycrdt:
    letter = "p"

    def __init__(self):
        self.doc = load_doc()
        self.apply, self.state, self.since = (
            self.doc.apply_update,
            self.doc.get_state,
            self.doc.get_update,
        )

    def _text(self):
        return self.doc.get(FRAGMENT, type=XmlFragment).children[0].children[0]

    def text(self):
        return str(self._text())

    def insert(self, at, characters):
        self._text().insert(at, characters)

    def delete(self, at):
        del self._text()[at : at + 1]


class Ypy:
    letter = "y"

    def __init__(self):
        import y_py

        self.doc = y_py.YDoc(client_id=random.getrandbits(32))
        self.root = self.doc.get_xml_element(FRAGMENT)
        self.apply = lambda update: y_py.apply_update(self.doc, update)
        self.state = lambda: y_py.encode_state_vector(self.doc)
        self.since = lambda state: y_py.encode_state_as_update(self.doc, state)

    def text(self):
        return str(self.root.first_child.first_child)

    def insert(self, at, characters):
        with self.doc.begin_transaction() as transaction:
            self.root.first_child.first_child.insert(transaction, at, characters)

    def delete(self, at):
        with self.doc.begin_transaction() as transaction:
            self.root.first_child.first_child.delete(transaction, at, 1)


def take_part(kind, person, document, seed, everyone_has):
    """Type, then read until `everyone_has` says that it is over."""
    rng, copy, held, socket, count = random.Random(seed), kind(), [], None, 0

    def connect():
        link = open_socket(person, document, max_queue=None)
        link.send(wire.encode(wire.SYNC, wire.STEP_1, copy.state()))
        while not read(link, 30):
            pass
        return link

    def read(link, seconds):
        """True once the server has asked for what it lacks."""
        reader = wire.Reader(link.recv(seconds))
        if reader.number() != wire.SYNC:
            return False
        if reader.number() != wire.STEP_1:
            return copy.apply(reader.block())
        link.send(wire.encode(wire.SYNC, wire.STEP_2, copy.since(reader.block())))
        return True

    socket = connect()
    for _ in range(100):
        draw, before, at = rng.random(), copy.state(), rng.randint(0, len(copy.text()))
        if draw < 0.05:
            socket.close()
            socket, held = connect(), []
            continue
        if draw < 0.3 and copy.text()[at : at + 1] == "-":
            copy.delete(at)
        else:
            copy.insert(at, f"{copy.letter}-")
            count += 1
        held += [copy.since(before)] * rng.randint(1, 2)
        rng.shuffle(held)
        while held and rng.random() < 0.6:
            socket.send(wire.update(held.pop()))
        with suppress(TimeoutError):
            while rng.random() < 0.9:
                read(socket, 0.005)
    for update in held:
        socket.send(wire.update(update))
    with socket:
        while not everyone_has(copy.letter, count, copy.text()):
            with suppress(TimeoutError):
                while True:
                    read(socket, 0.05)
    vars(copy).clear()  # A document may be freed only by its own thread.


@pytest.fixture
def token(server, author):
    return coscribe("token", "create", author.email, "--data", server.data).stdout.strip()


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_RUNS", 3))))
def test_all_copies_converge_and_keep_every_letter(server, author, token, seed):
    # y-py has no release for Python 3.13.
    kinds = [Pycrdt, Ypy] if sys.version_info < (3, 13) else [Pycrdt]
    document, copies, counts, over = author.create("x"), {}, {}, []

    def everyone_has(letter, count, text):
        copies[letter], counts[letter] = text, count
        return over

    url = f"ws://127.0.0.1:{server.port}/sync"
    command = node_command("stock_client.js", url, document, token, seed)
    with (
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as stock,
        ThreadPoolExecutor() as pool,
    ):
        runs = [
            pool.submit(take_part, k, author, document, f"{seed}{k.letter}", everyone_has)
            for k in kinds
        ]
        counts["j"], deadline = int(stock.stdout.readline().split()[1]), time.monotonic() + 60
        while not over:
            print(file=stock.stdin, flush=True)
            copies["j"], stored = stock.stdout.readline().strip(), author.markdown(document)
            copies["server"] = stored.strip().replace("\\", "")
            is_level = len(copies) == len(kinds) + 2 and len(set(copies.values())) == 1
            if is_level or time.monotonic() > deadline or any(each.done() for each in runs):
                over.append(dict(copies))
        stock.stdin.close()
        for each in runs:
            each.result()
    assert set(over[0].values()) == {over[0]["server"]}
    assert {letter: over[0]["server"].count(letter) for letter in counts} == counts


@pytest.mark.parametrize("action", ["insert", "delete", "format"])
def test_a_stock_client_cannot_cut_an_emoji_in_two(server, author, token, action):
    document = author.create("a😀b 1900\n")
    url = f"ws://127.0.0.1:{server.port}/sync"
    command = node_command("emoji_client.js", url, document, token, action)
    assert int(subprocess.check_output(command, timeout=30)) == wire.CLOSE_REFUSED
    assert author.markdown(document) == "a😀b 1900\n"
