"""Feed a parser with mutations of our own samples.

    python scripts/fuzz.py TARGET SECONDS [--seed 0] [--out DIR]

SECONDS is processor time. A finding is an exception other than a stated refusal, a crash, a slow
case, or a tree that does not come back from the CRDT and Markdown. The first cases of each kind are
saved under DIR, and the run goes on. Exits with 1 if there was any.
"""

import argparse
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).parent.parent))

import pypdfium2

from coscribe.sync import update_scan, wire
from coscribe_document.archive import entries, unpack
from coscribe_document.crdt.replica import encode
from coscribe_document.errors import TooLarge, Unreadable
from coscribe_document.front_matter import BadFrontMatter, read_fields
from coscribe_document.markdown import write_markdown
from coscribe_document.readers import read_file
from coscribe_document.roundtrip import round_trip
from coscribe_exporters.export import export
from tests.exporters.documents import EVERY_NODE, IMAGES
from tests.office_files import pdf, shown, zipped
from tests.random_trees import SIGNS, WORDS, random_document

SLOW_SECONDS = 5
REFUSALS = (Unreadable, TooLarge, BadFrontMatter, wire.Refused)
VALUES = [
    b"",
    b"0",
    b"-1",
    b"2",
    b"9",
    b"1000",
    b"9" * 12,
    b"9" * 5000,
    b"1e999",
    b"%",
    b"../x",
    b"#",
]
IMPORTERS = Path(__file__).parent.parent / "document/coscribe_document/importers"
NAMES = sorted(
    {
        n
        for path in IMPORTERS.rglob("*.py")
        for n in re.findall(rb'"([a-z][\w-]*)"', path.read_bytes())
    }
)
"""The tags, attributes and values that the readers look for."""
Mutation = Callable[[random.Random, bytes], bytes]


def mutate_bytes(rng: random.Random, data: bytes) -> bytes:
    at = rng.randrange(len(data) + 1)
    end, other = at + rng.choice([0, 1, 1, 4, 40]), rng.randrange(len(data) + 1)
    piece = rng.choice(
        [b"", rng.randbytes(end - at), b"\xff" * (end - at), data[other : other + 30]]
    )
    return data[:at] + piece + data[end:]


def mutate_text(rng: random.Random, data: bytes) -> bytes:
    if rng.random() < 0.2:
        return mutate_bytes(rng, data)
    at, piece = rng.randrange(len(data) + 1), "".join(rng.choices([*SIGNS, "\n", "\n  "], k=2))
    return data[:at] + piece.encode() * rng.choice([1, 1, 1, 3, 300]) + data[at:]


def mutate_markup(rng: random.Random, data: bytes) -> bytes:
    """Change a value, or repeat, drop, move, wrap or rename an element, leaving it well formed."""
    tags = list(re.finditer(rb"<(/?)([A-Za-z][\w:-]*)[^<>]*?(/?)>", data))
    opened, elements = [], []
    for tag in tags:
        if tag[3]:
            elements.append((tag, tag))
        elif not tag[1]:
            opened.append(tag)
        elif opened:
            elements.append((opened.pop(), tag))
    values = list(re.finditer(rb'(?<==")[^"<]*', data))
    if len(elements) < 2 or not values or rng.random() < 0.02:
        return mutate_bytes(rng, data)
    if rng.random() < 0.3:
        old, new = (
            rng.choice(values),
            rng.choice([*VALUES, rng.choice(values)[0], rng.choice(NAMES)]),
        )
        return data[: old.start()] + new + data[old.end() :]
    (first, last), (other, other_end) = rng.choices(elements[:-1], k=2)
    whole, name = data[first.start() : last.end()], rng.choice(NAMES)
    inside = data[first.end() : last.start()]
    attribute = b' %s="%s"' % (rng.choice(NAMES), rng.choice([*VALUES, *rng.choices(NAMES, k=9)]))
    made = [
        b"",
        inside,
        whole * (50 if len(whole) < 500 else 2),
        whole + data[other.start() : other_end.end()],
        b"<%s%s>%s</%s>" % (name, attribute, rng.choice([whole, inside]), name),
        whole.replace(first[2], first[2] + attribute, 1),
    ]
    return data[: first.start()] + rng.choice(made) + data[last.end() :]


def mutate_package(rng: random.Random, data: bytes) -> bytes:
    try:
        parts = entries("a", data)
    except REFUSALS:
        return data
    weights = [20 if re.search("(document|^content).xml$", name) else 1 for name in parts]
    (name,) = rng.choices(list(parts), weights)
    return zipped(parts | {name: mutate_markup(rng, parts[name])}, 0)


def mutate_pdf(rng: random.Random, data: bytes) -> bytes:
    found = list(re.finditer(rb"(?<= )\d+(?= )|(?<=/S/)\w+", data))
    if not found or rng.random() < 0.3:
        return mutate_bytes(rng, data)
    old = rng.choice(found)
    new = rng.choice([*VALUES[1:7], *[rng.choice(found)[0]] * 6])
    return data[: old.start()] + new + data[old.end() :]


