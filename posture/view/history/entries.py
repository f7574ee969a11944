"""The history's entries: each surface is compared with the last revision in which it could be read."""

from collections import defaultdict
from collections.abc import Iterable

from posture.assess.result import AssessedSurface
from posture.checking import CheckedProject
from posture.diff.project import changes_between
from posture.files.git import GitError
from posture.findings import BLINDING_RULES, UNREADABLE_RULES, InputError
from posture.view import model as view
from posture.view.history.commits import Revision, Walk
from posture.view.history.lineage import Lineage, same_surfaces
from posture.view.history.screen import Screen
from posture.view.history.words import public_changes, surface_change
from posture.view.links import commit_url


def history_of(checked: CheckedProject, today: view.PublicView, sought: Iterable[str]) -> view.PublicHistory:
    """`sought` are further paths that bear on the check, such as an override that is not there now."""
    if today.revision is None:
        return view.PublicHistory((), "no-repository")
    log = _Log(checked, today)
    with Walk(checked, sought) as walk:
        try:
            for revision in walk.back_from(today.revision.commit):
                log.go_back_to(revision)
                walk.close_all_but(log.revisions_in_use())
            incomplete = walk.incomplete
        except (GitError, InputError):
            incomplete = "shallow-clone"
        log.finish(is_at_start=incomplete is None)
    entries = []
    for commit in walk.commits:
        changes, is_compared = tuple(log.changes[commit.id]), commit.id not in log.unread
        if changes or not is_compared:
            url = commit_url(today.revision.repository, commit.id)
            entries.append(view.PublicCommit(commit.id, commit.date, url, changes, is_compared))
    return view.PublicHistory(tuple(entries), incomplete)


class _Log:
    """It starts at the work tree, and is given each earlier revision in turn."""

    def __init__(self, checked: CheckedProject, today: view.PublicView) -> None:
        self._today, self._screen = today, Screen(checked, today)
        self._paths = {spec.path for spec in checked.project.specs if spec.id in today.surfaces}
        self._latest = self._settings_at = Revision(checked, None)
        self._lineages = [
            Lineage(each, self._latest, is_published=each.id in today.surfaces)
            for each in checked.assessment.surfaces
        ]
        self.changes: dict[str | None, list[view.PublicChange]] = defaultdict(list)
        """By commit. Those under None are not committed."""
        self.unread: set[str | None] = set()

    def revisions_in_use(self) -> set[Revision]:
        passed = (each.passed_over[1] for each in self._lineages if each.passed_over)
        return {self._settings_at, *(each.revision for each in self._lineages), *passed}

    def go_back_to(self, revision: Revision) -> None:
        checked, later = revision.checked, self._latest
        self._latest = revision
        spec_paths = {spec.path for spec in checked.project.specs}
        spec_paths |= {each.source.path for each in checked.project.unreadable}
        invalid = {each.file for each in checked.findings if each.rule in UNREADABLE_RULES}
        blind = [each for each in checked.findings if each.rule in BLINDING_RULES]
        if invalid - spec_paths or any(
            each.surface in self._today.surfaces or each.file in self._paths for each in blind
        ):
            self.unread |= {revision.commit, later.commit}
        if invalid - spec_paths:
            return  # Without its settings and checklists, no surface is what it seems.

        surfaces = list(checked.assessment.surfaces)
        earlier = same_surfaces(self._lineages, surfaces)
        pairs = []
        for lineage in list(self._lineages):
            if old := earlier.get(lineage):
                pairs += [] if lineage.passes_over(old, revision) else [(lineage, old)]
            elif not invalid:
                self._end(lineage, is_at_start=True)
        self._compare(pairs, revision, self._settings_at)
        self._settings_at = revision

        followed = {each.spec for each in earlier.values()}
        for former in (each for each in surfaces if each.is_sound and each.spec not in followed):
            self._lineages.append(Lineage(former, revision, is_published=False))
            if self._screen.may_say_gone(former):
                self.changes[later.commit].append(surface_change(former.id, is_added=False))

    def finish(self, *, is_at_start: bool) -> None:
        for lineage in list(self._lineages):
            self._end(lineage, is_at_start=is_at_start)

    def _end(self, lineage: Lineage, *, is_at_start: bool) -> None:
        if lineage.passed_over:
            old, revision = lineage.passed_over
            self._compare([(lineage, old)], revision, None)
        self._lineages.remove(lineage)
        if is_at_start and lineage.id and lineage.is_public:
            self.changes[lineage.revision.commit].append(surface_change(lineage.id, is_added=True))

    def _compare(
        self, pairs: list[tuple[Lineage, AssessedSurface]], before: Revision, settings_at: Revision | None
    ) -> None:
        """Move each lineage back to its surface in `before`, and list what changed on the way."""
        waiting: dict[Revision, list[tuple[Lineage, AssessedSurface]]] = defaultdict(list)
        waiting.update({settings_at: []} if settings_at else {})
        for lineage, old in pairs:
            waiting[lineage.revision].append((lineage, old))
        for after, group in waiting.items():
            steps = {lineage.surface.id: lineage.step_back(old, before) for lineage, old in group}
            if after.commit is None:
                continue
            renamed = before.checked.assessment._replace(surfaces=tuple(each.old for each in steps.values()))
            by_surface = defaultdict(list)
            for change in changes_between(renamed, after.checked.assessment):
                by_surface[change.surface].append(change)
            listed = self.changes[after.commit]
            if after is settings_at:
                listed += public_changes(self._screen.of_project(by_surface[None]), None, self._today)
            for name, step in steps.items():
                shown = self._screen.of_surface(step.without_renames(by_surface[name]), step)
                listed += public_changes(shown, step, self._today)
