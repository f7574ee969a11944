"""What a rule is given, and how it makes a finding."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from posture.assess.acceptances import concerns_advisories
from posture.assess.result import (
    AssessedAcceptance,
    AssessedAnswer,
    AssessedBoundary,
    AssessedEnvironment,
    AssessedSurface,
    BoundaryAdvisory,
)
from posture.assess.withholding import gives_away
from posture.deploy.verdict import Verdict
from posture.findings import Finding, Level, Span
from posture.spec.checklist import Control
from posture.spec.project import Place, Project
from posture.text import shown

Related = tuple[tuple[Span, str], ...]


class Graded(Protocol):
    """The parts of a `Rule` that decide how serious its findings are."""

    id: str
    level: Level
    follows_control: bool
    softened: bool


class Wording(NamedTuple):
    """Of a finding that can be accepted."""

    message: str
    help: str
    is_note: bool = False
    cause: Span | None = None


def as_clause(sentence: str) -> str:
    is_plain_word = sentence.split(" ")[0][1:].islower() or sentence.startswith("A ")
    return (sentence[0].lower() + sentence[1:] if is_plain_word else sentence).rstrip(".")


@dataclass(slots=True)
class SurfaceScope:
    project: Project
    surface: AssessedSurface

    @property
    def is_third_party(self) -> bool:
        return self.surface.spec.surface.authority == "third-party"

    @property
    def is_private(self) -> bool:
        return self.surface.spec.is_private

    def finding(
        self,
        rule: Graded,
        message: str,
        help: str,
        span: Span,
        *,
        subject: str,
        environment: str | None = None,
        control: Control | None = None,
        is_note: bool = False,
        detail: str = "",
        label: str = "",
        related: Related = (),
        withheld: bool = False,
        cause: Span | None = None,
    ) -> Finding:
        """`subject` tells it from the rule's other findings, so it must hold no line, date or figure."""
        level: Level = rule.level
        if is_note or (rule.softened and self.is_third_party):
            level = "note"
        elif rule.follows_control and control and control.level == "should":
            level = "warning"
        return Finding(
            rule.id,
            level,
            message,
            help,
            span,
            surface=self.surface.id,
            environment=environment or self._environment_id(),
            control=control.id if control else None,
            subject=subject,
            detail=detail,
            label=label,
            related=related,
            private=withheld or self.is_private,
            cause=cause,
        )

    def too_old(self, date: datetime.date) -> str | None:
        days, limit = (self.project.today - date).days, self.project.settings.review_days
        return f"is {days} days old, past the limit of {limit}" if self.project.is_stale(date) else None

    def acceptances(self, *states: str) -> list[AssessedAcceptance]:
        """Those in one of these states, apart from any that has a mistake and so a finding already."""
        return [
            each
            for each in self.surface.acceptances
            if each.state in states and not each.place.document.lost(*each.place.path)
        ]

    def covered_by(self, accepted: AssessedAcceptance) -> list[AssessedEnvironment]:
        written_in = accepted.place.environment
        return [each for each in self.surface.environments.values() if written_in in (None, each.id)]

    def acceptance_finding(
        self,
        rule: Graded,
        what: str,
        help: str,
        accepted: AssessedAcceptance,
        key: str | None = None,
        *,
        is_about_surface: bool = False,
    ) -> Finding:
        """One in posture.yaml is reported once for all its surfaces, unless the fault is this surface's."""
        place, settings = accepted.place, self.project.settings
        is_withheld = accepted.is_withheld_elsewhere or any(
            each.withholds(accepted.key) for each in self.covered_by(accepted)
        )
        whose = f" for {self.surface.id}" if place.settings and is_about_surface else ""
        finding = self.finding(
            rule,
            f"the acceptance of {shown(accepted.key)}{whose} {what}",
            help,
            place.value_span(key) if key else place.key_span(),
            subject=accepted.key,
            environment=place.environment,
            control=self.project.checklist.known.get(accepted.key),
            withheld=is_withheld or (concerns_advisories(accepted.key) and not settings.publish_advisories),
        )
        if place.settings is None or is_about_surface:
            return finding
        sharing = settings.accepted[accepted.key].surfaces
        is_private = any(spec.is_private for spec in self.project.specs if spec.id in sharing)
        return replace(finding, surface=None, private=finding.private or is_private)

    def _environment_id(self) -> str | None:
        return None


