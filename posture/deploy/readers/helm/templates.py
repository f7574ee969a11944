"""Splits Go templates into pieces, and links each piece to those that decide what it prints."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from posture import limits
from posture.deploy.parsing import bounds
from posture.findings import Source, Span
from posture.syntax.tree import Text, text_at

MOST_PIECES = 100_000

_STRING = r""""(?>(?:[^"\\\n]|\\.)*)"?|`[^`]*+`?|'(?>(?:[^'\\\n]|\\.)*)'?"""
ACTION = re.compile(
    rf"\{{\{{(?:-\s)?(?:\s*/\*.*?(?:\*/|\Z))?((?>(?:{_STRING}|[^}}\"`']+|\}}(?!\}}))*))(?:\}}\}}|\Z)", re.S
)
STRING = re.compile(_STRING)
_VARIABLE = re.compile(r"\$\w+")
_ASSIGNMENT = re.compile(r"(?:(?:else\s+)?(?:if|with|range)\s+)?(\$\w*(?:\s*,\s*\$\w*)?)\s*:?=")
_CHANGE = re.compile(r"(?<![\w.$])(?:set|unset|(?:mustM|m)erge(?:Overwrite)?)\s+\(*\s*([$.\w]+)")
_NEW_MAP = re.compile(r"\b(?:dict|deepCopy|mustDeepCopy|fromYaml|fromJson|pick|omit|include)\b")
_INCLUDE = re.compile(
    r"""(?<![\w.$"])(?:include|template|block)\b\s*(?:["`]([^"`]*)|\([^"]*BasePath[^"]*"([^"]*))?"""
)
_TPL = re.compile(r"(?<![\w.$])tpl\b")
_DIGEST = re.compile(r"\|\s*(?:sha\d+sum|adler32sum)(?:\s*\|\s*(?:s?quote|trunc \d+))*$")
_OPENING_WORDS = ("if", "with", "range", "define", "block")
_ANY_HELPER, _TEXT_FOR_TPL = "any helper", "text for tpl"


@dataclass(frozen=True, eq=False)
class Piece:
    """An action, or a stretch of plain text."""

    text: Text
    code: str
    """What is between the braces. It is empty for plain text."""
    branch: "Piece | None"
    """The `if`, `else`, `with` or `range` directly around it."""
    prints: bool

    @property
    def branches(self) -> Iterator["Piece | None"]:
        """The branches around it, from the innermost to the top level, which is None."""
        branch = self.branch
        while branch:
            yield branch
            branch = branch.branch
        yield None


Point: TypeAlias = Piece | str
"""Text names a group of pieces, such as those of one helper, or those that set one variable."""


