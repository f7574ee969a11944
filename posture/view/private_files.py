"""The files of a project that must never be copied into a site, even if they lie among its pages."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from posture import limits
from posture.checking import CheckedProject
from posture.citations.record import RECORD_PATH
from posture.files.decoding import decode_loosely
from posture.files.disk import real_path
from posture.spec.discovery import SETTINGS_FILE
from posture.view.model import PublicView
from posture.view.surfaces import why_left_out

_BACKUP_SUFFIX = re.compile(r"\.(bak|backup|old|orig|rej|save|sw[a-p]|te?mp)\d*$", re.IGNORECASE)
_YAML_WITH_MORE = re.compile(r"\.ya?ml(?![a-z])", re.IGNORECASE)
_TOP_KEY = re.compile(r"""^["']?(?:format|environments)["']? *:""", re.MULTILINE)
_ID = re.compile(r"""\bid["']? *: *["']?([\w-]+)""")
_PRIVATE_KEY = re.compile(r"""(?<![\w-])(?:internal|withheld|visibility|x-[\w-]{1,60})["']? *:""")
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)


class PrivateFiles:
    def __init__(self, checked: CheckedProject, view: PublicView | None, reports: Iterable[Path]) -> None:
        root = checked.root
        self._specs = real_path(root / checked.project.settings.specs)
        self._own = _located(root, _own_files(checked)) | set(map(real_path, reports))
        self._cited = _located(root, _used_in_private(checked, view)) - _located(root, _named_in(view))
        self._ids = {*(spec.id for spec in checked.project.specs), *checked.project.unreadable_ids}
        self._all = self._own | self._cited
        self._stems = {path.with_suffix("") for path in self._all if path.name}

    def __contains__(self, path: Path) -> bool:
        real = real_path(path)
        if not self._all.isdisjoint((real, *real.parents)):
            return True
        return any(map(self._is_leftover, {real, real_path(path.parent) / path.name})) or self._is_copy(real)

    def is_only_cited(self, path: Path) -> bool:
        """It is private only because of who cites it, so its authors may still mean it as a page."""
        return real_path(path) in self._cited - self._own

    def _is_copy(self, path: Path) -> bool:
        """Whether it holds one of the specs, or is any posture file with private keys, whatever its name."""
        try:
            if not path.is_file() or path.stat().st_size > limits.SPEC_BYTES:
                return False
            text = decode_loosely(path.read_bytes())
        except OSError:
            return False  # What cannot be read cannot be copied.
        is_ours, has_private_key = not self._ids.isdisjoint(_ID.findall(text)), _PRIVATE_KEY.search(text)
        if _TOP_KEY.search(_FENCE.split(text, maxsplit=1)[0]):
            # An acceptance's reason may describe a withheld gap.
            return is_ours or bool(has_private_key) or "accepted:" in text
        # As JSON, in a patch or in a code block, it is kept out only if it brings private text along.
        # `stands_until` marks an export, which has the same keys and is public.
        return is_ours and bool(has_private_key) and "untrusted_code" in text and "stands_until" not in text

    def _is_leftover(self, path: Path) -> bool:
        """Whether an editor, a merge or a person left it as a copy of a private file, or of a former spec."""
        if path.is_relative_to(self._specs) and _YAML_WITH_MORE.search(path.name):
            return True
        name = path.name.lstrip("#.~")
        if _BACKUP_SUFFIX.search(name) and path.parent / _BACKUP_SUFFIX.sub("", name) in self._stems:
            return True
        ends = [found.start() for found in re.finditer(r"[\W_]|$", name)]
        return any(path.parent / name[:end] in self._all for end in ends if end)


def _located(root: Path, names: Iterable[str]) -> set[Path]:
    return {real_path(root / name) for name in set(names) if "\0" not in name}


def _own_files(checked: CheckedProject) -> Iterator[str]:
    project = checked.project
    yield from (spec.path for spec in project.specs)
    yield from (document.source.path for document in project.unreadable)
    yield from (SETTINGS_FILE, RECORD_PATH, *project.settings.checklists, *project.settings.advisories)
    for spec in project.specs:
        yield from (item.path for item in spec.surface.evidence.values() if item.kind == "probe")


def _named_in(view: PublicView | None) -> Iterator[str]:
    for surface in view.surfaces.values() if view else ():
        yield from (item.path for item in surface.evidence.values() if item.kind == "file" and item.path)
        for environment in surface.environments.values():
            yield from (path for each in environment.boundaries if each.config for path in each.config.files)


def _used_in_private(checked: CheckedProject, view: PublicView | None) -> Iterator[str]:
    """By a surface that is not published, or by a withheld answer."""
    for surface in checked.assessment.surfaces:
        if view is None or why_left_out(surface):
            yield from surface.used_files()
        for environment in surface.environments.values():
            for answer in (each for each in environment.answers.values() if each.withheld):
                cited = (each.item for each in (*answer.evidence, *answer.disputed_by))
                yield from (item.path for item in cited if item.kind == "file")
        # An answer that an environment overrides is in none of them, and its text is no less private.
        written = surface.spec.surface
        for answers in (written.controls, *(each.controls for each in written.environments.values())):
            for each in (each for each in answers.values() if each.withheld):
                items = (written.evidence.get(key) for key in (*each.evidence, *each.disputed_by))
                yield from (item.path for item in items if item and item.kind == "file")
