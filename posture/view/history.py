"""Past changes from git. A change is shown only if both revisions, and all that came after, would show it."""

import datetime
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from posture.checking import CheckedProject
from posture.deploy import controls
from posture.diff.change import Change
from posture.diff.project import changes_between
from posture.diff.revisions import project_at
from posture.files.disk import fence_of
from posture.files.git import Git, GitError
from posture.findings import BLINDING_RULES, InputError
from posture.report.changes import what_changed
from posture.spec.checklist import keys_accepting
from posture.view import model as view
from posture.view.inputs import files_read, folders_read
from posture.view.links import commit_url
from posture.view.revision import from_the_top, pathspecs
from posture.view.surfaces import why_left_out

# Each costs a check of the whole project.
MOST_COMMITS = 30
# What a page of either revision would have shown. The rest, such as digests and cited files, stays out.
_PUBLIC_ASPECTS = {
    *("setting", "entries", "surface", "environment", "checklist level", "checklist classes"),
    *("attacker", "attacker capability", "attacker automated", "attacker since"),
    *("asset", "asset sensitivity", "asset in reach", "protected asset", "barriers before it"),
    *(
        "boundary",
        "boundary kind",
        "boundary assurance",
        "order",
        "config",
        "publish",
        "component",
        "advisory",
    ),
    *(
        "status",
        "by",
        "how",
        "assurance",
        "disputed_by",
        "probe record",
        "accepted until",
        "acceptance basis",
    ),
    *("detection", "detection sensor", "detection watches", "detection since", "detection until"),
    *("drills caught", "claim"),
}
_VERDICT_OF = "config of "
_VERBS = {"holds": "now confirms", "contradicted": "now contradicts", "cannot-tell": "no longer settles"}
# Their values are not published, but that they changed is news.
_WITHOUT_VALUES = {
    "bound to": "is bound to other files or another target",
    "repo": "is bound to files in another repository",
    "overridden": "has another list of controls that are overridden at run time",
}


def history_of(checked: CheckedProject, today: view.PublicView, sought: Iterable[str]) -> view.PublicHistory:
    """`sought` are further paths that bear on the check, such as an override that is not there now."""
    if today.revision is None:
        return view.PublicHistory((), "no-repository")
    git, screen = Git(fence_of(checked.root)), _Screen(checked, today)
    walk = _Walk(git, checked, [path for path in sought if not checked.files.is_dir(path)])
    entries = []
    try:
        for commit, date, before, after in walk.steps(today.revision.commit):
            changes, is_compared = screen.between(before, after)
            if changes or not is_compared:
                url = commit_url(today.revision.repository, commit)
                entries.append(view.PublicCommit(commit, date, url, changes, is_compared))
    except (GitError, InputError):
        return view.PublicHistory(tuple(entries), "shallow-clone")
    incomplete: view.PublicHistoryGap | None = "limit" if walk.is_cut_short else None
    return view.PublicHistory(tuple(entries), "shallow-clone" if walk.is_shallow else incomplete)


class _Walk:
    """Back along the first parents, from each state of the project to the commit that made it so."""

    def __init__(self, git: Git, checked: CheckedProject, sought: list[str]) -> None:
        self._git, self._checked, self._sought = git, checked, sought
        self.is_shallow = git.attempt("rev-parse", "--is-shallow-repository") == "true"
        self.is_cut_short = False

    def steps(self, head: str) -> Iterator[tuple[str, datetime.date, CheckedProject | None, CheckedProject]]:
        today, cursor = self._checked.project.today, head
        with ExitStack() as opened:
            after = opened.enter_context(project_at(head, self._checked.root, today, self._checked))
            for _ in range(MOST_COMMITS):
                if after is None or not (found := self._last_change(cursor, after)):
                    return
                commit, date, *parents = found
                if not parents and self.is_shallow:
                    return
                with opened.pop_all():
                    before = None
                    if parents:
                        cursor = parents[0]
                        before = opened.enter_context(project_at(cursor, after.root, today, after))
                    yield commit, datetime.date.fromisoformat(date), before, after
                after = before
            self.is_cut_short = after is not None

    def _last_change(self, cursor: str, state: CheckedProject) -> list[str]:
        files = [*files_read(state), *self._sought]
        # A new file beside a config may apply too. The project's own folder holds too much else.
        beside = {posixpath.dirname(path) for path in files} - {""}
        paths = from_the_top(state.root, [*files, *beside, *folders_read(state)]).values()
        options = ("-1", "--first-parent", "--no-show-signature", "--no-follow", "--format=%H %cs %P")
        return self._git.text("log", *options, cursor, "--", *pathspecs(paths)).split()


