"""The project at each commit that changed it, back along the first parents."""

import datetime
import posixpath
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple, Self

from posture.checking import CheckedProject
from posture.diff.revisions import project_at
from posture.files.disk import fence_of
from posture.files.git import Git
from posture.view.inputs import files_read, folders_read
from posture.view.model import PublicHistoryGap
from posture.view.revision import from_the_top, pathspecs

# Each costs a check of the whole project.
MOST_COMMITS = 30


class Commit(NamedTuple):
    id: str
    date: datetime.date


@dataclass(frozen=True, eq=False)
class Revision:
    checked: CheckedProject
    commit: str | None
    """The one that made the project so. None for the work tree."""


class Walk:
    """A revision's files stay open until it is closed, since comparing it reads more of them."""

    def __init__(self, checked: CheckedProject, sought: Iterable[str]) -> None:
        self._git, self._checked = Git(fence_of(checked.root)), checked
        self._sought = [path for path in sought if not checked.files.is_dir(path)]
        self._open: dict[Revision, ExitStack] = {}
        self._is_shallow = self._git.attempt("rev-parse", "--is-shallow-repository") == "true"
        self.commits: list[Commit] = []
        """Those that can be compared with what came before, newest first."""
        self.incomplete: PublicHistoryGap | None = "shallow-clone" if self._is_shallow else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close_all_but(())

    def close_all_but(self, kept: Collection[Revision]) -> None:
        for revision in [each for each in self._open if each not in kept]:
            self._open.pop(revision).close()

    def back_from(self, cursor: str) -> Iterator[Revision]:
        later = self._checked
        while True:
            with ExitStack() as files:
                checked = files.enter_context(project_at(cursor, later.root, later.project.today, later))
                if checked is None or not (found := self._last_change(cursor, checked)):
                    return
                commit, date, *parents = found
                revision = Revision(checked, commit)
                self._open[revision] = files.pop_all()
            yield revision
            if len(self.commits) == MOST_COMMITS or (self._is_shallow and not parents):
                self.incomplete = self.incomplete or "limit"
                return
            self.commits.append(Commit(commit, datetime.date.fromisoformat(date)))
            if not parents:
                return
            cursor, later = parents[0], checked

    def _last_change(self, cursor: str, state: CheckedProject) -> list[str]:
        files = [*files_read(state), *self._sought]
        # A new file beside a config may apply too. The project's own folder holds too much else.
        beside = {posixpath.dirname(path) for path in files} - {""}
        paths = from_the_top(state.root, [*files, *beside, *folders_read(state)]).values()
        options = ("-1", "--first-parent", "--no-show-signature", "--no-follow", "--format=%H %cs %P")
        return self._git.text("log", *options, cursor, "--", *pathspecs(paths)).split()