class Templates:
    """`documents` holds, for each file, the pieces outside its helpers, split where it prints `---`."""

    def __init__(self, files: Iterable[Source], texts_for_tpl: Iterable[Text]) -> None:
        self.pieces: list[Piece] = []
        self.documents: dict[Source, list[list[Piece]]] = {}
        self.shared_changes: set[Piece] = set()
        """The actions that change values which other templates see too."""
        self._needs: dict[Point, list[Point]] = defaultdict(list)
        for source in files:
            name = f"file {posixpath.basename(source.path)}"
            self.documents[source] = self._add(text_at(source.text, Span(source)), name)
        for text in texts_for_tpl:
            self._add(text, _TEXT_FOR_TPL)
        self._needed_by: dict[Point, list[Point]] = defaultdict(list)
        for point, needs in self._needs.items():
            for needed in needs:
                self._needed_by[needed].append(point)

    def decided_by(self, pieces: Iterable[Piece]) -> set[Piece]:
        """Return these pieces, and all whose result may depend on them."""
        return _reached(pieces, self._needed_by)

    def deciding(self, pieces: Iterable[Piece]) -> list[Piece]:
        """Return these pieces, and all on which their result may depend, in the order of the files."""
        reached = _reached(pieces, self._needs)
        return [piece for piece in self.pieces if piece in reached]

    def _add(self, text: Text, name: str) -> list[list[Piece]]:
        documents: list[list[Piece]] = [[]]
        # For each open block: the group that it prints into, and its current branch.
        blocks: list[tuple[str, Piece | None]] = [(name, None)]
        new_maps: set[str] = set()
        before = ""
        for written, code in _split(text):
            group, branch = blocks[-1]
            word = re.split(r"\W", code, maxsplit=1)[0]
            if word == "end":
                blocks = blocks[:-1] or blocks
                continue
            is_silent = word in (*_OPENING_WORDS[:-1], "else", "fail") or _ASSIGNMENT.match(code)
            # Neither a checksum nor the choice between two versions of one API gives the code anything.
            is_idle = (not branch and _DIGEST.search(code)) or (code and before.endswith("apiVersion:"))
            piece = Piece(
                written,
                code,
                branch.branch if word == "else" and branch else branch,
                not (is_silent or is_idle),
            )
            self.pieces.append(piece)
            bounds.at_most(MOST_PIECES, len(self.pieces), "actions and texts in its templates", written.span)
            bounds.at_most(limits.NESTING, len(blocks), "blocks inside each other", written.span)
            self._needs[piece] += filter(None, [branch])
            self._link(piece, f"{text.span} {group}", new_maps)
            if piece.prints or piece in self.shared_changes:
                self._needs[group].append(piece)
            if written.startswith("---"):
                documents.append([])
            if group == name:
                documents[-1].append(piece)
            if word in ("define", "block"):
                helper = f"helper {''.join(STRING.findall(code)[:1])[1:-1]}"
                self._needs[_ANY_HELPER].append(helper)
                blocks.append((helper, None))
            elif word in _OPENING_WORDS:
                blocks.append((group, piece))
            elif word == "else":
                blocks[-1] = group, piece
            elif word in ("break", "continue"):
                loops = (each for each in piece.branches if each and each.code.startswith("range"))
                self._needs[next(loops, piece)].append(piece)
            before = written.rstrip()
        return documents

    def _link(self, piece: Piece, scope: str, new_maps: set[str]) -> None:
        """Link an action to the variables and helpers that it uses, and to the variables that it sets."""
        code, needs = STRING.sub('""', piece.code), self._needs[piece]
        assignment = _ASSIGNMENT.match(code)
        assigned = _VARIABLE.findall(assignment[1]) if assignment else []
        if _NEW_MAP.search(code):
            new_maps.update(assigned)
        for changed in _CHANGE.findall(code):
            assigned += _VARIABLE.findall(changed)
            if changed not in new_maps and not _NEW_MAP.match(changed):
                self.shared_changes.add(piece)
        for variable in assigned:
            self._needs[f"{scope} {variable}"].append(piece)
        needs += (
            f"{scope} {each}" for each in _VARIABLE.findall(code, assignment.end() if assignment else 0)
        )
        for helper, file in _INCLUDE.findall(piece.code) if _INCLUDE.search(code) else ():
            named = helper or file
            needs += [f"helper {named}", f"file {posixpath.basename(named)}"] if named else [_ANY_HELPER]
        if _TPL.search(code):
            needs.append(_TEXT_FOR_TPL)


def _split(text: Text) -> Iterator[tuple[Text, str]]:
    """Yield each action with its code, and the text between, cut before each `---`. Comments are left out."""
    line, end = text.line, 0
    for action in (*ACTION.finditer(text), None):
        plain = text[end : action.start() if action else None]
        code = action[1].removesuffix("-").strip() if action else ""
        parts = [(part, "") for part in re.split(r"(?m)^(?=---)", plain)]
        for part, part_code in [*parts, (action[0] if action else "", code)]:
            if part_code or (part.strip() and not part.startswith("{{")):
                yield text_at(part, Span(text.source, line)), part_code
            line += part.count("\n")
        end = action.end() if action else end


def _reached(starts: Iterable[Piece], links: Mapping[Point, Sequence[Point]]) -> set[Piece]:
    seen: set[Point] = set(starts)
    pending = list(seen)
    while pending:
        fresh = set(links.get(pending.pop(), ())) - seen
        seen |= fresh
        pending += fresh
    return {point for point in seen if isinstance(point, Piece)}
