"""Reads what is watched, as lines by file."""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property

from posture import limits
from posture.deploy.compare.lines import Line, lines_of
from posture.deploy.compare.trees import lines_of_text, lines_of_tree, tree_of
from posture.deploy.model.watched import Watched, WatchedFiles, WatchedText, WatchedTree
from posture.deploy.parsing.markers import marked, text_of
from posture.files.disk import Files
from posture.findings import InputError, Source, Span


class Content:
    """One watched file. It is parsed only if its bytes differ from those of its other version."""

    def __init__(self, files: Files, path: str, rules: WatchedFiles) -> None:
        self.path, self._rules = path, rules
        self.problem: InputError | None = None
        try:
            self.data = files.read_bytes(path, limits.EVIDENCE_BYTES)
        except InputError as error:
            self.data, self.problem = b"", error

    @cached_property
    def lines(self) -> list[Line]:
        text, start = text_of(self.data), Span(Source(self.path))
        if self.problem or text is None:
            return [Line((hashlib.sha256(self.data).hexdigest(), str(bool(self.problem))), "", start)]
        source = Source(self.path, text)
        # In a legacy encoding, many bytes decode to the same replacement character.
        undecoded = re.sub(rb"[\0-\x7f]+", b"", self.data).hex() if "\ufffd" in text else ""
        return self._lines_of(source) + ([Line((undecoded,), "", start)] if undecoded else [])

    def _lines_of(self, source: Source) -> list[Line]:
        if not self._rules.between:
            tree = tree_of(source)
            return lines_of(source, self.path) if tree is None else list(lines_of_tree(tree, self._rules))
        try:
            first, last = (source.span_at(each).line for each in marked(source, self._rules.between))
        except InputError as error:
            return [Line((error.message,), "", error.span or Span(source))]
        return [line for line in lines_of(source, self.path) if first <= line.span.line <= last]


def lines_in(pieces: Sequence[Watched], rules: Watched) -> list[Line]:
    """Return the lines of the trees and texts among `pieces`, in order."""
    lines: list[Line] = []
    for each in pieces:
        if isinstance(each, WatchedTree) and each.tree is not None:
            lines += lines_of_tree(each.tree, rules)
        elif isinstance(each, WatchedText):
            lines += (line for text in each.pieces for line in lines_of_text(text, each.language))
    return lines
