"""Lays out an environment's boundaries as rings around the code."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from posture.publish.pages.wrapping import wrap
from posture.publish.prose import one_line
from posture.publish.view import Asset, Boundary, Environment
from posture.publish.wording.doubts import boundary_doubts, early_execution_doubt, watch_doubt, watchers_of
from posture.publish.wording.labels import KIND, listed
from posture.publish.wording.summary import asset_words

# Narrow enough to be legible on a phone without scrolling.
_WIDTH = 380
_NARROWEST_CORE = 250
_PADDING = 11
_EYE_WIDTH = 22
_FONT_SIZES = {"name": 15, "code": 15, "note": 13, "warning": 13, "watch": 13, "asset": 13}
_CODE_NOTES = {"runs": "runs here", "may-run": "may run here", "parsed": "is read here, not run"}


class Box(NamedTuple):
    style: str
    x: int
    y: int
    width: int
    height: int


class Line(NamedTuple):
    style: str
    x: int
    y: int
    size: int
    text: str


class _Ring(NamedTuple):
    style: str
    labels: list[tuple[str, str]]
    caption: str = ""
    beyond: Sequence[Asset] = ()


@dataclass
class Picture:
    width: int
    height: int = 2
    boxes: list[Box] = field(default_factory=list)
    """Outermost first, which is the order to paint them in."""
    lines: list[Line] = field(default_factory=list)
    eyes: list[tuple[int, int]] = field(default_factory=list)

    def write(self, style: str, text: str, inset: int) -> None:
        size, left = _FONT_SIZES[style], inset
        if style == "watch":
            self.eyes.append((inset, self.height + 3))
            left += _EYE_WIDTH
        for line in wrap(one_line(text), (self.width - left - inset) / size):
            self.lines.append(Line(style, left, self.height + size, size, line))
            self.height += size + 5

    def open_box(self, style: str, inset: int, padding: int) -> int:
        self.boxes.append(Box(style, inset, self.height, self.width - 2 * inset, 0))
        self.height += padding
        return len(self.boxes) - 1

    def close_box(self, index: int, padding: int) -> None:
        self.height += padding
        self.boxes[index] = self.boxes[index]._replace(height=self.height - self.boxes[index].y)

    def add_assets(self, caption: str, assets: Sequence[Asset], inset: int) -> None:
        if assets:
            self.height += 6
            self.write("note", caption, inset)
        for asset in assets:
            self.height += 4
            box = self.open_box(f"asset-{asset.sensitivity}", inset, 4)
            self.write("asset", asset_words(asset), inset + 8)
            self.close_box(box, 4)


def picture_of(environment: Environment) -> Picture:
    rings = _rings(environment)
    picture = Picture(max(_WIDTH, _NARROWEST_CORE + 2 * _PADDING * len(rings)))
    inset, opened = 2, []
    for ring in reversed(rings):
        opened.append(picture.open_box(ring.style, inset, 7))
        inset += _PADDING
        for style, text in ring.labels:
            picture.write(style, text, inset)
        picture.height += 6

    core = picture.open_box("code", inset, 8)
    picture.write("code", f"Untrusted code {_code_note(environment)}", inset + 10)
    picture.close_box(core, 8)
    picture.add_assets("In reach by design:", environment.reaches, inset)

    for ring in rings:
        picture.close_box(opened.pop(), _PADDING)
        inset -= _PADDING
        picture.add_assets(ring.caption, ring.beyond, inset)
    picture.height += 2
    return picture


def _code_note(environment: Environment) -> str:
    if environment.execution == "parsed" and early_execution_doubt(environment):
        return "is not meant to run here"
    return _CODE_NOTES[environment.execution]


def _rings(environment: Environment) -> list[_Ring]:
    """Innermost first."""
    if environment.depth is None:
        return [_Ring("unknown", [("name", "Boundary unknown"), ("note", "There may be one, or none")])]
    if not environment.boundaries:
        return [_Ring("none", [("name", "No boundary"), ("warning", "Nothing confines the code")])]
    rings, drawn, barriers = [], set(environment.reaches), set()
    for boundary in environment.boundaries:
        barriers |= {boundary.barrier} if boundary.barrier else set()
        beyond = [asset for asset in boundary.protects if asset not in drawn]
        drawn.update(beyond)
        style = "open" if boundary.open else "holds"
        rings.append(_Ring(style, _labels(boundary, environment), _caption(sorted(barriers)), beyond))
    return rings


def _caption(barriers: list[int]) -> str:
    if not barriers:
        return "Already in reach, past an open boundary:"
    if len(barriers) == 1:
        return f"In reach if barrier {barriers[0]} fails:"
    return f"In reach if barriers {listed(map(str, barriers))} fail:"


def _labels(boundary: Boundary, environment: Environment) -> list[tuple[str, str]]:
    labels = [("name", boundary.name)]
    if boundary.open:
        labels.append(("warning", "Open: does not count as a barrier"))
    else:
        shared = " (shared)" if boundary.failure.falls_with else ""
        labels.append(("note", f"Barrier {boundary.barrier}{shared}: {KIND[boundary.kind]}"))
    labels += [("warning", doubt.capitalize()) for doubt in boundary_doubts(boundary)]
    if watchers := watchers_of(boundary, environment):
        doubt = watch_doubt(watchers)
        labels.append(("watch", f"Watched, but {doubt}" if doubt else "Watched"))
    return labels
