"""Which changes a page may show."""

from collections.abc import Iterable

from posture.assess.result import AssessedSurface
from posture.checking import CheckedProject
from posture.deploy import controls
from posture.diff.change import Change
from posture.view.history.lineage import Step
from posture.view.model import PublicView
from posture.view.surfaces import why_left_out


class Screen:
    def __init__(self, checked: CheckedProject, today: PublicView) -> None:
        self._today, project = today, checked.project
        self._publishes_advisories = project.settings.publish_advisories
        self._unpublished = {*(spec.id for spec in project.specs), *project.unreadable_ids}
        self._unpublished -= today.surfaces.keys()
        self._unreadable_paths = {each.source.path for each in project.unreadable}
        hidden = (each for each in checked.assessment.surfaces if each.id not in today.surfaces)
        self._private_environments = {name for each in hidden for name in each.environments}

    def may_say_gone(self, former: AssessedSurface) -> bool:
        """It may live on as an internal surface under another id, so nothing more is ever said of it."""
        is_still_here = former.id in self._unpublished or former.spec.path in self._unreadable_paths
        return not is_still_here and why_left_out(former) is None

    def of_project(self, changes: Iterable[Change]) -> list[Change]:
        return [each for each in changes if self._is_public(each)]

    def of_surface(self, changes: Iterable[Change], step: Step) -> list[Change]:
        if step.lineage.id is None or why_left_out(step.old) or why_left_out(step.new):
            return []
        shown = (each for each in changes if self._is_public(each) and self._is_still_public(each, step))
        return [self._with_public_reason(each, step) for each in shown]

    def _is_public(self, change: Change) -> bool:
        return not change.private and (self._publishes_advisories or not change.topic.is_advisory)

    def _is_still_public(self, change: Change, step: Step) -> bool:
        name = step.environments.get(change.environment or "")
        if change.environment and name is None:
            # As for a surface, only its going is said, and not even that if it plainly moved.
            is_removal = change.aspect == "environment" and change.after is None
            return is_removal and change.environment not in self._private_environments
        if (
            name is None
            and step.lineage.has_lost_environment
            and change.aspect.startswith(("accept", "asset"))
        ):
            return False  # It may have been for that environment alone.
        if not step.lineage.withheld[name].isdisjoint((change.subject, *change.topic.controls)):
            return False
        if name is None or change.topic.boundary is None:
            return True
        boundary = step.boundaries[change.environment or ""].get(change.topic.boundary)
        layers = self._today.surfaces[step.lineage.id or ""].environments[name].boundaries
        return change.topic.is_published and any(
            each.id == boundary and each.grants is not None for each in layers
        )

    def _with_public_reason(self, change: Change, step: Step) -> Change:
        """A reason quotes the config, and one line of that can bear on several controls."""
        withheld = step.lineage.withheld[step.environments.get(change.environment or "")]
        return change if withheld.isdisjoint(controls.ALL) else change._replace(public_reason=None)
