"""A project as it was at a git revision, and what has changed since."""

import datetime
import posixpath
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from posture.checking import CheckedProject, check_project
from posture.diff.change import Difference
from posture.diff.project import changes_between
from posture.files.disk import fence_of, normalise, to_native, work_tree_of
from posture.files.git import Git
from posture.files.matching import matching
from posture.files.revision import files_at, paths_at
from posture.findings import BLINDING_RULES, UNREADABLE_RULES, InputError
from posture.spec.discovery import SETTINGS_FILE, NoSpecsError, find_root, folders_upward


@contextmanager
def project_at(
    revision: str, root: Path, today: datetime.date, now: CheckedProject | None = None
) -> Iterator[CheckedProject | None]:
    """None if the revision has no specs yet. Given the project `now`, it is followed to an earlier folder."""
    with ExitStack() as opened:

        def checked(folder: Path) -> CheckedProject | None:
            try:
                return check_project(folder, today, opened.enter_context(files_at(revision, folder)))
            except NoSpecsError:
                return None

        found = checked(root)
        if found is None and now:
            ids = {spec.id for spec in now.project.specs}
            moved = filter(None, map(checked, _deserted_folders(revision, root)))
            found = next((each for each in moved if any(spec.id in ids for spec in each.project.specs)), None)
        yield found


def _deserted_folders(revision: str, root: Path) -> Iterator[Path]:
    """Those that held a project at the revision, and hold none now."""
    folders = {
        posixpath.dirname(path): None
        for path in paths_at(revision, root)
        if posixpath.basename(path) in (SETTINGS_FILE, "specs")
    }
    for name in folders:
        folder = fence_of(root) / to_native(name)
        if not (folder / SETTINGS_FILE).exists() and not any((folder / "specs").rglob("*.y*ml")):
            yield folder


def compare_work_tree(folder: Path, revision: str, today: datetime.date) -> Difference:
    try:
        after = check_project(find_root(folder), today)
    except NoSpecsError:
        # Deleting every spec is the greatest weakening of all, and leaves no project to find.
        for root in folders_upward(folder) if work_tree_of(folder) else ():
            with project_at(revision, root, today) as before:
                if before:
                    return _difference(before, None)
        raise
    with project_at(revision, after.root, today, after) as before:
        return _difference(before, after)


def _difference(before: CheckedProject | None, after: CheckedProject | None) -> Difference:
    if after and (invalid := [each for each in after.findings if each.rule in UNREADABLE_RULES]):
        return Difference([], invalid, [], [])
    findings = (finding for side in (before, after) if side for finding in side.findings)
    return Difference(
        changes=changes_between(before and before.assessment, after and after.assessment),
        invalid=[],
        blind_spots=sorted({finding.file for finding in findings if finding.rule in BLINDING_RULES}),
        ignored=_ignored(before, after) if before and after else [],
        bound=frozenset(
            side.files.from_top(path) for side in (before, after) if side for path in _bound(side)
        ),
        is_first_spec=before is None,
    )


def _bound(side: CheckedProject) -> Iterator[str]:
    for boundary in side.assessment.boundaries():
        if (written := boundary.boundary.config) and not written.repo:
            yield from written.files
            if report := boundary.config:
                yield from (*report.paths, *report.watched_paths())
                yield from side.assessment.configs.reader(report.request).twin_files()
        for watch in boundary.watches:
            yield from matching(watch.files, watch.watched.patterns) if watch.paths else ()


def _ignored(before: CheckedProject, after: CheckedProject) -> list[str]:
    unread = (boundary for boundary in before.assessment.boundaries() if boundary.config_problem)
    paths = {path for each in unread if each.boundary.config for path in each.boundary.config.files}
    # A chart's dependencies are often ignored, and are in no list of bound files.
    folders = tuple(f"{path}/" if path != "." else "" for path in map(normalise, paths))
    paths.update(path for path in _bound(after) if path.startswith(folders) and path.endswith(".tgz"))
    missing = sorted(before.files.from_top(path) for path in paths if not before.files.exists(path))
    return Git(fence_of(before.root)).ignored(missing) if missing else []


def ignored_error(paths: list[str], revision: str) -> InputError:
    return InputError(
        f"git ignores the bound file {paths[0]}, so {revision} has nothing to compare it with",
        f"commit it with `git add -f {paths[0]}`; if it is generated, have CI check that it is up to date. "
        "Without `--fail-on`, the rest is still compared.",
    )
