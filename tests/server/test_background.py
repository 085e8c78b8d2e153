import asyncio

from coscribe.jobs.background import Background


async def test_a_loop_that_hits_a_fault_is_logged_and_runs_again(caplog):
    background, faults, again = Background(), [KeyError()], asyncio.Event()

    async def loop():
        if faults:
            raise faults.pop()
        again.set()

    background.keep(loop)
    await asyncio.wait_for(again.wait(), 10)
    await background.close()
    assert "failed: KeyError" in caplog.text
