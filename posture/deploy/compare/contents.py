"""Reads what is watched, as lines by file."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

from posture import limits
from posture.deploy.compare.lines import Line, lines_of
from posture.deploy.compare.trees import lines_of_text, lines_of_tree, tree_of
from posture.deploy.model.watched import Watched, WatchedFiles, WatchedText, WatchedTree
from posture.deploy.parsing.watched_files import marked, text_of, undecoded
from posture.files.disk import Files
from posture.findings import InputError, Source, Span


class Content:
    """One watched file. It is parsed only if its digest differs from that of its other version."""

    def __init__(self, files: Files, path: str, rules: WatchedFiles) -> None:
        self._files, self.path, self._rules = files, path, rules

    @cached_property
    def digest(self) -> str:
        if commit := self._files.submodules.get(self.path):
            return commit
        digest = hashlib.sha256()
        try:
            with self._files.open(self.path) as stream:
                while chunk := stream.read(1 << 16):
                    digest.update(chunk)
        except InputError:
            return "unreadable"
        return digest.hexdigest()

    @cached_property
    def lines(self) -> list[Line]:
        start = Span(Source(self.path))
        try:
            data = self._files.read_bytes(self.path, limits.EVIDENCE_BYTES)
        except InputError:
            data = b"\0"
        if (text := text_of(data)) is None:
            return [Line((self.digest,), "", start)]
        lines = self._lines_of(Source(self.path, text))
        lost = undecoded(data, "".join(word for line in lines for word in line.words))
        return [*lines, Line((lost,), "", start)] if lost else lines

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