class _Screen:
    """It is given revisions newest first, and remembers what each withheld."""

    def __init__(self, checked: CheckedProject, today: view.PublicView) -> None:
        self._today = today
        self._publishes_advisories = checked.project.settings.publish_advisories
        self._unpublished = {*(spec.id for spec in checked.project.specs), *checked.project.unreadable_ids}
        self._unpublished -= today.surfaces.keys()
        self._paths = {spec.path for spec in checked.project.specs if spec.id in today.surfaces}
        self._withheld: dict[str | None, set[str]] = defaultdict(set)
        self._gone: set[tuple[str | None, str | None]] = set()
        self._shrunk: set[str] = set()
        self._private_names = {
            name
            for surface in checked.assessment.surfaces
            if surface.id not in today.surfaces
            for name in surface.environments
        }
        self._remember(checked)

    def between(
        self, before: CheckedProject | None, after: CheckedProject
    ) -> tuple[tuple[view.PublicChange, ...], bool]:
        """The public changes, and whether both sides could be read in full."""
        sides = [side for side in (before, after) if side]
        for side in sides:
            self._remember(side)
        left_out = {each.id for side in sides for each in side.assessment.surfaces if why_left_out(each)}
        changes = changes_between(before and before.assessment, after.assessment)
        shown = [each for each in changes if each.surface not in left_out and self._is_public(each)]
        self._gone |= {(each.surface, each.environment) for each in changes if _is_removal(each)}
        is_blind = any(
            each.rule in BLINDING_RULES and (each.surface in self._today.surfaces or each.file in self._paths)
            for side in sides
            for each in side.findings
        )
        return tuple(dict.fromkeys(map(self._public, shown))), not is_blind

    def _remember(self, side: CheckedProject) -> None:
        for surface in side.assessment.surfaces:
            now = self._today.surfaces.get(surface.id)
            if now and surface.environments.keys() - now.environments.keys():
                self._shrunk.add(surface.id)
            answers = (item for each in surface.environments.values() for item in each.answers.items())
            self._withheld[surface.id] |= {
                key for control, answer in answers if answer.withheld for key in keys_accepting(control)
            }

    def _is_public(self, change: Change) -> bool:
        if change.private or change.surface in self._unpublished:
            return False
        if change.surface and change.surface not in self._today.surfaces:
            # It may live on as an internal one under another id, so all that is said is that it went.
            return change.aspect == "surface" and change.after is None
        if change.surface and self._concerns_former_environment(change):
            # The same goes for an environment, and its going is not said either if it plainly moved.
            return _is_removal(change) and change.environment not in self._private_names
        if not self._withheld[change.surface].isdisjoint((change.subject, *change.topic.controls)):
            return False
        if change.topic.is_advisory and not self._publishes_advisories:
            return False
        if change.topic.boundary:
            return change.topic.is_published and self._publishes_grants(change)
        return change.aspect in (*_PUBLIC_ASPECTS, *_WITHOUT_VALUES) or change.aspect.startswith(_VERDICT_OF)

    def _concerns_former_environment(self, change: Change) -> bool:
        if change.environment:
            is_here = change.environment in self._today.surfaces[change.surface or ""].environments
            return not is_here or (change.surface, change.environment) in self._gone
        # What the whole surface accepted or protected may have been for that environment alone.
        return change.aspect.startswith(("accept", "asset")) and change.surface in self._shrunk

    def _publishes_grants(self, change: Change) -> bool:
        environment = self._today.surfaces[change.surface or ""].environments.get(change.environment or "")
        boundaries = environment.boundaries if environment else ()
        return any(each.id == change.topic.boundary and each.grants is not None for each in boundaries)

    def _public(self, change: Change) -> view.PublicChange:
        if change.aspect in _WITHOUT_VALUES:
            what = f"{_quoted(change.subject)} {_WITHOUT_VALUES[change.aspect]}"
        elif change.aspect.startswith(_VERDICT_OF):
            boundary, verb = change.aspect.removeprefix(_VERDICT_OF), _VERBS[change.after or ""]
            what = f"the config of {_quoted(boundary)} {verb} {_quoted(change.subject)}"
        else:
            what = what_changed(change, _quoted)
        # A reason quotes the config, and one line of that can bear on several controls.
        may_quote = change.topic.boundary and self._withheld[change.surface].isdisjoint(controls.ALL)
        reason = change.public_reason if may_quote else None
        return view.PublicChange(
            change.direction, change.certain, change.surface, change.environment, what, reason
        )


def _is_removal(change: Change) -> bool:
    return change.aspect == "environment" and change.after is None


def _quoted(text: str) -> str:
    return f"`{text.replace('`', ' ')}`"
