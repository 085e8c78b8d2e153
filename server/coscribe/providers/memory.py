"""How much memory this machine, or the container that Coscribe runs in, can give a model."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def total_bytes(root: Path = Path("/")) -> int:
    """Returns the machine's memory, or the limit of a container or a service if that is lower."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # A group with no limit has no file, or says "max".
            limits.append(int(file.read_text()))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    """Yields where Linux would state the limit of each control group that holds this process."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    mount = root / "sys/fs/cgroup"
    for membership in memberships:
        _, controllers, name = membership.split(":", 2)
        group = PurePosixPath(name.lstrip("/"))
        for holder in (group, *group.parents):
            if not controllers:
                yield mount / holder / "memory.max"
            elif "memory" in controllers.split(","):
                yield mount / "memory" / holder / "memory.limit_in_bytes"
