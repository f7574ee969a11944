"""Puts the assessment of a project together."""

from posture.assess.acceptances import assess_acceptance, first_of, within
from posture.assess.answers import AnswerJudge
from posture.assess.boundaries import BoundaryAssessor, assets_named
from posture.assess.claims import assess_claim
from posture.assess.depth import checked_depth, within_reach
from posture.assess.evidence import EvidenceIndex
from posture.assess.junit import JunitReports
from posture.assess.result import (
    AssessedAcceptance,
    AssessedDetection,
    AssessedEnvironment,
    AssessedSurface,
    Assessment,
    DepthConcern,
)
from posture.findings import UNREADABLE_RULES
from posture.spec.checklist import keys_accepting
from posture.spec.merging import MergedEnvironment
from posture.spec.model import Acceptance, Detection
from posture.spec.project import Place, Project, Spec
from posture.spec.resolve import resolve


def assess(project: Project, reports: JunitReports | None = None) -> Assessment:
    return _Assessor(project, reports).assessment()


class _Assessor:
    def __init__(self, project: Project, reports: JunitReports | None) -> None:
        self.project = project
        self.resolution = resolve(project)
        self.evidence = EvidenceIndex(project, reports)
        self.boundaries = BoundaryAssessor(project, self.evidence)
        self.boundaries.read_ahead(self.resolution.environments.values())
        self.findings = (
            *project.findings,
            *self.resolution.findings,
            *self.evidence.findings,
            *self.boundaries.findings,
        )
        self.invalid_paths = {each.file for each in self.findings if each.rule in UNREADABLE_RULES}
        self.shared_over_withheld = self._shared_over_withheld() if project.settings.accepted else set()

    def assessment(self) -> Assessment:
        return Assessment(
            self.project,
            tuple(map(self._surface, self.project.specs)),
            self.findings,
            self.boundaries.configs,
        )

    def _surface(self, spec: Spec) -> AssessedSurface:
        merged = [self.resolution.environments[spec, name] for name in spec.surface.environments]
        acceptances = {
            place: self._acceptance(acceptance, place)
            for accepted in (self.project.acceptances_of(spec), *(each.accepted for each in merged))
            for acceptance, place in accepted.values()
        }
        return AssessedSurface(
            spec=spec,
            evidence=self.evidence.by_spec[spec],
            environments={each.id: self._environment(each, acceptances) for each in merged},
            acceptances=tuple(acceptances.values()),
            is_sound=all(map(self._is_sound, merged)),
        )

    def _is_sound(self, environment: MergedEnvironment) -> bool:
        if environment.ancestors is None:
            return False
        specs = (environment.place.spec, *environment.ancestors)
        return not any(spec.path in self.invalid_paths for spec in specs)

    def _shared_over_withheld(self) -> set[str]:
        """The keys in posture.yaml whose reasons may describe a withheld answer."""
        return {
            key
            for environment in self.resolution.environments.values()
            for control, answer in environment.answers.items()
            if answer.withheld
            for key in keys_accepting(control)
            if key in environment.accepted and environment.accepted[key].place.settings
        }

    def _acceptance(self, acceptance: Acceptance, place: Place) -> AssessedAcceptance:
        assessed = assess_acceptance(acceptance, place, self.project)
        if place.settings and assessed.key in self.shared_over_withheld:
            return assessed._replace(is_withheld_elsewhere=True)
        return assessed

    def _environment(
        self, merged: MergedEnvironment, written: dict[Place, AssessedAcceptance]
    ) -> AssessedEnvironment:
        checklist = self.project.checklist
        acceptances = {key: within(merged, written[entry.place]) for key, entry in merged.accepted.items()}
        detections = {name: self._detection(*entry) for name, entry in merged.detections.items()}
        boundaries = self.boundaries.assess(merged, detections, acceptances)
        barriers = {name: each.barrier for name, each in boundaries.items() if each.barrier}
        depth = None if merged.no_boundaries == "unknown" else len(set(barriers.values()))
        concern = _depth_concern(merged, depth)
        evidence = tuple(
            item for name, place in merged.evidence for item in self.evidence.lookup(place.spec, [name])
        )
        judge = AnswerJudge(merged, boundaries, evidence, acceptances, checklist, self.evidence)
        answers = {control: judge.assess(control, entry) for control, entry in merged.answers.items()}
        return AssessedEnvironment(
            merged=merged,
            boundaries=boundaries,
            depth=depth,
            depth_checked=None if depth is None else checked_depth(boundaries),
            depth_concern=concern,
            depth_acceptance=first_of([concern], acceptances) if concern else None,
            reaches=assets_named(merged.reaches),
            unguarded=within_reach({name: each.protects for name, each in boundaries.items()}, barriers, ()),
            evidence=evidence,
            answers=answers,
            unanswered=tuple(
                each
                for each in checklist.by_class[merged.environment_class].values()
                if each.id not in answers
            ),
            acceptances=acceptances,
            detections=detections,
            claims={
                name: assess_claim(claim, merged.place.child("claims", name), detections, boundaries)
                for name, claim in merged.written.claims.items()
            },
            outdated_probes=tuple(judge.outdated.values()),
        )

    def _detection(self, detection: Detection, place: Place) -> AssessedDetection:
        today = self.project.today
        return AssessedDetection(
            id=str(place.path[-1]),
            detection=detection,
            place=place,
            evidence=self.evidence.lookup(place.spec, detection.evidence),
            is_current=detection.since <= today <= (detection.until or today),
            staged=sum(drill.staged for drill in detection.drills),
            caught=sum(drill.caught for drill in detection.drills),
            last_drill=max((drill.date for drill in detection.drills), default=None),
        )


def _depth_concern(environment: MergedEnvironment, depth: int | None) -> DepthConcern | None:
    if environment.execution == "parsed":
        return None
    if not depth:
        return "no-boundary"
    surface = environment.place.spec.surface
    faces_novel_exploits = any(
        attacker.capability == "novel-exploits" for attacker in surface.attackers.values()
    )
    is_exposed = faces_novel_exploits or surface.untrusted_code.submitters == "anyone"
    return "single-barrier" if depth == 1 and is_exposed else None
