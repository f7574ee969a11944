"""What every check is given, and what it returns."""

from dataclasses import dataclass

from posture.evidence.verdict import Outcome
from posture.probe.canaries import Canaries, CanaryFolder
from posture.probe.observation import Observation


@dataclass(frozen=True, slots=True)
class Judgement:
    """The reason is published, so it holds fixed words and counts, never text from the sandbox."""

    outcome: Outcome
    reason: str


def holds(reason: str) -> Judgement:
    return Judgement("holds", reason)


def contradicted(reason: str) -> Judgement:
    return Judgement("contradicted", reason)


def cannot_tell(reason: str) -> Judgement:
    return Judgement("cannot-tell", reason)


NO_PROC = cannot_tell("The probe could not read its own process state from /proc.")


def failed_control(what: str) -> Judgement:
    return cannot_tell(f"The positive control failed: even with no sandbox, the probe did not find {what}.")


@dataclass(frozen=True, slots=True)
class Scene:
    """One launch, beside the control run on the host."""

    inside: Observation
    host: Observation
    canaries: Canaries

    @property
    def same_kernel(self) -> bool:
        return self.inside.one("kernel") == self.host.one("kernel") != ""

    @property
    def other_kernel(self) -> bool:
        return self.inside.one("kernel") not in ("", self.host.one("kernel"))

    def files_seen(self, by: Observation) -> list[CanaryFolder]:
        return [folder for folder in self.canaries.folders if folder.secret in by.all("canary")]

    def sockets_seen(self, by: Observation) -> list[CanaryFolder]:
        return [folder for folder in self.canaries.folders if folder.path.name in by.all("socket")]


def joined(words: list[str]) -> str:
    """a, b and c, each once."""
    unique = list(dict.fromkeys(words))
    return f"{', '.join(unique[:-1])} and {unique[-1]}" if len(unique) > 1 else "".join(unique)
