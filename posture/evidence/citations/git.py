"""Running git so that it never prompts, never outlasts its time, and uses only the transports allowed."""

import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from posture.reading.errors import InputError
from posture.reading.git import offline_git_environment

SCHEMES = ("https", "http", "ssh", "git", "file")

_SECONDS_TO_CLEAN_UP = 1


class UnavailableError(Exception):
    """The answer could not be had, which says nothing about whether a citation is right."""


class GitError(UnavailableError):
    """git ran and failed."""

    def __init__(self, stderr: str) -> None:
        lines = [line.strip() for line in stderr.splitlines() if line.strip()]
        causes = [line for line in lines if not line.startswith(("warning:", "hint:", "Warning:"))]
        super().__init__(re.sub("^(fatal|error): ", "", causes[0])[:300] if causes else "git failed")
        self.stderr = stderr


def is_plain_url(url: str) -> bool:
    """False for whatever git or ssh could take for an option, a helper program or a local path."""
    scheme, separator, rest = url.partition("://")
    if not separator or scheme not in SCHEMES or not unquote(url).isprintable():
        return False
    return not any(part.lstrip("[").startswith("-") for part in unquote(rest).partition("/")[0].split("@"))


@dataclass(frozen=True, slots=True)
class Deadline:
    seconds: float
    end: float

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        return cls(seconds, time.monotonic() + seconds)


@dataclass(frozen=True, slots=True)
class Git:
    folder: Path
    deadline: Deadline

    def run(self, *arguments: str, stdin: str = "", online: bool = False) -> bytes:
        environment = {
            **offline_git_environment(),
            "GIT_ALLOW_PROTOCOL": ":".join(SCHEMES) if online else "",
            # A folder that is no repository must not be answered for by one above it.
            "GIT_CEILING_DIRECTORIES": str(self.folder.resolve().parent),
        }
        try:
            process = subprocess.Popen(
                ["git", "-C", str(self.folder), *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                start_new_session=True,  # With no terminal, ssh cannot ask for a password.
            )
        except FileNotFoundError:
            raise InputError("git is not installed", "install git 2.29 or later") from None
        with process:
            try:
                stdout, stderr = process.communicate(stdin.encode(), self.deadline.end - time.monotonic())
            except subprocess.TimeoutExpired:
                _end(process)
                raise UnavailableError(f"timed out after {self.deadline.seconds:g} seconds") from None
            except BaseException:
                _end(process)
                raise
        if process.returncode:
            raise GitError(stderr.decode("utf-8", "replace"))
        return stdout

    def text(self, *arguments: str) -> str:
        return self.run(*arguments).decode("utf-8", "replace").strip()

    def attempt(self, *arguments: str) -> str | None:
        """For a question that git answers with `no` by failing."""
        try:
            return self.text(*arguments)
        except GitError:
            return None


def _end(process: subprocess.Popen[bytes]) -> None:
    """End git and its transport, gently at first so that it removes its lock files."""
    if os.name != "posix":
        process.kill()
        return
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_CLEAN_UP)
        os.killpg(process.pid, signal.SIGKILL)
