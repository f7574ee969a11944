"""Finding the JSON documents in files, folders and zip exports."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from posture.evidence.advisories import limits
from posture.evidence.advisories.archive import open_archive, read_member
from posture.evidence.advisories.document import Document
from posture.reading.decoding import decode_loosely
from posture.reading.errors import InputError
from posture.reading.files import Files, missing_error, normalise
from posture.reading.source import Source, Span

# These may well hold advisories, so passing over them as over a README would hide some.
_UNREAD = (".yaml", ".yml", ".jsonl", ".ndjson", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".zst", ".zip")

Found = Iterator[Document | InputError]


def documents_in(files: Files, paths: Sequence[str]) -> Iterator[tuple[str, Found]]:
    """For each path, its documents, and an error in place of each one that cannot be read."""
    seen: set[str] = set()
    for path in map(normalise, paths):
        yield path, _under(files, path, seen)


def _under(files: Files, top: str, seen: set[str]) -> Found:
    if not files.exists(top):
        yield missing_error(top)
        return
    # Files.walk would stop at the first folder that it cannot list, and hide the rest.
    pending = [top]
    while pending:
        path = pending.pop()
        if (identity := files.identity(path)) in seen:
            continue
        try:
            if files.is_dir(path):
                names = [name for name in files.names_in(path) if not name.startswith(".")]
                pending.extend(posixpath.normpath(f"{path}/{name}") for name in reversed(names))
            elif path.lower().endswith(".zip"):
                yield from _in_archive(files, path)
            elif path.lower().endswith(_UNREAD):
                raise _unread_error(path)
            elif path.lower().endswith(".json") or path == top or _starts_as_json(files, path):
                yield Document(path, files.read_bytes(path, limits.DOCUMENT_BYTES))
            else:
                continue
        except InputError as error:
            yield _at(path, error)
        seen.add(identity)


def _starts_as_json(files: Files, path: str) -> bool:
    with files.open(path) as stream:
        return re.match(r'[\s\[]*\{\s*"', decode_loosely(stream.read(64))) is not None


def _in_archive(files: Files, path: str) -> Found:
    with files.open(path) as stream, open_archive(stream) as archive:
        members = [member for member in archive.infolist() if _may_hold_advisories(member.filename)]
        if not members:
            raise InputError("the archive holds no JSON files", "check that this is the file you meant")
        for member in members:
            try:
                if member.filename.lower().endswith(_UNREAD):
                    raise _unread_error(member.filename)
                yield Document(path, read_member(archive, member), member.filename)
            except InputError as error:
                yield _at(path, error)


def _may_hold_advisories(name: str) -> bool:
    return name.lower().endswith((".json", *_UNREAD)) and not posixpath.basename(name).startswith(".")


def _unread_error(name: str) -> InputError:
    return InputError(
        f"{name} is not read: advisories are JSON files, in a folder or a zip archive",
        "unpack it or convert it to JSON; if it holds no advisories, move it elsewhere",
    )


def _at(path: str, error: InputError) -> InputError:
    return InputError(error.message, error.help, error.span or Span(Source(path)))
