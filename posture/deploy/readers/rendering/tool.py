"""Runs Helm or kubectl on a scratch copy, with no environment and with caps on time, memory and output."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from posture import limits
from posture.deploy.readers.kubernetes.objects import manifest_documents
from posture.files.disk import to_native
from posture.findings import InputError, MissingToolError, Source, Span
from posture.interrupts import termination_as_interrupt
from posture.syntax.tree import Node

if os.name == "posix":
    import resource

SECONDS = 20
MEMORY_BYTES = 1024 * limits.MIB
OUTPUT_BYTES = limits.CONFIG_BYTES

# Google Cloud's kubectl first asks a server for its version, by default on localhost. This names no server.
_KUBECONFIG = "apiVersion: v1\nkind: Config\ncurrent-context: none\n"
# Go then collects garbage seldom in a short run, which saves a quarter of it, and often near the cap.
_GO_SETTINGS = {"GOGC": "800", "GOMEMLIMIT": str(MEMORY_BYTES // 2)}
_COULD_NOT_START = (126, 127)
_OUT_OF_MEMORY = ("out of memory", "cannot allocate memory")
_TOO_MUCH = "look for a loop or an alias that multiplies the output, or render less"


class Tool(NamedTuple):
    program: str
    how_to_install: str


class ToolError(Exception):
    """The tool refused the files. Its paths start at the scratch folder."""


def render(tool: Tool, files: Mapping[str, bytes], arguments: Sequence[str]) -> str:
    """Return the tool's output, run in a folder that holds only `files`."""
    if os.name != "posix":
        raise MissingToolError(f"`{tool.program}` cannot be run with limits on this system", "use Linux")
    if not (program := shutil.which(tool.program)):
        raise MissingToolError(f"`{tool.program}` is needed to read this config", tool.how_to_install)
    return _render(tool, os.path.abspath(program), tuple(files.items()), tuple(arguments))


# Most revisions leave a chart as it was.
@lru_cache(maxsize=4)
def _render(tool: Tool, program: str, files: Sequence[tuple[str, bytes]], arguments: Sequence[str]) -> str:
    with termination_as_interrupt(), tempfile.TemporaryDirectory(prefix="posture-") as name:
        scratch = Path(name).resolve()
        folder = scratch / "files"
        for path, content in files:
            copy = Path(os.path.normpath(folder / to_native(path)))
            assert copy.is_relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        (scratch / "kubeconfig").write_text(_KUBECONFIG)
        status = _run(tool, [program, *arguments], folder, scratch)
        output, errors = ((scratch / each).read_bytes() for each in ("output", "errors"))
    complaint = errors.decode("utf-8", "replace").replace(f"{folder}/", "")
    if len(output) > OUTPUT_BYTES:
        raise InputError(f"`{tool.program}` printed more than {OUTPUT_BYTES // limits.MIB} MiB", _TOO_MUCH)
    if status in _COULD_NOT_START:
        raise _cannot_start_error(tool, program)
    if status and any(words in complaint for words in _OUT_OF_MEMORY):
        raise InputError(
            f"`{tool.program}` needed over {MEMORY_BYTES // limits.MIB:,} MiB of memory", _TOO_MUCH
        )
    if status:
        raise ToolError(complaint.strip() or f"it ended with status {status}")
    return output.decode("utf-8", "replace")


def _run(tool: Tool, command: list[str], folder: Path, scratch: Path) -> int:
    # With an empty PATH, the tool cannot start git or a plugin.
    environment = {"PATH": "", "HOME": str(scratch / "home"), "KUBECONFIG": str(scratch / "kubeconfig")}
    environment |= _GO_SETTINGS
    with open(scratch / "output", "wb") as output, open(scratch / "errors", "wb") as errors:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
                preexec_fn=_set_limits,
            )
        except OSError:
            raise _cannot_start_error(tool, command[0]) from None
    # `wait` with a timeout polls, and would add up to 50 ms to each rendering.
    timer = threading.Timer(SECONDS, _kill, [process])
    try:
        timer.start()
        status = process.wait()
    finally:
        timer.cancel()
        _kill(process)
        process.wait()
    if status == -signal.SIGKILL:
        raise InputError(f"`{tool.program}` did not finish in {SECONDS} seconds", _TOO_MUCH)
    return status


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Helm answers SIGTERM with "cancelled", and goes on."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _cannot_start_error(tool: Tool, program: str) -> MissingToolError:
    return MissingToolError(
        f"{program} does not start with an empty environment",
        f"if it is a version manager's wrapper, put the real `{tool.program}` before it on PATH",
    )


def _set_limits() -> None:
    """The limit on processor time ends the tool even if posture itself is killed."""
    for limit, most in (
        (resource.RLIMIT_DATA, MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, OUTPUT_BYTES + 1),
        (resource.RLIMIT_CPU, 10 * SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        # It fails where the limit is lower already.
        with suppress(ValueError):
            resource.setrlimit(limit, (most, most))


def documents_in(output: str, start: Span) -> list[Node]:
    """Parse a tool's output. A fault in it is reported at `start`, since the output is in no file."""
    try:
        return manifest_documents(Source(start.path, output))
    except InputError as error:
        raise InputError(f"in the rendered output, {error.message}", error.help, start) from None
