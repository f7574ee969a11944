"""The assessment of a project. It holds private text too, so publish only through the public view."""

import datetime
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from posture.advisories.matching import AdvisoryMatch
from posture.assess.junit import ReportedTest
from posture.citations.configs import RecordedConfig
from posture.citations.record import CitationCheck
from posture.deploy.agents import companions_of, hook_scripts_of
from posture.deploy.config import ConfigReport, Configs
from posture.deploy.model.watched import WatchedFiles
from posture.deploy.rules.openings import CONTROLS_THAT_OPEN
from posture.deploy.verdict import Verdict
from posture.files.disk import Files
from posture.findings import Finding, InputError
from posture.probe.record import ProbeRecord
from posture.records import record
from posture.spec.checklist import Control, EnvironmentClass, keys_accepting
from posture.spec.evidence import Evidence
from posture.spec.merging import MergedAnswer, MergedEnvironment
from posture.spec.model import SETTLED_BY, Acceptance, Answer, Boundary, Claim, Detection, Watch
from posture.spec.project import Place, Project, Spec
from posture.spec.vocabulary import Assurance, BoundaryAssurance, Sensitivity, Status
from posture.text import Plural

EvidenceState: TypeAlias = Literal["checked", "unchecked", "stale", "broken"]
AdvisoryCoverage: TypeAlias = Literal["no-component", "not-checked", "incomplete", "no-record", "checked"]
DepthConcern: TypeAlias = Literal["no-boundary", "single-barrier"]


class AssessedEvidence(NamedTuple):
    """Known by `surface` and `id` together, since an inherited answer cites its own surface's evidence."""

    surface: str
    id: str
    item: Evidence
    place: Place
    state: EvidenceState
    """`checked` is a verified citation, a file with its text, or a probe record or test run that is not
    `stale`. A test that failed is `broken`."""
    date: datetime.date | None
    """For a test, the day on which it ran; None without a report, or if the report has no date."""
    problem: InputError | None = None
    citation: CitationCheck | None = None
    probe: ProbeRecord | None = None
    test: ReportedTest | None = None
    """None if no report was given."""
    digest: str | None = None
    """Of a cited file's content, whatever its line ends."""

    @property
    def is_support(self) -> bool:
        return self.item.kind != "search" and self.state != "broken"


class NamedAsset(NamedTuple):
    surface: str
    id: str
    name: str
    sensitivity: Sensitivity
    place: Place
    """Where it is listed, in `reaches` or `protects`."""


class AssessedAcceptance(NamedTuple):
    key: str
    acceptance: Acceptance
    place: Place
    state: Literal["valid", "expired", "third-party", "automated-attacker", "not-acceptable"]
    is_withheld_elsewhere: bool = False
    """It is shared with a surface in which it may cover a withheld answer, so its reason is not published."""
    gaps: frozenset[str] | None = None
    """What its `covers` lists for this environment, in lower case. None if it has no such list."""

    @property
    def is_valid(self) -> bool:
        return self.state == "valid"

    def covers(self, keys: Iterable[str]) -> bool:
        """Whether its `covers` leaves room for the gap that these keys accept."""
        return self.gaps is None or not self.gaps.isdisjoint(map(str.lower, keys))


@record
class Observation:
    """A verdict on one control, from a boundary's config, or from a probe record or a test."""

    verdict: Verdict
    boundary: str | None = None
    record: AssessedEvidence | None = None


@record
class AssessedAnswer:
    control: Control
    merged: MergedAnswer
    status: Status
    is_gap: bool
    withheld: bool
    """Use this, never `answer.withheld`, since it persists through overrides."""
    in_class: bool
    """False if the control does not apply to the environment's class, or was dropped."""
    assurance: Assurance
    how: str | None
    """Its own words, or else those of the config that settles it. Use this, never `answer.how`."""
    how_from: Observation | None
    """Set if `how` has that config's words."""
    evidence: tuple[AssessedEvidence, ...]
    disputed_by: tuple[AssessedEvidence, ...]
    config: Observation | None
    """The verdict of the one config that the answer is checked against."""
    tested_by: Observation | None
    """A current probe record or a passing test that confirms the control."""
    contradictions: tuple[Observation, ...]
    """From every bound config, probe record and test, apart from those in `not_repeated`."""
    not_repeated: tuple[Observation, ...]
    """From the configs of outer layers that lack a protection which the answer credits to an inner one."""
    refuted_by: Observation | None
    """The contradiction, if any, that makes an `enforced` or `not-applicable` answer an error."""
    acceptance: AssessedAcceptance | None
    """For a gap only. It may be expired or invalid."""

    @property
    def answer(self) -> Answer:
        return self.merged.answer

    @property
    def place(self) -> Place:
        return self.merged.place

    @property
    def is_settled(self) -> bool:
        """Whether its config confirms an `enforced` answer, or shows the gap of an `absent` one."""
        return self.config is not None and self.config.verdict.outcome == SETTLED_BY.get(self.status)


