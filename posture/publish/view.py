"""The public view: all that a page or an export may show.

Each field is a key of `posture export json`, so add fields but never rename or remove one.
"""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from posture.assess.result import EvidenceState
from posture.checklist.model import ControlLevel, EnvironmentClass
from posture.spec import vocabulary as spec

Status: TypeAlias = Literal[
    "enforced",
    "partial",
    "planned",
    "absent",
    "contradicted",
    "unknown",
    "unanswered",
    "withheld",
    "not-applicable",
]
STATUSES: tuple[Status, ...] = get_args(Status)
AdvisoryCoverage: TypeAlias = Literal[
    "no-component", "not-checked", "not-published", "incomplete", "no-record", "checked"
]


@dataclass(frozen=True, slots=True)
class Period:
    since: datetime.date
    until: datetime.date


@dataclass(frozen=True, slots=True)
class Evidence:
    kind: spec.EvidenceKind
    says: str
    basis: spec.EvidenceBasis | None
    state: EvidenceState
    date: datetime.date | None
    url: str | None = None
    repo: str | None = None
    commit: str | None = None
    path: str | None = None
    lines: tuple[int, int] | None = None
    looked_in: tuple[str, ...] = ()
    checked_on: datetime.date | None = None
    at_head: Literal["same", "changed", "gone"] | None = None


@dataclass(frozen=True, slots=True)
class Asset:
    id: str
    name: str
    sensitivity: spec.Sensitivity


@dataclass(frozen=True, slots=True)
class Acceptance:
    reason: str | None
    """None where it may speak of a withheld answer."""
    by: str
    until: datetime.date
    basis: spec.AcceptanceBasis
    state: Literal["valid", "expired", "invalid"]


@dataclass(frozen=True, slots=True)
class Observation:
    """What a boundary's config, or a probe record among the evidence, says about one control."""

    source: Literal["config", "probe"]
    reason: str
    file: str
    line: int
    boundary: str | None
    evidence: str | None


@dataclass(frozen=True, slots=True)
class Answer:
    status: Status
    required: bool
    assurance: spec.Assurance | None = None
    stated_status: spec.Status | None = None
    how: str | None = None
    by: str | None = None
    written_in: Literal["environment", "surface"] | None = None
    inherited_from: str | None = None
    evidence: tuple[str, ...] = ()
    disputed_by: tuple[str, ...] = ()
    confirmations: tuple[Observation, ...] = ()
    contradictions: tuple[Observation, ...] = ()
    acceptance: Acceptance | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    falls_with: tuple[str, ...]
    still_holds: tuple[str, ...]
    depth_left: int
    reachable: tuple[Asset, ...]
    reachable_once_inner_fail: tuple[Asset, ...]
    noticed_by: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Component:
    purl: str
    version: str


@dataclass(frozen=True, slots=True)
class Config:
    format: spec.ConfigFormat
    files: tuple[str, ...]
    readable: bool


@dataclass(frozen=True, slots=True)
class Advisory:
    id: str
    aliases: tuple[str, ...]
    summary: str
    outcome: Literal["affected", "unevaluated"]
    reason: str
    fixed: tuple[str, ...]
    acceptance: Acceptance | None


@dataclass(frozen=True, slots=True)
class Boundary:
    id: str
    name: str
    kind: spec.BoundaryKind
    how: str | None
    open: bool
    open_reason: str | None
    barrier: int | None
    protects: tuple[Asset, ...]
    evidence: tuple[str, ...]
    config: Config | None
    component: Component | None
    advisory_coverage: AdvisoryCoverage
    advisories: tuple[Advisory, ...] | None
    """None unless records were searched and the results are published, so that it never reads as clean."""
    failure: Failure


@dataclass(frozen=True, slots=True)
class Drill:
    date: datetime.date
    staged: int
    caught: int


@dataclass(frozen=True, slots=True)
class Detection:
    signal: str
    watches: tuple[str, ...]
    sensor: spec.Sensor
    since: datetime.date
    until: datetime.date | None
    current: bool
    drills: tuple[Drill, ...]
    staged: int
    caught: int
    last_drill: datetime.date | None
    last_drill_stale: bool
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Claim:
    statement: str
    since: datetime.date
    until: datetime.date
    incidents: int
    falsified_by: str | None
    counted: tuple[str, ...]
    not_counted: Mapping[str, str]
    watched_periods: tuple[Period, ...]
    current_threat_periods: tuple[Period, ...]
    threat_since: datetime.date | None
    claimed_years: float
    watched_years: float
    current_threat_years: float | None
    staged: int
    caught: int
    catch_rate: float | None
    max_rate_per_year: float | None


@dataclass(frozen=True, slots=True)
class Environment:
    name: str
    summary: str | None
    execution: spec.Execution
    class_: EnvironmentClass
    inherits: str | None
    depth: int | None
    depth_concern: Literal["no-boundary", "single-barrier"] | None
    depth_acceptance: Acceptance | None
    boundaries: tuple[Boundary, ...]
    """Innermost first. With none, `depth` tells `none` (0) from `unknown` (None)."""
    reaches: tuple[Asset, ...]
    unguarded: tuple[Asset, ...]
    evidence: tuple[str, ...]
    outdated_probes: tuple[str, ...]
    evidence_dates: Period | None
    counts: Mapping[Status, int]
    controls: Mapping[str, Answer]
    detections: Mapping[str, Detection]
    claims: Mapping[str, Claim]


@dataclass(frozen=True, slots=True)
class Owner:
    name: str
    contact: str


@dataclass(frozen=True, slots=True)
class UntrustedCode:
    what: str
    submitters: spec.Submitters


@dataclass(frozen=True, slots=True)
class Attacker:
    name: str
    capability: spec.Capability
    automated: bool
    intent: spec.Intent
    since: datetime.date | None


@dataclass(frozen=True, slots=True)
class Surface:
    name: str
    summary: str
    authority: spec.Authority
    notices: tuple[str, ...]
    owner: Owner
    reviewed: datetime.date
    review_stale: bool
    untrusted_code: UntrustedCode
    attackers: Mapping[str, Attacker]
    assets: Mapping[str, Asset]
    out_of_scope: tuple[str, ...]
    open_questions: tuple[str, ...]
    environments: Mapping[str, Environment]
    evidence: Mapping[str, Evidence]
    """What something public cites. Another surface's evidence is known as `surface/id`, as its assets are."""


@dataclass(frozen=True, slots=True)
class Layer:
    title: str
    summary: str


@dataclass(frozen=True, slots=True)
class Control:
    layer: str
    title: str
    question: str
    level: ControlLevel
    applies_to: tuple[EnvironmentClass, ...]
    why: str
    how_to_check: str
    nist_800_53: tuple[str, ...]
    attack: tuple[str, ...]
    sources: tuple[str, ...]
    origin: Literal["built-in", "added", "raised"]
    dropped_reason: str | None


@dataclass(frozen=True, slots=True)
class Checklist:
    id: str
    name: str
    layers: Mapping[str, Layer]
    controls: Mapping[str, Control]


@dataclass(frozen=True, slots=True)
class PublicView:
    format: Literal[1]
    date: datetime.date
    draft: bool
    surfaces: Mapping[str, Surface]
    checklist: Checklist


def count_statuses(answers: Iterable[Answer]) -> dict[Status, int]:
    counts = Counter(answer.status for answer in answers)
    return {status: counts[status] for status in STATUSES}
