"""Finding the JSON documents in files, folders and zip exports."""

import posixpath
from collections.abc import Iterator, Sequence

from posture.evidence.advisories import limits
from posture.evidence.advisories.archive import open_archive, read_member
from posture.evidence.advisories.document import Document
from posture.reading.errors import InputError
from posture.reading.files import Files, normalise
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
    pending = [top]
    while pending:
        path = pending.pop()
        try:
            if (identity := files.identity(path)) in seen:
                continue
            if files.is_dir(path):
                names = [name for name in files.names_in(path) if not name.startswith(".")]
                pending.extend(posixpath.normpath(f"{path}/{name}") for name in reversed(names))
            elif path.lower().endswith(".zip"):
                yield from _in_archive(files, path)
            elif path.lower().endswith(_UNREAD):
                yield _at(path, _unread_error(path))
            elif path.lower().endswith(".json") or path == top:
                yield Document(path, files.read_bytes(path, limits.DOCUMENT_BYTES))
            else:
                continue
            seen.add(identity)
        except InputError as error:
            yield _at(path, error) if files.exists(path) else error


def _in_archive(files: Files, path: str) -> Found:
    with files.open(path) as stream, open_archive(stream) as archive:
        for member in archive.infolist():
            name = member.filename
            if posixpath.basename(name).startswith("."):
                continue
            if name.lower().endswith(_UNREAD):
                yield _at(path, _unread_error(name))
            elif name.lower().endswith(".json"):
                try:
                    yield Document(path, read_member(archive, member), name)
                except InputError as error:
                    yield _at(path, error)


def _unread_error(name: str) -> InputError:
    return InputError(
        f"{name} is not read: advisories are JSON files, in a folder or a zip archive",
        "unpack it or convert it to JSON; if it holds no advisories, move it elsewhere",
    )


def _at(path: str, error: InputError) -> InputError:
    return InputError(error.message, error.help, error.span or Span(Source(path)))
