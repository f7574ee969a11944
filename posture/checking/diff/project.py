"""Changes to what is asked of every surface: the checklist and posture.yaml."""

from posture.checking.diff.change import Recorder, by_rank, paired
from posture.checklist.model import Control
from posture.spec.project import Project


def compare_settings(before: Project, after: Project, recorder: Recorder) -> None:
    for name, old, new in paired(before.checklist.controls, after.checklist.controls):
        direction = by_rank(_demand(old), _demand(new))
        recorder.note(direction, name, "checklist level", old and old.level, new and new.level)
        if old and new:
            classes = (", ".join(sorted(set(control.applies_to))) for control in (old, new))
            direction = "weaker" if set(old.applies_to) - set(new.applies_to) else "stronger"
            recorder.note(direction, name, "checklist classes", next(classes), next(classes))

    settings = after.settings_document
    was, now = before.settings.review_days, after.settings.review_days
    span = settings.value_span("review_days") if settings.tree else None
    recorder.note(by_rank(-was, -now), "review_days", "setting", was, now, span)
    for path in set(before.settings.advisories) - set(after.settings.advisories):
        recorder.note("weaker", "advisories", "setting", path, None)
    for path in set(after.settings.advisories) - set(before.settings.advisories):
        recorder.note("stronger", "advisories", "setting", None, path, settings.value_span("advisories"))
    published = (str(project.settings.publish_advisories).lower() for project in (before, after))
    recorder.note("neutral", "publish_advisories", "setting", next(published), next(published))


def _demand(control: Control | None) -> int:
    return 0 if control is None else 1 if control.level == "should" else 2
