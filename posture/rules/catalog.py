"""Every rule. Each one's manual is docs/ID.md beside this file, and its examples run as tests."""

from pathlib import Path
from typing import NamedTuple

from posture.findings import Level


class Rule(NamedTuple):
    id: str
    level: Level
    summary: str
    follows_control: bool = False
    """A `should` control gives a warning, where a `must` gives an error."""
    softened: bool = False
    """A third party gets a note, since it reports on a system that it cannot fix."""
    needs: tuple[str, ...] = ()
    """It stays quiet while one of these parts of the environment is unreadable; see `Damage`."""

    @property
    def levels(self) -> str:
        text = "must: error; should: warning" if self.follows_control else self.level
        return f"{text} (third party: note)" if self.softened else text

    def manual(self) -> str:
        return (Path(__file__).with_name("docs") / f"{self.id}.md").read_text(encoding="utf-8")


_DEPTH = ("shape", "accepted", "authority")
_CLAIM = ("shape", "detections", "claims", "attackers", "authority")

RULES = {
    rule.id: rule
    for rule in (
        Rule("invalid-yaml", "error", "A file cannot be read as YAML."),
        Rule("invalid-spec", "error", "A key or a value is not what format 1 allows."),
        Rule("unknown-reference", "error", "An id names nothing, or references go round in a cycle."),
        Rule("skipped-entry", "warning", "An entry is not checked, because its id starts with `x-`."),
        Rule(
            "missing-control",
            "error",
            "A control of the environment's class has no answer.",
            follows_control=True,
            needs=("shape", "controls"),
        ),
        Rule(
            "control-gap",
            "error",
            "A control is partial, planned, absent or unknown, and nobody has accepted that.",
            follows_control=True,
            softened=True,
            needs=("shape", "accepted", "authority"),
        ),
        Rule("uncited-answer", "error", "An answer or a boundary lacks the evidence that it needs."),
        Rule("broken-evidence", "error", "A cited file, passage or record is missing or wrong."),
        Rule("unused-evidence", "warning", "Nothing cites a piece of evidence."),
        Rule("expired-acceptance", "error", "An acceptance has run out."),
        Rule("invalid-acceptance", "error", "Something is accepted that cannot be, or not on that basis."),
        Rule("expiring-acceptance", "warning", "An acceptance runs out within 30 days."),
        Rule("long-acceptance", "warning", "An acceptance runs for longer than the review period."),
        Rule("unused-acceptance", "warning", "An acceptance covers nothing."),
        Rule("stale-review", "warning", "A review, drill or probe record is older than the review period."),
        Rule(
            "no-boundary",
            "error",
            "Code runs, and no boundary is known to hold it.",
            softened=True,
            needs=_DEPTH,
        ),
        Rule(
            "single-barrier", "warning", "One bug is enough to let the code out.", softened=True, needs=_DEPTH
        ),
        Rule(
            "exposed-asset",
            "warning",
            "The code can reach a high-sensitivity asset by design.",
            softened=True,
            needs=("authority",),
        ),
        Rule(
            "unbacked-detection",
            "error",
            "A detection control is enforced, but no detection matches it.",
            needs=("detections",),
        ),
        Rule(
            "unfalsifiable-claim",
            "error",
            "Nothing could have shown a claim to be wrong.",
            softened=True,
            needs=_CLAIM,
        ),
        Rule(
            "overstated-claim",
            "warning",
            "A claim covers more than was watched.",
            softened=True,
            needs=_CLAIM,
        ),
        Rule(
            "contradicted-control",
            "error",
            "A config or a probe record contradicts an answer.",
            needs=("shape", "config"),
        ),
        Rule(
            "unreadable-config",
            "error",
            "A bound config is missing or invalid, or lacks the target.",
            needs=("config",),
        ),
        Rule("settled-by-config", "note", "An answer is unknown, but the bound config settles it."),
        Rule("outdated-probe", "note", "A probe record was made for another environment or config."),
        Rule(
            "affected-component",
            "error",
            "An advisory covers a boundary's component.",
            softened=True,
            needs=("accepted", "authority"),
        ),
        Rule(
            "unchecked-component",
            "warning",
            "An advisory names a boundary's component, but its range cannot be evaluated.",
            softened=True,
            needs=("accepted", "authority"),
        ),
        Rule("unreadable-advisory", "error", "An advisory file is missing or invalid."),
    )
}
