"""One probe from start to finish: canaries, a control run with no sandbox, then the launches."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from posture.interrupts import termination_as_interrupt
from posture.probe.canaries import VARIABLE, Canaries, planted
from posture.probe.launcher import OUTPUT_BYTES, Launch, launch
from posture.probe.listener import Listener, listening
from posture.probe.observation import Observation, UnusableOutputError, read_report
from posture.probe.payload import Settings, Step, script
from posture.reading.errors import InputError
from posture.reading.limits import MIB

_CONTROL_SECONDS = 60
_HOW_TO_LAUNCH = (
    "the launcher must run a script from standard input and pass on its output, as `docker run -i IMAGE sh` "
    "does; for PHP, add --payload php"
)


class LaunchError(InputError):
    """A launch that shows nothing. `complaints` are for the terminal, never for a record."""

    def __init__(self, message: str, help: str, result: Launch) -> None:
        super().__init__(f"{message}, so nothing is confirmed", help)
        lines = [line[:200] for line in result.stderr.decode("utf-8", "replace").splitlines() if line.strip()]
        self.complaints = lines if len(lines) <= 12 else [*lines[:6], "...", *lines[-5:]]


@dataclass(frozen=True, slots=True)
class Trial:
    """`control` is the payload's report with no sandbox: what the host looks like, and what can be found."""

    canaries: Canaries
    control: Observation
    launches: Sequence[Observation]


def run_trial(
    command: Sequence[str], language: str, timeout: float, *, once: bool, canary_dirs: Sequence[Path]
) -> Trial:
    if os.name != "posix":
        raise InputError("`posture probe` needs Linux or another POSIX system", "on Windows, run it in WSL")
    steps: list[Step] = ["skip"] if once else ["leave", "collect"]
    with termination_as_interrupt(), planted(canary_dirs) as canaries, listening() as listener:
        control = _observe(["/bin/sh"], "sh", _CONTROL_SECONDS, "skip", canaries, listener)
        launches = [_observe(command, language, timeout, step, canaries, listener) for step in steps]
    return Trial(canaries, control, launches)


def _observe(
    command: Sequence[str], language: str, timeout: float, step: Step, canaries: Canaries, listener: Listener
) -> Observation:
    nonce = secrets.token_hex(8)
    folders = tuple(str(folder.path) for folder in canaries.folders)
    settings = Settings(nonce, listener.port, _boot_id(), canaries.marker, step, folders)
    result = launch(command, script(language, settings), {**os.environ, VARIABLE: canaries.variable}, timeout)

    def fail(what: str, help: str = _HOW_TO_LAUNCH) -> NoReturn:
        if step == "collect":
            what += " on its second launch"
            help = f"if it can start only once, add --once; remove {canaries.marker} if the sandbox kept it"
        raise LaunchError(f"`{os.path.basename(command[0])}` {what}", help, result) from None

    if result.overflowed:
        fail(f"was ended after printing more than {OUTPUT_BYTES // MIB} MiB")
    if result.status is None:
        fail(
            f"was ended at the time-out of {timeout:g} s", f"raise --timeout if it is slow; {_HOW_TO_LAUNCH}"
        )
    if result.status < 0:
        fail(f"was killed by signal {-result.status}")
    if result.status > 0:
        fail(f"exited with status {result.status}")
    try:
        return Observation(read_report(bytes(result.stdout), nonce), listener.heard(nonce))
    except UnusableOutputError as problem:
        fail(str(problem))


def _boot_id() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text(encoding="ascii").strip()
    except OSError:
        return ""
