"""Changes to what is asked of every surface: the checklist and posture.yaml."""

from posture.checking.diff.change import Recorder, paired
from posture.spec.project import Project

_DEMAND = {"should": 1, "must": 2}


def compare_settings(before: Project, after: Project, recorder: Recorder) -> None:
    for name, old, new in paired(before.checklist.controls, after.checklist.controls):
        recorder.about(name, old, new).rank(
            "checklist level",
            lambda each: each and each.level,
            lambda each: _DEMAND[each.level] if each else 0,
        )
        if old and new:
            recorder.about(name, old, new).coverage("checklist classes", lambda each: each.applies_to)

    was, now, document = before.settings, after.settings, after.settings_document
    period = recorder.about(
        "review_days", was, now, document.value_span("review_days") if document.tree else None
    )
    period.rank("setting", lambda each: each.review_days, lambda each: -each.review_days)
    recorder.about("publish_advisories", was, now).note("setting", lambda each: each.publish_advisories)
    # A path can be named after the advisory in it.
    sources = recorder.hiding(not (was.publish_advisories and now.publish_advisories))
    sources.about("advisories", was, now).coverage("setting", lambda each: each.advisories)