class Failure(NamedTuple):
    """What follows if one boundary fails. Open boundaries are taken to have failed already."""

    falls_with: tuple[str, ...]
    still_holds: tuple[str, ...]
    depth_left: int
    reachable: tuple[NamedAsset, ...]
    """Newly within reach at once."""
    reachable_once_inner_fail: tuple[NamedAsset, ...]
    """Further assets, within reach when the boundaries inside this one have failed too."""
    noticed_by: tuple[str, ...]
    """Current detections that watch this boundary. Their sensor may be inside, and they may be undrilled."""


class BoundaryAdvisory(NamedTuple):
    match: AdvisoryMatch
    acceptance: AssessedAcceptance | None


class AssessedWatch(NamedTuple):
    """An entry of a boundary's `watch`, or its `opaque` config."""

    entry: Watch
    place: Place
    files: Files
    paths: tuple[str, ...]
    problem: InputError | None

    @property
    def watched(self) -> WatchedFiles:
        entry = self.entry
        obeyed = (*companions_of(self.paths), *hook_scripts_of(self.paths, self.files))
        return WatchedFiles(
            label=Plural("the watched files"),
            reason="the spec watches it, as something that can change the sandbox",
            span=self.place.key_span(),
            patterns=(*entry.files, *(() if entry.between else obeyed)),
            between=entry.between,
            lists_hosts=entry.hosts == "allowed",
            inert=entry.inert,
            allows=entry.allows,
            denies=entry.denies,
        )


class AssessedBoundary(NamedTuple):
    id: str
    boundary: Boundary
    place: Place
    protects: tuple[NamedAsset, ...]
    evidence: tuple[AssessedEvidence, ...]
    config: ConfigReport | None
    """None too for files in another repository that `posture verify` has not read."""
    recorded: RecordedConfig | None
    """For files in another repository: when they were read, and the date of their commit."""
    config_problem: InputError | None
    config_place: Place
    """Of its `config`, or of the `rebind` entry that changed it."""
    watches: tuple[AssessedWatch, ...]
    assurance: BoundaryAssurance
    shown_by: Verdict | None
    """Set if it is `configured`: the place in the files that shows this kind of boundary."""
    contradiction: Verdict | None
    """Why its `runtime` is not what the config selects."""
    opening: Verdict | None
    """The grant that opens it. Use this, never `config.opening`, since a runtime may contain that grant."""
    may_be_open: bool
    """Its config leaves unsettled whether the code has something that amounts to the host."""
    is_open: bool
    """It adds no depth, because it is `bypassed` or has an `opening` or a `contradiction`."""
    barrier: int | None
    """Boundaries with the same number fail together. It counts from 1, innermost first; None if open."""
    failure: Failure
    advisory_coverage: AdvisoryCoverage
    """`incomplete`: some records were unreadable. `no-record`: none names this package."""
    advisories: tuple[BoundaryAdvisory, ...]


def digest_of(boundaries: Mapping[str, AssessedBoundary]) -> str | None:
    digests = [
        each.config.digest if each.config else "unreadable"
        for each in boundaries.values()
        if each.boundary.config
    ]
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()[:32] if digests else None


class AssessedDetection(NamedTuple):
    id: str
    detection: Detection
    place: Place
    evidence: tuple[AssessedEvidence, ...]
    is_current: bool
    staged: int
    caught: int
    last_drill: datetime.date | None


class Period(NamedTuple):
    since: datetime.date
    until: datetime.date


class AssessedClaim(NamedTuple):
    id: str
    claim: Claim
    place: Place
    counted: tuple[str, ...]
    not_counted: Mapping[str, str]
    """Each other detection that the claim names, with the reason, as in `its sensor is inside`."""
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


