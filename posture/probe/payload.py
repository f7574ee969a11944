"""The scripts that go to the launcher, with one launch's settings filled in."""

import os
import shlex
from dataclasses import dataclass
from importlib import resources
from typing import Literal, TypeAlias

Step: TypeAlias = Literal["leave", "collect", "skip"]


@dataclass(frozen=True, slots=True)
class Settings:
    """No canary's content is here, so a script can report one only by reading it."""

    nonce: str
    port: int
    kernel: str
    marker: str
    step: Step
    folders: tuple[str, ...]


SAMPLE = Settings("NONCE", 0, "BOOT-ID", ".posture-probe-MARKER", "leave", ("/tmp/.posture-probe-CANARY",))


def script(language: str, settings: Settings) -> bytes:
    values = {
        "nonce": settings.nonce,
        "port": str(settings.port),
        "kernel": settings.kernel,
        "marker": settings.marker,
        "step": settings.step,
    }
    if language == "php":
        lines = [f"${name} = {_php_string(value)};" for name, value in values.items()]
        lines.append(f"$folders = [{', '.join(map(_php_string, settings.folders))}];")
    else:
        lines = [f"{name}={shlex.quote(value)}" for name, value in values.items()]
        lines.append(f"set -- {shlex.join(settings.folders)}")
    template = (resources.files("posture.probe") / "payloads" / f"probe.{language}").read_text("utf-8")
    return os.fsencode(template.replace("#SETTINGS", "\n".join(lines)))


def _php_string(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
