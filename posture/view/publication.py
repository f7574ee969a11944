"""The one way from a checked project to something that may be published."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from posture.checking import CheckedProject, check_project
from posture.files.disk import DiskFiles, fence_of, is_inside, real_path
from posture.report.findings import findings_text
from posture.report.terminal import Style, printable
from posture.spec.discovery import find_root
from posture.text import counted
from posture.view.inputs import files_read, folders_read
from posture.view.links import issues_url
from posture.view.model import PublicView
from posture.view.private_files import PrivateFiles
from posture.view.revision import checkout_of, files_of_head
from posture.view.surfaces import public_view, why_left_out


class Publication(NamedTuple):
    root: Path
    view: PublicView | None
    """None if errors stop it."""
    report: str
    """For the author, never for the site: the errors, and which specs were left out."""
    warnings: int
    inputs: tuple[Path, ...]
    """The files and folders that the view was made from."""
    sought: tuple[Path, ...]
    """What the check looked for or listed, such as a Compose override that does not exist yet."""
    private: PrivateFiles

    def is_private(self, path: Path) -> bool:
        """Whether it may hold what is not public, and so must never be copied into a site."""
        return path in self.private

    def is_input(self, path: Path) -> bool:
        return self.is_private(path) or real_path(path) in map(real_path, self.inputs)

    @property
    def warnings_words(self) -> str:
        """To end a sentence that says what was written."""
        return f", with {counted(self.warnings, 'warning')} (see `posture check`)" if self.warnings else ""


class _NotingFiles(DiskFiles):
    def __init__(self, root: Path) -> None:
        super().__init__(root, fence_of(root))
        self.sought: list[str] = []

    def exists(self, path: str) -> bool:
        self.sought.append(path)
        return super().exists(path)

    def names_in(self, folder: str) -> list[str]:
        self.sought.append(folder)
        return super().names_in(folder)


def publication_of(
    folder: Path,
    today: datetime.date,
    style: Style,
    *,
    draft: bool,
    tests: Sequence[Path] = (),
    repository: str | None = None,
) -> Publication:
    """Checks the project that the folder is in.

    `tests` are JUnit reports. `repository` is the project's web address, unless posture.yaml has one.
    """
    root = find_root(folder)
    files = _NotingFiles(root)
    checked = check_project(root, today, files, tests)
    errors = checked.errors
    is_stopped = bool(errors) and not draft
    lines = [] if is_stopped else [printable(line) for line in _left_out(checked)]
    if errors:
        outcome = "nothing was published" if is_stopped else "this is a draft, and is marked as one"
        lines.append(style.paint(f"{counted(len(errors), 'error')}: {outcome}", "red"))
    view = None if is_stopped else _view_of(checked, draft, repository, files.sought)
    return Publication(
        root=checked.root,
        view=view,
        report=findings_text(errors, style) + "\n".join(lines),
        warnings=sum(finding.level == "warning" for finding in checked.findings),
        inputs=(*_paths(root, (*folders_read(checked), *files_read(checked))), *tests, *files_of_head(root)),
        sought=_paths(root, files.sought),
        private=PrivateFiles(checked, view, tests),
    )


def _view_of(checked: CheckedProject, draft: bool, repository: str | None, sought: list[str]) -> PublicView:
    settings = checked.project.settings
    read = [*(spec.path for spec in checked.project.specs), *files_read(checked)]
    repository = settings.repository or repository
    checkout = checkout_of(checked.root, read, folders_read(checked), repository)
    view = public_view(checked.assessment, draft=draft, checkout=checkout)
    view = replace(view, issues_url=issues_url(repository))
    if not settings.history:
        return view
    from posture.view.history.entries import history_of  # All of `diff` comes with it.

    return replace(view, history=history_of(checked, view, sought))


def _paths(root: Path, names: Iterable[str]) -> tuple[Path, ...]:
    """A spec with errors may name anything, but what lies outside the work tree was never read."""
    work_tree = fence_of(root)
    paths = (root / name for name in dict.fromkeys(names) if "\0" not in name)
    return tuple(path for path in paths if is_inside(path, work_tree))


def _left_out(checked: CheckedProject) -> Iterator[str]:
    for surface in checked.assessment.surfaces:
        if reason := why_left_out(surface):
            yield f"left out {surface.spec.path}: {reason}"
    for document in checked.project.unreadable:
        yield f"left out {document.source.path}: it could not be read"
