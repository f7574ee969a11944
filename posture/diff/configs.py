"""Changes to what a boundary's config gives the code, and to which files it is bound."""

from collections.abc import Iterable

from posture.assess.result import AssessedBoundary, AssessedEnvironment, Assessment
from posture.deploy.compare.gain import Gain
from posture.deploy.config import ConfigReport
from posture.deploy.verdict import STRENGTH, Outcome, Verdict
from posture.diff.change import Direction, Recorder, Topic, paired
from posture.diff.reports import ReportComparer, record_gain
from posture.diff.watches import WatchComparer
from posture.findings import Source, Span


class ConfigComparer:
    """It reads more of both revisions, so their files must still be open."""

    def __init__(self, before: Assessment, after: Assessment) -> None:
        self._reports = ReportComparer(before.configs, after.configs, _described(after))
        self._files = before.configs.files, after.configs.files
        self.publishes_advisories = all(side.project.settings.publish_advisories for side in (before, after))

    def compare(
        self,
        old: AssessedBoundary,
        new: AssessedBoundary,
        sides: tuple[AssessedEnvironment, AssessedEnvironment],
        recorder: Recorder,
    ) -> None:
        watches = WatchComparer(old, new, *self._files)
        watches.record_entries(recorder)
        changes = self._of_config(old, new, recorder)
        changes += [("weaker", gain) for gain in watches.gains()]
        is_published = all(side.boundary.config and side.boundary.config.publish for side in (old, new))
        for direction, gain in dict.fromkeys(changes):
            is_withheld = any(side.withholds(control) for side in sides for control in gain.controls)
            within = recorder.hiding(is_withheld).on(Topic(new.id, is_published, gain.controls))
            record_gain(
                within, new.id, direction, gain._replace(span=gain.span or new.config_place.key_span())
            )

    def _of_config(
        self, old: AssessedBoundary, new: AssessedBoundary, recorder: Recorder
    ) -> list[tuple[Direction, Gain]]:
        """Record how the binding changed, and return what the code gains and loses."""
        was, now = old.config, new.config
        if not (was and now and old.boundary.config and new.boundary.config):
            return []
        written = recorder.about(
            new.id, old.boundary.config, new.boundary.config, new.config_place.key_span()
        )
        digests = recorder.about(new.id, was, now, Span(Source(now.paths[0])))
        digests.note("config digest", lambda each: each.digest[:8])
        written.coverage("overridden", lambda each: each.overridden, on_gain="neutral", is_certain=False)
        written.hides("publish", lambda each: each.publish, old.boundary.config.publish)
        written.hides("repo", lambda each: each.repo)

        is_here = not (old.boundary.config.repo or new.boundary.config.repo)
        if is_here and was.format == now.format == "opaque":
            return []  # It is among the boundary's watches.
        if not is_here or self._reports.is_rebound(was, now):
            recorder.about(new.id, was, now, written.span).hides("bound to", _binding)
        return list(self._reports.changes(was, now, is_here=is_here))


def compare_verdicts(
    old: AssessedBoundary,
    new: AssessedBoundary,
    sides: tuple[AssessedEnvironment, AssessedEnvironment],
    explained: Iterable[str],
    recorder: Recorder,
) -> None:
    """`explained` are the controls whose change of verdict was reported with their answer."""
    if not (old.config and new.config):
        return
    # A gap that a new doubt hides is not mended.
    new_doubts = {each.reason for each in new.config.doubts} - {each.reason for each in old.config.doubts}
    for control, was, now in paired(old.config.verdicts, new.config.verdicts):
        answer = sides[1].answers.get(control)
        if control in explained and answer and answer.config and answer.config.boundary == new.id:
            continue
        span, reason = (now.span, now.reason) if now else (new.config_place.key_span(), None)
        within = recorder.hiding(any(side.withholds(control) for side in sides))
        within = within.doubting_gains(bool(new_doubts) and _outcome(now) == "cannot-tell")
        verdict = within.on(Topic(verdict_of=new.id)).about(control, was, now, span, reason)
        verdict.rank(f"config of {new.id}", _outcome, lambda each: STRENGTH[_outcome(each)])


def _described(assessment: Assessment) -> set[tuple[str, str | None]]:
    reports = (boundary.config for boundary in assessment.boundaries())
    return {(path, report.target) for report in reports if report for path in report.request.paths}


def _outcome(verdict: Verdict | None) -> Outcome:
    return verdict.outcome if verdict else "cannot-tell"


def _binding(report: ConfigReport) -> str:
    marked = " (between other markers)" if report.request.between else ""
    return f"{report.format} {', '.join(report.request.paths)}, target {report.target}{marked}"
