"""Reads each file only to take its digest."""

import hashlib
from collections.abc import Sequence

from posture import limits
from posture.deploy.model.watched import WatchedFiles
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.watched_files import marked, named_files, text_of, undecoded
from posture.deploy.reader import Inputs, Reader, Reading
from posture.findings import Source, Span
from posture.text import Plural

_MOST_BYTES_IN_ALL = 4 * limits.EVIDENCE_BYTES
REASON = "it configures the sandbox, and posture does not read it"


class OpaqueReader(Reader):
    judges = ()

    def __init__(self, inputs: Inputs) -> None:
        self._digests, size = [], 0
        paths = named_files(inputs.files, inputs.paths, inputs.between)
        for rank, path in enumerate(paths):
            data = inputs.files.read_bytes(path, limits.EVIDENCE_BYTES)
            size += len(data)
            bounds.at_most(_MOST_BYTES_IN_ALL, size, "bytes in all", None)
            # The digest holds the file's rank and not its name, so a rename keeps it and a swap does not.
            self._digests.append(digest_of([rank, *_meaning(path, data, inputs.between)]))
            inputs.opened[path] = Source(path)
        self._watched = WatchedFiles(
            label=Plural("the bound files"),
            patterns=tuple(inputs.paths),
            between=tuple(inputs.between),
            reason=REASON,
            span=Span(Source(paths[0])),
        )

    def targets(self) -> list[str]:
        return ["files"]

    def read(self, target: str) -> Reading:
        return Reading(self._watched.span, [self._watched], self._digests)


def _meaning(path: str, data: bytes, between: Sequence[str]) -> list[str]:
    if (text := text_of(data)) is None:
        return [hashlib.sha256(data).hexdigest()]
    start, end = marked(Source(path, text), between) if between else (0, len(text))
    return [text[start:end].removesuffix("\n"), undecoded(data, text[start:end])]
