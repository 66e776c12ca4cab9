"""What the kernel says about processes."""

import ctypes
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


class Status(NamedTuple):
    zombie: bool
    parent: int
    session: int


def signal_when_parent_dies(signal_number: int) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal_number, 0, 0, 0)


def adopt_orphans() -> None:
    """Descendants that detach themselves become this process's children, where it can still find them."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def all_pids() -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]


def status(pid: int) -> Status | None:
    try:
        # The name before the parenthesis may hold anything, spaces and parentheses too.
        state, parent, _group, session = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[:4]
    except (OSError, ValueError):
        return None
    return Status(state == b"Z", int(parent), int(session))


def lineage(pid: int) -> Iterator[int]:
    """The process, its ancestors, and the leaders of their sessions, which an orphan still names."""
    while pid > 1 and (found := status(pid)):
        yield pid
        yield found.session
        pid = found.parent


def has_variable(pid: int, name: str, value: str) -> bool:
    try:
        return os.fsencode(f"{name}={value}") in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
    except OSError:
        return False


def executable_name(pid: int) -> str | None:
    try:
        return os.path.basename(os.readlink(f"/proc/{pid}/exe")).removesuffix(" (deleted)")
    except OSError:
        return None
