"""Writes files so that a failure leaves the old ones whole."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from posture.files.disk import real_path
from posture.findings import InputError
from posture.interrupts import interrupts_deferred, termination_as_interrupt


def write_text(path: Path, text: str) -> None:
    """Writes UTF-8, with LF line ends."""
    write_bytes(path, text.encode("utf-8", "replace"))


def write_bytes(path: Path, data: bytes) -> None:
    """A link to a file is replaced, since a stranger's link could lead anywhere."""
    if path.exists() and not path.is_file():
        # A device or pipe, such as /dev/stdout, must be written to and never replaced.
        with _failing_at(path):
            path.write_bytes(data)
    else:
        _replace_all({path: data})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Writes every file or none. A link is followed, so that it stays a link."""
    _replace_all({real_path(path): data for path, data in contents.items()})


def give_owner(path: Path, like: os.stat_result) -> None:
    """Only root can give a file away, but any member of its group can keep the group."""
    for user in (like.st_uid, -1) if hasattr(os, "lchown") else ():
        with suppress(OSError):
            os.lchown(path, user, like.st_gid)
            return


def _replace_all(contents: Mapping[Path, bytes]) -> None:
    """Every new file is complete before the first is moved into place, so a full disk changes nothing."""
    with termination_as_interrupt(), ExitStack() as clean_up:
        drafts = {path: _draft(path, data, clean_up) for path, data in contents.items()}
        with interrupts_deferred(), ExitStack() as undo:
            for path, draft in drafts.items():
                with _failing_at(path):
                    earlier = path.read_bytes() if len(drafts) > 1 and path.exists() else None
                    draft.replace(path)
                undo.callback(_restore, path, earlier)
            undo.pop_all()
            clean_up.pop_all()


def _draft(path: Path, data: bytes, clean_up: ExitStack) -> Path:
    """Returns a hidden file beside the target, with the target's owner and permissions."""
    with _failing_at(path):
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only", "make it writable; nothing was written")
        for folder in reversed(path.parents):
            if not os.path.lexists(folder):
                folder.mkdir(exist_ok=True)
                clean_up.callback(_remove, folder)
        draft = path.with_name(f".posture-{os.urandom(4).hex()}.tmp")
        clean_up.callback(_remove, draft)
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copystat(path, draft)  # For the access control list too.
                os.utime(draft)
                give_owner(draft, path.stat())
            stream.write(data)
    return draft


def _restore(path: Path, data: bytes | None) -> None:
    if data is None:
        _remove(path)
    else:
        _replace_all({path: data})


def _remove(path: Path) -> None:
    with suppress(OSError):
        (os.rmdir if path.is_dir() else os.unlink)(path)


@contextmanager
def _failing_at(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}", "check the path, its permissions and the free space"
        ) from None