def read_document(suffix: str, data: bytes) -> None:
    tree = read_file(f"a.{suffix}", data).tree
    if suffix == "md":
        with suppress(BadFrontMatter):
            read_fields(tree.content)
    if differences := round_trip(tree).differences:
        raise AssertionError(f"It does not come back: {differences[0]}")


def read_frames(data: bytes) -> None:
    reader = wire.Reader(data)
    for read in (
        update_scan.scan,
        update_scan.read_clocks,
        lambda _: (reader.number(), wire.parse_json(reader.string())),
    ):
        with suppress(wire.Refused):
            read(data)


def trees(rng: random.Random) -> list[Any]:
    return [EVERY_NODE] * 4 + [random_document(rng) for _ in range(12)]


def exported(format: str, rng: random.Random) -> list[bytes]:
    made = {tree: export(tree, format, images=IMAGES).data for tree in dict.fromkeys(trees(rng))}
    return [*made.values(), *[made[EVERY_NODE]] * 3]


def pages(rng: random.Random) -> list[bytes]:
    """Tagged files of ours, and pages of scattered words and rules."""

    def scattered() -> str:
        x, y, page = 72, 30, ""
        for _ in range(60):
            words = " ".join(rng.choices([*WORDS[:6], "•", "1", "2.", "a-"], k=rng.randint(1, 7)))
            font = rng.choice(["Helvetica"] * 6 + ["Helvetica-Bold", "Courier"])
            page += shown(x, y, words, rng.choice([6, 10, 10, 10, 16]), font)
            page += f" {x - 4} {838 - y} 150 14 re S\n" * (rng.random() < 0.3)
            x, y = rng.choice([(72, y + 14), (222, y), (x, y + 12), (x + 30, y - 4)])
        return page

    pypdfium2.PdfDocument(export(EVERY_NODE, "pdf", images=IMAGES).data).save(file := BytesIO())
    return [file.getvalue()] * 20 + [pdf(scattered(), scattered()) for _ in range(60)]


class Target(NamedTuple):
    samples: Callable[[random.Random], list[bytes]]
    mutate: Mutation
    read: Callable[[bytes], object]


TARGETS = {
    "markdown": Target(
        lambda rng: [write_markdown(each).encode() for each in trees(rng)],
        mutate_text,
        partial(read_document, "md"),
    ),
    **{
        format: Target(partial(exported, format), mutate, partial(read_document, format))
        for format, mutate in (
            ("html", mutate_markup),
            ("docx", mutate_package),
            ("odt", mutate_package),
        )
    },
    "pdf": Target(pages, mutate_pdf, partial(read_document, "pdf")),
    "zip": Target(
        lambda rng: [zipped({"é/a.md": "a" * 99, "../b": "", "c/": ""}, how) for how in (0, 8)],
        mutate_bytes,
        partial(unpack, "a.zip"),
    ),
    "sync": Target(
        lambda rng: [
            *map(encode, trees(rng)),
            wire.control("a", b=[1.5]),
            b"\1\1\5\1\x84\5\0\1a\0",
        ],
        mutate_bytes,
        read_frames,
    ),
}


def case(target: Target, samples: list[bytes], seed: str) -> bytes:
    rng = random.Random(seed)
    data = rng.choice(samples)
    for _ in range(rng.choice([1, 2, 4, 8])):
        data = target.mutate(rng, data)
    return data


def work(
    target: Target, samples: list[bytes], seed: int, left: float, count: Any, pipe: Any
) -> None:
    """In a process of its own, which a crash or the timer of a slow case may end."""
    while time.process_time() < left:
        count.value += 1
        data = case(target, samples, f"{seed}/{count.value}")
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        try:
            target.read(data)
        except REFUSALS:
            pass
        except BaseException as error:  # A panic in Rust is no Exception.
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            pipe.send((kind, str(error), count.value))
        signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "coscribe-fuzz")
    options = parser.parse_args()
    target, context = TARGETS[options.target], get_context("fork")
    samples, count = target.samples(random.Random(options.seed)), context.RawValue("q", 0)
    findings = Counter[str]()

    def record(kind: str, message: str, number: int) -> None:
        findings[kind] += 1
        if findings[kind] <= 3:
            options.out.mkdir(parents=True, exist_ok=True)
            path = options.out / f"{kind}-{options.seed}-{number}.{options.target}"
            path.write_bytes(case(target, samples, f"{options.seed}/{number}"))
            print(f"{path}: {message:.300}", flush=True)

    while (left := options.seconds - os.times().children_user - os.times().children_system) > 0.1:
        received, pipe = context.Pipe(duplex=False)
        worker = context.Process(
            target=work, args=(target, samples, options.seed, left, count, pipe)
        )
        worker.start()
        pipe.close()
        with suppress(EOFError):
            while True:
                record(*received.recv())
        worker.join()
        if worker.exitcode:
            kind = "slow" if worker.exitcode == -signal.SIGPROF else "crash"
            record(kind, f"exit status {worker.exitcode}", count.value)
    print(f"{options.target}: {count.value:,} cases, {findings.total()} findings {dict(findings)}")
    return int(bool(findings))


if __name__ == "__main__":
    sys.exit(main())