@dataclass(slots=True)
class EnvironmentScope(SurfaceScope):
    environment: AssessedEnvironment

    @property
    def is_private(self) -> bool:
        specs = (self.surface.spec, *(self.environment.merged.ancestors or ()))
        return any(spec.is_private for spec in specs)

    def _environment_id(self) -> str:
        return self.environment.id

    def is_inherited(self, place: Place) -> bool:
        return place.spec is not self.surface.spec or place.environment not in (None, self.environment.id)

    def span_of(self, place: Place, *steps: str) -> Span:
        """Where to point in this spec: at the entry itself, or at the `inherits` that brought it."""
        if self.is_inherited(place):
            return self.environment.place.value_span("inherits")
        return place.key_span(*steps)

    def answer_finding(
        self,
        rule: Graded,
        message: str,
        help: str,
        answer: AssessedAnswer,
        *,
        is_note: bool = False,
        detail: str = "",
        related: Related = (),
        cause: Span | None = None,
        quoted: Verdict | None = None,
    ) -> Finding:
        """`quoted` is the verdict of a config, if the finding gives its reason."""
        is_withheld = quoted is not None and gives_away(self.environment, answer.control.id, quoted)
        if self.is_inherited(answer.place):
            related = ((answer.place.key_span(), "inherited from here"), *related)
        return self.finding(
            rule,
            message,
            help,
            self.span_of(answer.place),
            subject="answer",
            detail=detail or answer.status,
            control=answer.control,
            is_note=is_note,
            related=related,
            withheld=answer.withheld or is_withheld,
            cause=cause,
        )

    def depth_finding(self, rule: Graded, message: str, fix: str) -> Finding:
        environment, openings = self.environment, self.environment.openings
        wording = self.acceptable(message, fix, rule.id, environment.depth_acceptance)
        return self.finding(
            rule,
            wording.message,
            wording.help,
            self.span_of(environment.merged.boundaries_place),
            subject="depth",
            is_note=wording.is_note,
            related=tuple((opening.span, opening.reason) for opening in openings),
            withheld=bool(openings) and environment.withholds_openings,
            cause=wording.cause,
        )

    def advisories(self) -> Iterator[tuple[AssessedBoundary, BoundaryAdvisory, str]]:
        """Each match, with words for the component that it is about."""
        for boundary in self.environment.boundaries.values():
            if component := boundary.boundary.component:
                where = f"`{boundary.id}` in {self.environment.id} (version {component.version})"
                yield from ((boundary, advisory, where) for advisory in boundary.advisories)

    def advisory_finding(
        self, rule: Graded, message: str, fix: str, boundary: AssessedBoundary, advisory: BoundaryAdvisory
    ) -> Finding:
        wording = self.acceptable(message, fix, advisory.match.id, advisory.acceptance)
        return self.finding(
            rule,
            wording.message,
            wording.help,
            self.span_of(boundary.place, "component", "version"),
            subject=f"{boundary.id} {advisory.match.id}",
            is_note=wording.is_note,
            withheld=not self.project.settings.publish_advisories,
            cause=wording.cause,
        )

    def acceptable(self, message: str, fix: str, key: str, accepted: AssessedAcceptance | None) -> Wording:
        """For something that can be accepted under `key`."""
        if self.is_third_party:
            return Wording(message, "ask the system's operators; a third party can only report this")
        if accepted is None:
            keys = "`reason`, `by`, `until` and `basis`"
            return Wording(message, f"{fix}, or add `{key}` under `accepted` with {keys}")
        if not accepted.is_valid:
            place = accepted.place
            line = f"line {place.key_span().line}" + (
                f" of {place.document.source.path}" if place.settings else ""
            )
            cause = place.value_span("until") if accepted.state == "expired" else None
            return Wording(message, f"{fix}, or mend its acceptance on {line}", cause=cause)
        until = accepted.acceptance.until
        return Wording(f"{message}; accepted until {until}", f"{fix} by then, or renew the acceptance", True)
