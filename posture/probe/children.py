"""Ends a launcher with everything that it started, even what left its process group."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36
_GRACE_SECONDS = 2.0


@contextmanager
def adopting_orphans() -> Iterator[Set[int]]:
    """Keeps orphans below this process on Linux, and yields those that were there before the launcher."""
    _set_subreaper(True)
    try:
        yield _descendants(frozenset())
    finally:
        _set_subreaper(False)


def end_all(launcher: subprocess.Popen[bytes], spared: Set[int]) -> None:
    """Asks first, so that a client such as `docker run` can pass the signal on."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        deadline = time.monotonic() + _GRACE_SECONDS
        signalled: set[int] = set()
        with suppress(OSError):
            os.killpg(launcher.pid, number)
        while time.monotonic() < deadline:
            running = launcher.poll() is None
            others = _descendants(spared) - {launcher.pid}
            if not running and not others:
                break
            for pid in others:
                with suppress(OSError):
                    if pid not in signalled:
                        os.kill(pid, number)
                    os.waitpid(pid, os.WNOHANG)
            signalled |= others
            time.sleep(0.01)


def end_group(launcher: subprocess.Popen[bytes]) -> None:
    """After a normal exit. What detached itself, such as a shared ssh connection, is meant to stay."""
    with suppress(OSError):
        os.killpg(launcher.pid, signal.SIGKILL)


def _set_subreaper(on: bool) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (on, 0, 0, 0)))


def _descendants(spared: Set[int]) -> set[int]:
    children: dict[int, list[int]] = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent = int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(folder.name))
    found: set[int] = set()
    pending = [os.getpid()]
    while pending:
        new = [pid for pid in children.pop(pending.pop(), []) if pid not in spared]
        found.update(new)
        pending += new
    return found
