"""The file that `--out` names. It replaces only what is empty, or as the same command left it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from posture import limits
from posture.files.decoding import decode_loosely
from posture.files.disk import real_path
from posture.files.writing import write_text
from posture.findings import InputError

_LARGEST_OUTPUT = 256 * limits.MIB
OTHER_FILE_OR_FORCE = "choose another file with `--out`, or add `--force` to replace this one"


@dataclass(frozen=True, slots=True)
class OutFile:
    path: Path
    command: str
    is_own: Callable[[str], bool]
    """Whether this text is as the command wrote it."""
    force: bool

    def check(self) -> None:
        """Raises InputError if `write` would refuse, so that a command can stop before its work."""
        if self.path.is_dir():
            raise InputError(f"cannot write {self.path}: it is a folder", "name a file with `--out`")
        if self.path.is_file() and not self.force and not self._has_nothing_to_lose():
            raise InputError(
                f"{self.path} was edited, or this version of `posture {self.command}` did not write it",
                OTHER_FILE_OR_FORCE,
            )

    def write(self, text: str) -> None:
        self.check()
        # A link stays a link. /dev/stdout is one, when the shell has sent it to a file.
        write_text(real_path(self.path) if self.path.is_file() else self.path, text)

    def _has_nothing_to_lose(self) -> bool:
        if self.path.stat().st_size > _LARGEST_OUTPUT:
            return False
        text = decode_loosely(self.path.read_bytes()).strip()
        return not text or self.is_own(text)


def json_object_in(text: str) -> dict[str, Any]:
    """Empty unless the text is one JSON object."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
