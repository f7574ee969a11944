"""Sorts answers into the few groups that every page and export counts, and ranks the gaps."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias, get_args

from posture.publish.wording.doubts import KNOWN_GAPS, NOT_KNOWN, is_disputed
from posture.publish.wording.labels import GROUP, STATUS
from posture.text import counted
from posture.view.model import PublicAnswer, PublicChecklist, PublicControl, PublicEnvironment

Group: TypeAlias = Literal["checked", "stated", "gap", "unknown", "not-asked", "not-applicable"]

# With a gap in one of these, code needs no escape to do harm. The most direct comes first.
_MOST_HARMFUL = (
    "privilege.no-host-sharing",
    "filesystem.no-control-socket",
    "intake.no-early-execution",
    "filesystem.host-paths",
    "data.no-ambient-secrets",
    "boundary.tenant-separation",
    "network.no-metadata",
    "network.no-internal-reach",
    "network.egress-default-deny",
    "boundary.separate-origin",
    "filesystem.cache-separation",
)
# A gap in these makes an escape likelier, where one in the other areas makes it costlier.
_CONFINING_AREAS = ("boundary", "privilege", "filesystem", "network", "data")


class Gap(NamedTuple):
    id: str
    title: str
    answer: PublicAnswer

    def __str__(self) -> str:
        return f"{self.title} ({status_words(self.answer)})"


def group_of(answer: PublicAnswer) -> Group:
    if answer.status in KNOWN_GAPS or is_disputed(answer):
        return "gap"
    if answer.status in NOT_KNOWN:
        return "unknown"
    if answer.status == "not-applicable":
        return "not-applicable"
    return "checked" if answer.assurance in ("configured", "tested") else "stated"


def group_words(group: Group, count: int) -> str:
    return counted(count, GROUP[group]) if group == "gap" else f"{count} {GROUP[group]}"


def status_words(answer: PublicAnswer) -> str:
    """Its status, unless evidence makes a gap of an answer that admits none."""
    if answer.status in KNOWN_GAPS or not is_disputed(answer):
        return STATUS[answer.status]
    return "shown not to hold" if answer.status in NOT_KNOWN and answer.contradictions else "disputed"


def tally_of(environment: PublicEnvironment) -> dict[Group, int]:
    counts = Counter(map(group_of, environment.controls.values()))
    counts["not-asked"] = len(environment.not_asked)
    return {group: counts[group] for group in get_args(Group)}


def worst_gaps(environment: PublicEnvironment, checklist: PublicChecklist) -> list[Gap]:
    """All the known gaps, the worst first."""
    gaps = [
        Gap(name, checklist.controls[name].title, answer)
        for name, answer in environment.controls.items()
        if group_of(answer) == "gap"
    ]
    return sorted(gaps, key=lambda gap: _mildness(gap, checklist.controls[gap.id]))


def _mildness(gap: Gap, control: PublicControl) -> tuple[bool, float, int]:
    if gap.id in _MOST_HARMFUL:
        tier, place = 0, _MOST_HARMFUL.index(gap.id)
    elif control.level == "must":
        tier, place = 1 if control.layer in _CONFINING_AREAS else 2, 0
    else:
        tier, place = 4, 0
    is_partly_there = status_words(gap.answer) in ("partial", "disputed")
    return gap.answer.status != "contradicted", tier + (1.5 if is_partly_there else 0), place
