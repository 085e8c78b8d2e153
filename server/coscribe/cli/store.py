"""Running a command's work on the store."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from coscribe.workspace.workspace import Workspace

Result = TypeVar("Result")


def on_store(data: Path, work: Callable[["Workspace"], Awaitable[Result]]) -> Result:
    import asyncio

    from coscribe.workspace.workspace import open_workspace

    async def run() -> Result:
        async with open_workspace(data) as workspace:
            return await work(workspace)

    return asyncio.run(run())
