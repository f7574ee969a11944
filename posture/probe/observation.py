"""What one launch of the payload reported: lines of `NONCE key value ;`, counted at the end."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


class UnusableOutputError(Exception):
    """The output holds no whole report. The message completes "the launcher ..."."""


@dataclass(frozen=True, slots=True)
class Observation:
    lines: Mapping[str, Sequence[str]]
    reached_listener: bool = False

    def all(self, key: str) -> Sequence[str]:
        return self.lines.get(key, ())

    def one(self, key: str) -> str:
        return next(iter(self.all(key)), "")

    def status(self, name: str) -> list[str]:
        """The words of a field of /proc/self/status."""
        return next((line.split()[1:] for line in self.all("status") if line.startswith(f"{name}:")), [])

    def namespace(self, kind: str) -> str | None:
        return next((link for link in self.all("namespace") if re.fullmatch(rf"{kind}:\[\d+\]", link)), None)

    @property
    def sees_itself(self) -> bool:
        """The positive control for all that comes from /proc: it describes this very process."""
        return self.one("pid") in self.status("Pid") + self.status("NSpid")

    @property
    def interpreter(self) -> str | None:
        name = self.one("begin")
        return name if re.fullmatch(r"sh|PHP [0-9][0-9A-Za-z.+~-]{0,40}", name) else None


def read_report(output: bytes, nonce: str) -> dict[str, list[str]]:
    """Lines without the nonce, such as a launcher's banner, are skipped."""
    if not output.strip():
        raise UnusableOutputError("printed nothing")
    pattern = rf"^{re.escape(nonce)} ([a-z-]+) (.*) ;\r*$"
    entries: list[tuple[str, str]] = re.findall(pattern, output.decode("utf-8", "replace"), re.MULTILINE)
    if not entries:
        raise UnusableOutputError("printed something, but not the probe's report")
    keys = [key for key, _ in entries]
    if keys[0] != "begin" or keys.count("begin") > 1 or entries[-1] != ("end", str(len(entries) - 1)):
        raise UnusableOutputError("cut or changed the probe's report")
    report: dict[str, list[str]] = {}
    for key, value in entries:
        report.setdefault(key, []).append(value)
    return report
