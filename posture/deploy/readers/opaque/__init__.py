"""Files that posture cannot read. They settle nothing, and any change to them may be a weakening."""

import hashlib
import re
from collections.abc import Sequence

from posture import limits
from posture.deploy.model.facts import Doubt
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.reader import Inputs, Reader, Reading
from posture.files.decoding import decode_loosely
from posture.findings import InputError, Source, Span

_ASCII = bytes(range(128))
_MOST_BYTES_IN_ALL = 4 * limits.EVIDENCE_BYTES
_REASON = "posture does not read this file, so a person must judge any change to it"


class OpaqueReader(Reader):
    judges = ()

    def __init__(self, inputs: Inputs) -> None:
        bounds.at_most(bounds.FILES, len(inputs.paths), "files", None)
        self._doubts: list[Doubt] = []
        size = 0
        for rank, path in enumerate(sorted(inputs.paths)):
            data = inputs.files.read_bytes(path, limits.EVIDENCE_BYTES)
            size += len(data)
            bounds.at_most(_MOST_BYTES_IN_ALL, size, "bytes in all", None)
            self._doubts.append(_watched(path, data, inputs.between, rank))
            inputs.opened[path] = self._doubts[-1].span.source

    def targets(self) -> list[str]:
        return ["files"]

    def read(self, target: str) -> Reading:
        return Reading(self._doubts[0].span, [*self._doubts], [doubt.content for doubt in self._doubts])


def _watched(path: str, data: bytes, between: Sequence[str], rank: int) -> Doubt:
    """The digest holds the file's `rank` and not its name, so a rename passes and a swap does not."""
    text = decode_loosely(data).removeprefix("\ufeff")
    if "\0" in text or ("\ufffd" in text and b"\0" in data):
        span = Span(Source(path))
        if between:
            raise InputError(f"{path} is not text, so it has no markers", "remove `between`", span)
        return Doubt((), digest_of([rank, hashlib.sha256(data).hexdigest()]), reason=_REASON, span=span)
    source = Source(path, text)
    start, end = _marked(source, between) if between else (0, len(text))
    text = text[start:end].removesuffix("\n")
    # In a legacy encoding, many bytes decode to the same replacement character.
    undecoded = data.translate(None, _ASCII).hex() if "\ufffd" in text else ""
    return Doubt(
        (), digest_of([rank, text, undecoded]), text=text, reason=_REASON, span=source.span_at(start)
    )


def _marked(source: Source, between: Sequence[str]) -> tuple[int, int]:
    """From the start of the first marker's line to the end of the last marker's."""
    if len(between) != 2 or not all(marker.strip() for marker in between):
        raise InputError("`between` needs two marker texts", "write `between: [FIRST, LAST]`")
    first, last = between
    after_first = _only(source, "first", first, 0, may_repeat=first == last) + len(first)
    end = source.text.find("\n", _only(source, "last", last, after_first) + len(last) - 1)
    return source.text.rfind("\n", 0, after_first - len(first)) + 1, len(source.text) if end < 0 else end


def _only(source: Source, which: str, marker: str, start: int, *, may_repeat: bool = False) -> int:
    found = re.compile(re.escape(marker)).finditer(source.text, start)
    what, where = f"the {which} marker of `between`", " after the first marker" * bool(start)
    if (place := next(found, None)) is None:
        fix = "put the marker back, or name text that the file has; case and spaces count"
        raise InputError(f"{what} is not in {source.path}{where}", fix, source.span_at(start))
    if not may_repeat and (again := next(found, None)):
        raise InputError(
            f"{what} is in {source.path} more than once{where}",
            "choose a longer text, or add a comment to the file that marks the place",
            source.span_at(again.start(), len(marker)),
        )
    return place.start()
