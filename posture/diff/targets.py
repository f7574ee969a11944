"""Compares the targets of deployment files between two revisions, with no spec."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from posture.deploy import controls
from posture.deploy.agents import agent_of, companions_of, hook_scripts_of
from posture.deploy.compare.gain import Gain
from posture.deploy.config import ConfigReport, ConfigRequest, Configs
from posture.deploy.formats import FORMATS
from posture.diff.change import PRESENT, UNREADABLE, Change, Recorder
from posture.diff.defaults import defaults_for
from posture.diff.reports import ReportComparer, doubted, record_gain
from posture.findings import InputError, MissingToolError, Source, Span


class Deployment(NamedTuple):
    """One revision's reading of some files."""

    reports: dict[str, ConfigReport]
    """By target."""
    problems: list[InputError]
    paths: set[str]
    """Each file that bears on a target."""


class Pair(NamedTuple):
    path: str
    was: Deployment
    now: Deployment
    is_a_base: bool = False
    """It is a kustomization that another one builds on."""

    @property
    def paths(self) -> set[str]:
        return self.was.paths | self.now.paths


def read_deployment(configs: Configs, request: ConfigRequest | None) -> Deployment:
    """Read the request's target, or else every target. None stands for files that are not there."""
    if request is None:
        return Deployment({}, [], set())
    found = Deployment({}, [], set(request.paths))
    try:
        reader = configs.reader(request)
    except MissingToolError:
        raise
    except InputError as error:
        return found._replace(problems=[error])
    found.paths.update(reader.files_beside())
    for name in [request.target] if request.target else reader.targets():
        try:
            report = found.reports[name] = _with_agents_table(configs.read(request._replace(target=name)))
            found.paths.update(report.paths, report.watched_paths())
        except InputError as error:
            found.problems.append(error)
    return found


def _with_agents_table(report: ConfigReport) -> ConfigReport:
    """Watch an AI agent's settings as the spec that `init` writes would."""
    request = report.request
    if request.format != "opaque" or request.between or not (agent := agent_of(request.paths[0])):
        return report
    scripts = hook_scripts_of(request.paths, report.files) if report.files else ()
    patterns = (*request.paths, *companions_of(request.paths), *scripts)
    table: dict[str, Any] = {**agent.table, "patterns": patterns}
    return replace(report, watched=tuple(replace(each, **table) for each in report.watched))


def name_of(report: ConfigReport) -> str:
    return (
        report.target if report.target and FORMATS[report.format].names_targets else report.request.paths[0]
    )


def changes_in(pairs: Sequence[Pair], before: Configs, after: Configs) -> list[Change]:
    # A new target is not among these, so it is also held against the one that it is a copy of.
    known = {
        (path, each.target) for pair in pairs for each in pair.was.reports.values() for path in pair.paths
    }
    comparer = _TargetComparer(ReportComparer(before, after, known), Recorder(), set(), {})
    # A base comes last, so what is left to say of it is what no overlay shows.
    for pair in sorted(pairs, key=lambda each: each.is_a_base):
        comparer.compare(pair)
    return comparer.recorder.changes


class _TargetComparer(NamedTuple):
    reports: ReportComparer
    recorder: Recorder
    said: set[object]
    """The lines at which a new target has been said to gain something."""
    owners: dict[object, str]
    """The first deployment to show each gain. A workflow repeats those it calls, and an overlay its base."""

    def compare(self, pair: Pair) -> None:
        path, was, now, is_a_base = pair
        gone = [each for name, each in was.reports.items() if name not in now.reports]
        new = [each for name, each in now.reports.items() if name not in was.reports]
        kept = [(was.reports[name], each) for name, each in now.reports.items() if name in was.reports]
        if now.problems:
            problem, gone = now.problems[0], []
            place = problem.span or Span(Source(path))
            unread = self.recorder.about(path, PRESENT, UNREADABLE, place, problem.message)
            unread.record("config", "weaker", is_certain=False)
        if len(gone) == len(new) == 1:
            kept.append((gone.pop(), new.pop()))
        for report in new:
            self._note_new(report)
        for report in gone:
            self._note_gone(report, Span(Source(path)))
        for earlier, later in kept:
            # Among all the services of a file, most are no sandbox, and a new neighbour is no news to them.
            reach = earlier.verdicts.get(controls.INTERNAL_REACH)
            minds_peers = len(now.reports) == 1 or not (reach and reach.outcome == "contradicted")
            for direction, gain in self.reports.changes(earlier, later):
                is_said = not gain.is_certain and _place_of(gain) in self.said
                key = direction, _place_of(gain), gain.before, gain.after, gain.what
                is_said |= self.owners.setdefault(key, path) != path
                if is_a_base and direction == "weaker":
                    [gain] = doubted([gain], "if this base is deployed without an overlay")
                if not is_said and (minds_peers or gain.kind != "peer"):
                    record_gain(self.recorder, name_of(later), direction, gain)

    def _note_new(self, report: ConfigReport) -> None:
        name = name_of(report)
        self.recorder.about(name, None, PRESENT, report.span).record("target", "neutral")
        for gain in self._gains(defaults_for(report), report):
            self.said.add(_place_of(gain))
            # A sandbox that it joins says so itself, and the default user is whichever the image names.
            if gain.kind not in ("peer", "user"):
                record_gain(self.recorder, name, "weaker", gain)

    def _note_gone(self, report: ConfigReport, place: Span) -> None:
        """What a script or a hardened target ran may now run with less around it."""
        was_confined = report.format != "github-actions" and any(
            gain.is_certain for gain in self._gains(report, defaults_for(report))
        )
        removal = self.recorder.about(name_of(report), PRESENT, None, place)
        if was_confined or report.format in ("command", "opaque"):
            removal.at(place, "what ran in it may now run elsewhere").record(
                "target", "weaker", is_certain=False
            )
        else:
            removal.record("target", "neutral")

    def _gains(self, was: ConfigReport, now: ConfigReport) -> list[Gain]:
        return [
            gain for direction, gain in self.reports.changes(was, now, is_here=False) if direction == "weaker"
        ]


def _place_of(gain: Gain) -> object:
    return gain.kind, gain.span and (gain.span.path, gain.span.line)
