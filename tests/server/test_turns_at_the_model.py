"""The embedded model serves people in their order, and background work gives way to them."""

import asyncio

import pytest

from coscribe.providers import turns
from coscribe.providers.turns import Turns


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(turns, "_QUIET_SECONDS", 0.02)
    return Turns()


async def visit(line, log, name, leave):
    with line.place_in_line() as waiting:
        async for ahead in waiting:
            log.append((name, ahead))
        log.append((name, "served"))
        await leave.wait()


async def test_people_are_told_how_many_are_ahead_and_one_who_gives_up_frees_a_place(line):
    log = []
    leave = asyncio.Event()
    visits = [asyncio.create_task(visit(line, log, name, leave)) for name in "abc"]
    await asyncio.sleep(0)
    visits.pop(1).cancel()
    await asyncio.sleep(0.01)
    leave.set()
    await asyncio.gather(*visits)
    assert log == [("a", "served"), ("b", 1), ("c", 2), ("c", 1), ("c", "served")]


async def test_a_person_interrupts_background_work_which_starts_again_afterwards(line):
    log = []
    has_started = asyncio.Event()
    leave = asyncio.Event()

    async def work():
        log.append("work")
        has_started.set()
        await leave.wait()
        return "result"

    background = asyncio.create_task(line.in_background(work))
    await has_started.wait()
    person = asyncio.create_task(visit(line, log, "a", leave))
    await asyncio.sleep(0.1)
    assert log == ["work", ("a", "served")]
    leave.set()
    assert await asyncio.gather(background, person) == ["result", None]
    assert log[2:] == ["work"]
