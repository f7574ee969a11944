"""The public view: all that a page or an export may show.

Each field is a key of `posture export json`, so add fields but never rename or remove one.
"""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from posture.assess.result import EvidenceState
from posture.deploy.model.grants import GrantKind
from posture.diff.change import Direction
from posture.spec import vocabulary as spec
from posture.spec.checklist import ControlLevel, EnvironmentClass

PublicStatus: TypeAlias = Literal[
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
STATUSES: tuple[PublicStatus, ...] = get_args(PublicStatus)
PublicAdvisoryCoverage: TypeAlias = Literal[
    "no-component", "not-checked", "not-published", "incomplete", "no-record", "checked"
]
PublicHistoryGap: TypeAlias = Literal["shallow-clone", "limit", "no-repository"]


@dataclass(frozen=True, slots=True)
class PublicPeriod:
    since: datetime.date
    until: datetime.date


@dataclass(frozen=True, slots=True)
class PublicTest:
    name: str
    classname: str | None
    result: Literal["passed", "failed", "skipped", "missing"] | None
    """None if no report was given."""


@dataclass(frozen=True, slots=True)
class PublicEvidence:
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
    test: PublicTest | None = None
    texts_ruled_out: int = 0
    """How many texts `lacks` has. The texts themselves are as private as `contains`."""


@dataclass(frozen=True, slots=True)
class PublicAsset:
    id: str
    name: str
    sensitivity: spec.Sensitivity


@dataclass(frozen=True, slots=True)
class PublicAcceptance:
    reason: str | None
    """None where it may speak of a withheld answer."""
    by: str
    until: datetime.date
    basis: spec.AcceptanceBasis
    state: Literal["valid", "expired", "invalid"]


@dataclass(frozen=True, slots=True)
class PublicObservation:
    """What a boundary's config, a probe record or a test says about one control."""

    source: Literal["config", "probe", "test"]
    reason: str
    file: str | None
    line: int | None
    """It and `file` are None for a test."""
    boundary: str | None
    evidence: str | None
    url: str | None = None


@dataclass(frozen=True, slots=True)
class PublicAnswer:
    status: PublicStatus
    required: bool
    assurance: spec.Assurance | None = None
    stated_status: spec.Status | None = None
    how: str | None = None
    by: str | None = None
    written_in: Literal["environment", "surface"] | None = None
    inherited_from: str | None = None
    evidence: tuple[str, ...] = ()
    disputed_by: tuple[str, ...] = ()
    confirmations: tuple[PublicObservation, ...] = ()
    contradictions: tuple[PublicObservation, ...] = ()
    acceptance: PublicAcceptance | None = None
    how_from_config: bool = False
    """`how` has the config's words: plain text with code spans, not Markdown."""
    not_repeated: tuple[PublicObservation, ...] = ()
    """From layers that lack a protection which another one gives."""


@dataclass(frozen=True, slots=True)
class PublicFailure:
    falls_with: tuple[str, ...]
    still_holds: tuple[str, ...]
    depth_left: int
    reachable: tuple[PublicAsset, ...]
    reachable_once_inner_fail: tuple[PublicAsset, ...]
    noticed_by: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PublicComponent:
    purl: str
    version: str


@dataclass(frozen=True, slots=True)
class PublicConfig:
    format: str
    files: tuple[str, ...]
    readable: bool
    urls: tuple[str | None, ...]
    """One for each of `files`."""
    repo: str | None
    commit: str | None
    commit_date: datetime.date | None
    checked_on: datetime.date | None
    at_head: Literal["same", "changed", "gone"] | None
    """It and the dates are set once `posture verify` has read the files in `repo`."""


@dataclass(frozen=True, slots=True)
class PublicWatch:
    """Files in which any change is stopped for review. They show nothing about any control."""

    files: tuple[str, ...]
    """Files, folders or globs."""
    is_partial: bool
    """Only the lines between two markers are watched."""
    is_found: bool
    """False if the entry matches no file, so that nothing is watched."""
    hosts: tuple[str, ...] | None
    """The team's own list of the hosts that the code may reach. None unless it is published."""
    agent: str | None
    """The AI agent whose settings are among the files."""


@dataclass(frozen=True, slots=True)
class PublicGrant:
    kind: GrantKind
    value: str
    file: str
    line: int
    url: str | None
    boundary: str | None = None


@dataclass(frozen=True, slots=True)
class PublicAdvisory:
    id: str
    aliases: tuple[str, ...]
    summary: str
    outcome: Literal["affected", "unevaluated"]
    reason: str
    fixed: tuple[str, ...]
    acceptance: PublicAcceptance | None
    url: str | None


@dataclass(frozen=True, slots=True)
class PublicBoundary:
    id: str
    name: str
    kind: spec.BoundaryKind
    how: str | None
    open: bool
    open_reason: str | None
    barrier: int | None
    protects: tuple[PublicAsset, ...]
    evidence: tuple[str, ...]
    config: PublicConfig | None
    component: PublicComponent | None
    advisory_coverage: PublicAdvisoryCoverage
    advisories: tuple[PublicAdvisory, ...] | None
    """None unless records were searched and the results are published, so that it never reads as clean."""
    failure: PublicFailure
    assurance: spec.BoundaryAssurance
    shown_by: PublicObservation | None
    """The line that shows this kind of boundary, if it is `configured`."""
    contradicted: bool
    """The config selects another runtime than the spec names. It is then `open` too."""
    grants: tuple[PublicGrant, ...] | None
    """None unless its config has `publish: true` and was read, so that it never reads as nothing granted."""
    grants_withheld: bool
    """`grants` would leave out any that bears on a withheld answer."""
    unread_settings: int | None
    """How many settings posture did not understand. None wherever `grants` is."""
    may_be_open: bool
    """Its config leaves that unsettled. False if an answer that bears on it is withheld."""
    grants_unsettled: tuple[GrantKind, ...]
    """The kinds of which the code may have more than `grants` lists."""
    grants_ruled_out: tuple[GrantKind, ...]
    """The kinds of which the config confirms that the code has none."""
    bypassed: bool = False
    """It is `open` because the spec does not count it, and not because of a fault in its config."""
    watches: tuple[PublicWatch, ...] = ()
    """Its `opaque` config, then the entries of its `watch`."""
    also_watched: tuple[str, ...] = ()
    """Words for what posture watches around the target by itself. Empty without `publish: true`."""


@dataclass(frozen=True, slots=True)
class PublicDrill:
    date: datetime.date
    staged: int
    caught: int


@dataclass(frozen=True, slots=True)
class PublicDetection:
    signal: str
    watches: tuple[str, ...]
    sensor: spec.Sensor
    since: datetime.date
    until: datetime.date | None
    current: bool
    drills: tuple[PublicDrill, ...]
    staged: int
    caught: int
    last_drill: datetime.date | None
    last_drill_stale: bool
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PublicClaim:
    statement: str
    since: datetime.date
    until: datetime.date
    incidents: int
    falsified_by: str | None
    counted: tuple[str, ...]
    not_counted: Mapping[str, str]
    watched_periods: tuple[PublicPeriod, ...]
    current_threat_periods: tuple[PublicPeriod, ...]
    threat_since: datetime.date | None
    claimed_years: float
    watched_years: float
    current_threat_years: float | None
    staged: int
    caught: int
    catch_rate: float | None
    max_rate_per_year: float | None


@dataclass(frozen=True, slots=True)
class PublicEnvironment:
    name: str
    summary: str | None
    execution: spec.Execution
    class_: EnvironmentClass
    inherits: str | None
    depth: int | None
    depth_concern: Literal["no-boundary", "single-barrier"] | None
    depth_acceptance: PublicAcceptance | None
    boundaries: tuple[PublicBoundary, ...]
    """Innermost first. With none, `depth` tells `none` (0) from `unknown` (None)."""
    reaches: tuple[PublicAsset, ...]
    unguarded: tuple[PublicAsset, ...]
    evidence: tuple[str, ...]
    outdated_probes: tuple[str, ...]
    evidence_dates: PublicPeriod | None
    counts: Mapping[PublicStatus, int]
    controls: Mapping[str, PublicAnswer]
    detections: Mapping[str, PublicDetection]
    claims: Mapping[str, PublicClaim]
    depth_checked: int | None
    """The depth from `configured` boundaries alone."""
    assurance_counts: Mapping[spec.Assurance, int]
    """Of the `enforced` answers."""
    newest_source: datetime.date | None
    newest_source_days: int | None
    """Its age on the day of the check."""
    sources_stale: bool
    run_by: str | None = None
    """Who runs it, if those who run the surface do not. The checklist was then not applied."""
    not_asked: tuple[str, ...] = ()
    """The controls that `run_by` leaves out of `controls` and `counts`. Each may be a gap."""
    own_evidence_dates: PublicPeriod | None = None
    """Without what is cited only by answers for the whole surface."""
    boundary_evidence_date: datetime.date | None = None
    """Of the oldest evidence that its boundaries rest on."""
    boundary_evidence_stale: bool = False
    grants: tuple[PublicGrant, ...] | None = None
    """Through all the boundaries that publish theirs. It and the next two are as on a boundary."""
    grants_unsettled: tuple[GrantKind, ...] = ()
    grants_ruled_out: tuple[GrantKind, ...] = ()


@dataclass(frozen=True, slots=True)
class PublicOwner:
    name: str
    contact: str | None


@dataclass(frozen=True, slots=True)
class PublicUntrustedCode:
    what: str
    submitters: spec.Submitters


@dataclass(frozen=True, slots=True)
class PublicAttacker:
    name: str
    capability: spec.Capability
    automated: bool
    intent: spec.Intent
    since: datetime.date | None


@dataclass(frozen=True, slots=True)
class PublicSurface:
    name: str
    summary: str
    authority: spec.Authority
    notices: tuple[str, ...]
    owner: PublicOwner
    reviewed: datetime.date
    review_stale: bool
    untrusted_code: PublicUntrustedCode
    attackers: Mapping[str, PublicAttacker]
    assets: Mapping[str, PublicAsset]
    out_of_scope: tuple[str, ...]
    open_questions: tuple[str, ...]
    environments: Mapping[str, PublicEnvironment]
    evidence: Mapping[str, PublicEvidence]
    """What something public cites. Another surface's evidence is known as `surface/id`, as its assets are."""
    stands_until: datetime.date
    """The last day before a published acceptance or detection ends, or a review, probe or drill is due."""


@dataclass(frozen=True, slots=True)
class PublicLayer:
    title: str
    summary: str


@dataclass(frozen=True, slots=True)
class PublicControl:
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
class PublicChecklist:
    id: str
    name: str
    layers: Mapping[str, PublicLayer]
    controls: Mapping[str, PublicControl]
    addons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PublicRevision:
    commit: str
    date: datetime.date
    modified: bool
    """The files that were checked differ from the commit's."""
    repository: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class PublicChange:
    direction: Direction
    certain: bool
    surface: str | None
    environment: str | None
    what: str
    """A sentence without its full stop. Backticks mark code, and nothing else in it is markup."""
    reason: str | None
    controls: tuple[str, ...] = ()
    """The ids of those whose titles follow the colon in `what`."""
    is_effect: bool = False
    """It follows from the nearest change before it that is not an effect."""


@dataclass(frozen=True, slots=True)
class PublicCommit:
    commit: str
    date: datetime.date
    url: str | None
    changes: tuple[PublicChange, ...]
    compared: bool
    """False if one side could not be read in full, so that changes may be missing."""


@dataclass(frozen=True, slots=True)
class PublicHistory:
    entries: tuple[PublicCommit, ...]
    """Newest first."""
    incomplete: PublicHistoryGap | None
    """Why earlier commits are missing."""


@dataclass(frozen=True, slots=True)
class PublicView:
    format: Literal[1]
    date: datetime.date
    draft: bool
    surfaces: Mapping[str, PublicSurface]
    checklist: PublicChecklist
    review_days: int
    stands_until: datetime.date | None = None
    """The earliest of its surfaces'."""
    revision: PublicRevision | None = None
    history: PublicHistory | None = None
    issues_url: str | None = None
    """Where the project's repository takes questions."""


def count_statuses(answers: Iterable[PublicAnswer]) -> dict[PublicStatus, int]:
    counts = Counter(answer.status for answer in answers)
    return {status: counts[status] for status in STATUSES}


def count_assurances(answers: Iterable[PublicAnswer]) -> dict[spec.Assurance, int]:
    counts = Counter(answer.assurance for answer in answers if answer.status == "enforced")
    return {assurance: counts[assurance] for assurance in get_args(spec.Assurance)}
