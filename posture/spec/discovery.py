"""Finding the project folder."""

import re
from contextlib import suppress
from pathlib import Path

from posture import limits
from posture.files.decoding import decode_loosely
from posture.files.disk import Files, folder_in_fence, work_tree_of
from posture.findings import InputError

SETTINGS_FILE = "posture.yaml"
_SPEC_KEY = re.compile(r"""\b(?:untrusted_code|attackers)["']?\s*:""")


class NoSpecsError(InputError):
    """There is nothing to check."""


def find_root(start: Path) -> Path:
    """The nearest folder, this one or above it, with posture.yaml or specs/. It stops at the git root."""
    start = start.resolve()
    for folder in folders_upward(start):
        if (folder / SETTINGS_FILE).exists() or (folder / "specs").is_dir():
            return folder
    raise NoSpecsError(
        f"no project here: there is no {SETTINGS_FILE} or specs/ in {start} or above it",
        "run `posture init` to start one, or name its folder with `-C DIR`; `posture diff` needs none",
    )


def folders_upward(start: Path) -> list[Path]:
    folders = [start.resolve(), *start.resolve().parents]
    top = work_tree_of(start)
    return folders[: folders.index(top) + 1] if top else folders


def is_in_a_project(files: Files, start: Path) -> bool:
    """`files` start at the top of the repository. Many have a specs/ that is nothing to do with posture."""
    names = folder_in_fence(start).split("/")
    folders = {"/".join([".", *names[:count]]) for count in range(len(names) + 1)}
    return any(
        files.exists(f"{each}/{SETTINGS_FILE}") or _holds_a_spec(files, f"{each}/specs") for each in folders
    )


def _holds_a_spec(files: Files, folder: str) -> bool:
    for path in files.walk(folder):
        with suppress(InputError):
            is_yaml = path.lower().endswith((".yaml", ".yml"))
            if is_yaml and _SPEC_KEY.search(decode_loosely(files.read_bytes(path, limits.CONFIG_BYTES))):
                return True
    return False
