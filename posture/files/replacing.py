"""Replaces a folder of output as a whole, and only if nothing in it is anyone else's."""

import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from posture.files.checksum import checksum_of
from posture.files.disk import real_path
from posture.files.writing import give_owner
from posture.findings import InputError
from posture.interrupts import interrupts_deferred, termination_as_interrupt

MANIFEST = ".posture-files.json"
_SCRATCH_PREFIX = ".posture-scratch-"
_FILE_MANAGER_LITTER = (".DS_Store", "Thumbs.db")
_MOST_FILES_COUNTED = 1000


@contextmanager
def replacing(target: Path, *, discard_edits: bool = False) -> Iterator[Path]:
    """Gives an empty folder, which takes the target's place if the block ends without an exception."""
    target = real_path(target)
    try:
        _refuse_if_foreign(target, discard_edits)
        is_fixed = _cannot_be_moved(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        with termination_as_interrupt(), _scratch_in(target if is_fixed else target.parent) as scratch:
            new, old = scratch / "new", scratch / "old"
            new.mkdir()
            yield new
            write_manifest(new, files_in(new))
            _refuse_if_foreign(target, discard_edits)
            if target.exists() and (owner := target.stat()).st_uid != new.stat().st_uid:
                for path in (new, *new.rglob("*")):
                    give_owner(path, owner)
            if is_fixed:
                old.mkdir()
                leaving = [(each, old / each.name) for each in target.iterdir() if each != scratch]
                _move_all([*leaving, *((each, target / each.name) for each in new.iterdir())])
            elif target.exists():
                shutil.copymode(target, new)
                _move_all([(target, old), (new, target)])
            else:
                new.rename(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise InputError(
            f"cannot write {target}: {error.strerror or error}{place}",
            "check the path, its permissions and the free space; what was there before is unchanged",
        ) from None


def write_manifest(folder: Path, paths: Iterable[str]) -> None:
    names = sorted(set(paths) - {MANIFEST})
    checksums = {name: checksum_of((folder / name).read_bytes()) for name in names}
    listing = {"format": 1, "files": names, "checksums": checksums}
    (folder / MANIFEST).write_text(json.dumps(listing, indent=0) + "\n", encoding="utf-8", newline="\n")


def files_in(folder: Path, prefix: str = "") -> Iterator[str]:
    """Links are listed and never followed."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield prefix + entry.name
            elif not entry.name.startswith(_SCRATCH_PREFIX):
                yield from files_in(Path(entry), f"{prefix}{entry.name}/")


def _refuse_if_foreign(target: Path, discard_edits: bool) -> None:
    if not os.path.lexists(target):
        return
    if not target.is_dir():
        raise InputError(f"{target} is not a folder", "choose another folder with `--out`")
    ours = _listed_in(target / MANIFEST)
    found = (
        path
        for path in files_in(target)
        if path not in ours and path.rpartition("/")[2] not in _FILE_MANAGER_LITTER
    )
    # A slip such as `--out ~` is refused without reading the whole disk.
    if foreign := sorted(itertools.islice(found, _MOST_FILES_COUNTED)):
        raise _refusal(f"{target} holds files that posture did not write", foreign)
    edited = [
        path
        for path in files_in(target)
        if not discard_edits and ours.get(path) and ours[path] != checksum_of((target / path).read_bytes())
    ]
    if edited:
        raise _refusal(f"{target} holds files that were edited after posture wrote them", sorted(edited))


def _refusal(cause: str, paths: list[str]) -> InputError:
    more = "many" if len(paths) >= _MOST_FILES_COUNTED else len(paths) - 3
    named = ", ".join(paths[:3]) + (f" and {more} more" if len(paths) > 3 else "")
    return InputError(
        f"{cause}: {named}", "move them away, or choose another folder with `--out`; nothing was changed"
    )


def _listed_in(manifest: Path) -> dict[str, str | None]:
    """Returns the checksum of each file, where the manifest has one."""
    try:
        listing = json.loads(manifest.read_bytes())
        return {**dict.fromkeys([MANIFEST, *listing["files"]]), **listing.get("checksums", {})}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}


def _cannot_be_moved(target: Path) -> bool:
    """A container's volume, the user's current folder, or one whose parent is read-only."""
    return target.is_dir() and (
        os.path.ismount(target) or target == Path.cwd() or not os.access(target.parent, os.W_OK)
    )


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=folder))
    try:
        # A process that is killed outright leaves this folder behind, and it should not get committed.
        (scratch / ".gitignore").write_text("*\n", encoding="utf-8")
        yield scratch
    finally:
        with interrupts_deferred():
            shutil.rmtree(scratch, ignore_errors=True)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All of them, or none."""
    try:
        for source, destination in moves:
            source.rename(destination)
    except BaseException:
        for source, destination in reversed(moves):
            if os.path.lexists(destination) and not os.path.lexists(source):
                destination.rename(source)
        raise