class AssessedEnvironment(NamedTuple):
    merged: MergedEnvironment
    """Its name, summary, execution, `no_boundaries` and what it inherits."""
    boundaries: Mapping[str, AssessedBoundary]
    """Innermost first."""
    depth: int | None
    depth_checked: int | None
    """The depth from `configured` boundaries alone. None if the depth is unknown."""
    depth_concern: DepthConcern | None
    depth_acceptance: AssessedAcceptance | None
    reaches: tuple[NamedAsset, ...]
    unguarded: tuple[NamedAsset, ...]
    """Assets that only open boundaries protect."""
    evidence: tuple[AssessedEvidence, ...]
    answers: Mapping[str, AssessedAnswer]
    """In the checklist's order."""
    unanswered: tuple[Control, ...]
    """The controls of its class that have no answer."""
    acceptances: Mapping[str, AssessedAcceptance]
    detections: Mapping[str, AssessedDetection]
    claims: Mapping[str, AssessedClaim]
    outdated_probes: tuple[AssessedEvidence, ...]
    """Records that confirm nothing here: they were made for another environment, or another config."""

    def source_dates(self, *, public_only: bool = False) -> list[datetime.date]:
        """Of the commits that it rests on: its `source` evidence, and its configs in other repositories."""
        answers = [each for each in self.answers.values() if each.evidence]
        cited = (
            *self.evidence,
            *(item for each in self.boundaries.values() for item in each.evidence),
            *(item for each in self.detections.values() for item in each.evidence),
            *(item for each in answers if not (public_only and each.withheld) for item in each.evidence),
        )
        return [
            *(each.item.date for each in cited if each.item.kind == "source"),
            *(each.recorded.commit_date for each in self.boundaries.values() if each.recorded),
        ]

    @property
    def config_digest(self) -> str | None:
        """Of the meaning of every bound config; None if there is none."""
        return digest_of(self.boundaries)

    @property
    def newest_source(self) -> datetime.date | None:
        """What only withheld answers cite is left out."""
        return max(self.source_dates(public_only=True), default=None)

    @property
    def id(self) -> str:
        return self.merged.id

    @property
    def place(self) -> Place:
        return self.merged.place

    @property
    def run_by(self) -> str | None:
        return self.merged.written.run_by

    @property
    def missing(self) -> tuple[Control, ...]:
        """The unanswered controls that need an answer. A place that others run needs none."""
        return () if self.run_by else self.unanswered

    @property
    def environment_class(self) -> EnvironmentClass:
        return self.merged.environment_class

    @property
    def openings(self) -> list[Verdict]:
        """Why each config that opens its boundary does so."""
        return [each.opening for each in self.boundaries.values() if each.opening]

    @property
    def withholds_openings(self) -> bool:
        """An open boundary is always shown, but why its config opens it is a verdict on a control."""
        return any(map(self.withholds, CONTROLS_THAT_OPEN))

    def withholds(self, key: str) -> bool:
        """Whether this control, or for `layer.*` and `control-gap` a gap that it covers, is withheld."""
        if key in self.answers:
            return self.answers[key].withheld
        gaps = (control for control, answer in self.answers.items() if answer.withheld and answer.is_gap)
        return any(key in keys_accepting(control) for control in gaps)


class AssessedSurface(NamedTuple):
    spec: Spec
    evidence: Mapping[str, AssessedEvidence]
    environments: Mapping[str, AssessedEnvironment]
    acceptances: tuple[AssessedAcceptance, ...]
    """Every one that is written, at either level."""
    is_sound: bool
    """It, and all that it inherits, was read without a mistake. Never publish one that is not, even as
    a draft: a misspelt `withheld` or `visibility` would let its text out."""

    @property
    def id(self) -> str:
        return self.spec.id

    def used_files(self) -> Iterator[str]:
        """The cited files, probe records, configs and watched files that its check read or looked for."""
        for evidence in self.evidence.values():
            if evidence.item.kind == "file" or evidence.item.kind == "probe":
                yield evidence.item.path
        for environment in self.environments.values():
            for each in environment.boundaries.values():
                if each.boundary.config and not each.boundary.config.repo:
                    yield from each.boundary.config.files
                    yield from (*each.config.paths, *each.config.watched_paths()) if each.config else ()
                for watch in each.watches:
                    yield from (*watch.watched.patterns, *watch.paths)


class Assessment(NamedTuple):
    project: Project
    surfaces: tuple[AssessedSurface, ...]
    """In the order of their paths. Ids are unique among the sound ones."""
    findings: tuple[Finding, ...]
    """Problems met while reading and resolving. The rules add the rest."""
    configs: Configs
    """`diff` reads further targets and files through it."""

    def environments(self) -> Iterator[AssessedEnvironment]:
        return (each for surface in self.surfaces for each in surface.environments.values())

    def boundaries(self) -> Iterator[AssessedBoundary]:
        return (each for environment in self.environments() for each in environment.boundaries.values())


def key_in(surface: str, entry: NamedAsset | AssessedEvidence) -> str:
    """How `surface` knows an asset or a piece of evidence, which it may have inherited."""
    return entry.id if entry.surface == surface else f"{entry.surface}/{entry.id}"
