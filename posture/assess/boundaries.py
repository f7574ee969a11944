"""Each boundary with its config, its place among the barriers, and its advisories."""

from collections.abc import Iterable, Iterator, Mapping

from posture.advisories.matching import Advisories
from posture.assess.acceptances import first_of
from posture.assess.boundary_verdicts import boundary_verdicts
from posture.assess.depth import barriers_of, failure_of
from posture.assess.evidence import EvidenceIndex
from posture.assess.result import (
    AdvisoryCoverage,
    AssessedAcceptance,
    AssessedBoundary,
    AssessedDetection,
    BoundaryAdvisory,
    NamedAsset,
)
from posture.assess.watches import WatchFinder
from posture.citations.configs import RecordedConfig, recorded_config
from posture.deploy.config import ConfigReport, Configs
from posture.findings import Finding, InputError, MissingToolError, finding_from
from posture.spec.merging import MergedEnvironment
from posture.spec.model import Component, Config
from posture.spec.project import Placed, Project


class BoundaryAssessor:
    """Reads each bound config, and the advisories, once for the whole project."""

    def __init__(self, project: Project, index: EvidenceIndex) -> None:
        self._index = index
        self.configs = Configs(project.files)
        self._watches = WatchFinder(project.files)
        self._advisories = _advisories_of(project)
        self.findings: list[Finding] = [
            finding_from(problem, "unreadable-advisory", project.settings_document.value_span("advisories"))
            for problem in self._advisories.problems
        ]

    def read_ahead(self, environments: Iterable[MergedEnvironment]) -> None:
        """One kind of work at a time suits the processor's caches, so a large check ends sooner."""
        configs = [
            each.config for merged in environments for each in merged.boundaries.values() if each.config
        ]
        self.configs.read_ahead([each.request for each in configs if not each.repo])

    def assess(
        self,
        environment: MergedEnvironment,
        detections: Mapping[str, AssessedDetection],
        acceptances: Mapping[str, AssessedAcceptance],
    ) -> dict[str, AssessedBoundary]:
        written, base = environment.boundaries, environment.boundaries_place
        read = {name: self._read(boundary.config) for name, boundary in written.items() if boundary.config}
        reports = {
            name: result.report if isinstance(result, RecordedConfig) else result
            for name, result in read.items()
            if result and not isinstance(result, InputError)
        }
        verdicts = boundary_verdicts(written, reports, base)
        open_ids = {
            name
            for name, verdict in verdicts.items()
            if written[name].bypassed or verdict.opening or verdict.contradiction
        }
        barriers = barriers_of(written, open_ids)
        protects = {
            name: assets_named(
                Placed(asset, base.child(name, "protects", index))
                for index, asset in enumerate(boundary.protects)
            )
            for name, boundary in written.items()
        }
        assessed = {}
        for name, boundary in written.items():
            watchers = tuple(
                each.id for each in detections.values() if each.is_current and name in each.detection.watches
            )
            result, verdict = read.get(name), verdicts[name]
            evidence = self._index.lookup(base.spec, boundary.evidence)
            is_cited = any(item.is_support for item in evidence)
            config_place = environment.rebound.get(name) or base.child(name, "config")
            assessed[name] = AssessedBoundary(
                id=name,
                boundary=boundary,
                place=base.child(name),
                protects=protects[name],
                evidence=evidence,
                config=reports.get(name),
                recorded=result if isinstance(result, RecordedConfig) else None,
                config_problem=result if isinstance(result, InputError) else None,
                config_place=config_place,
                watches=tuple(self._watches.watches(boundary, base.child(name), config_place)),
                assurance="configured" if verdict.shown_by else "cited" if is_cited else "asserted",
                shown_by=verdict.shown_by,
                contradiction=verdict.contradiction,
                opening=verdict.opening,
                may_be_open=verdict.may_be_open and name not in open_ids,
                is_open=name in open_ids,
                barrier=barriers.get(name),
                failure=failure_of(name, protects, barriers, watchers),
                advisory_coverage=self._coverage(boundary.component),
                advisories=tuple(self._matches(boundary.component, acceptances)),
            )
        return assessed

    def _read(self, config: Config) -> ConfigReport | RecordedConfig | InputError | None:
        try:
            if config.repo and config.commit:
                return recorded_config(self._index.citations, config.request, config.repo, config.commit)
            return self.configs.read(config.request)
        except MissingToolError:
            raise  # It is no fault of the spec, so the command cannot run.
        except InputError as error:
            return error

    def _coverage(self, component: Component | None) -> AdvisoryCoverage:
        if component is None:
            return "no-component"
        if not self._advisories.count:
            return "not-checked"
        if self._advisories.problems:
            return "incomplete"
        return "checked" if self._advisories.knows(component.purl) else "no-record"

    def _matches(
        self, component: Component | None, acceptances: Mapping[str, AssessedAcceptance]
    ) -> Iterator[BoundaryAdvisory]:
        if component is None or not self._advisories.count:
            return
        in_any_case = {key.lower(): acceptance for key, acceptance in acceptances.items()}
        for match in self._advisories.matches(component.purl, component.version):
            names = [name.lower() for name in (match.id, *match.aliases)]
            yield BoundaryAdvisory(match, first_of([*names, "affected-component"], in_any_case))


def assets_named(references: Iterable[Placed[str]]) -> tuple[NamedAsset, ...]:
    """An unknown id is left out; it has a finding already."""
    assets = {}
    for name, place in references:
        if asset := place.spec.surface.assets.get(name):
            assets[place.spec, name] = NamedAsset(place.spec.id, name, asset.name, asset.sensitivity, place)
    return tuple(assets.values())


def _advisories_of(project: Project) -> Advisories:
    if not project.settings.advisories:
        return Advisories()
    from posture.advisories.reading import read_advisories  # Its libraries are slow to load.

    return read_advisories(project.files, project.settings.advisories, set(_purls(project)), project.today)


def _purls(project: Project) -> Iterator[str]:
    for spec in project.specs:
        for environment in spec.surface.environments.values():
            for boundary in (
                environment.boundaries.values() if isinstance(environment.boundaries, dict) else ()
            ):
                if boundary.component:
                    yield boundary.component.purl
