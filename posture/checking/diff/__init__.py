"""What changed in meaning between two assessments of a project, and in which direction."""

from posture.assess.result import Assessment
from posture.checking.diff.change import DIRECTIONS, Change, Recorder
from posture.checking.diff.project import compare_settings
from posture.checking.diff.surface import compare_surfaces

__all__ = ["Change", "changes_between"]


def changes_between(before: Assessment | None, after: Assessment | None) -> list[Change]:
    """Weakenings first. None stands for a project with no specs."""
    recorder = Recorder()
    if before and after:
        compare_settings(before.project, after.project, recorder)
    compare_surfaces(before, after, recorder)
    distinct = {_order(change): change for change in recorder.changes}
    return [distinct[key] for key in sorted(distinct)]


def _order(change: Change) -> tuple[int | str, ...]:
    where = (change.surface, change.environment, change.subject, change.aspect, change.before, change.after)
    return (DIRECTIONS.index(change.direction), *(part or "" for part in where), change.private)
