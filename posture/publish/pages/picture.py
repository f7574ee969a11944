"""Lays out the pictures: layers as rings around the code, and a claim's periods as bars."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from posture.publish.wording.assurance import standing_words, years_words
from posture.publish.wording.doubts import boundary_doubts, boundary_notes, watch_doubt, watchers_of
from posture.publish.wording.labels import KIND
from posture.text import joined
from posture.view.model import PublicAsset, PublicBoundary, PublicClaim, PublicEnvironment, PublicPeriod

_THINNEST_BAR = 0.4


class Ring(NamedTuple):
    style: str
    name: str
    notes: list[tuple[str, str]]
    """The style and the text of each."""
    caption: str = ""
    beyond: Sequence[PublicAsset] = ()
    """The assets just outside it."""


def rings_of(environment: PublicEnvironment) -> list[Ring]:
    """Innermost first."""
    if environment.depth is None:
        return [Ring("unknown", "Unknown", [])]
    rings, drawn, barriers = [], set(environment.reaches), set()
    for boundary in environment.boundaries:
        barriers |= {boundary.barrier} if boundary.barrier else set()
        beyond = [asset for asset in boundary.protects if asset not in drawn]
        drawn.update(beyond)
        notes = _notes(boundary, environment)
        rings.append(Ring(style_of(boundary), boundary.name, notes, _caption(sorted(barriers)), beyond))
    return rings or [Ring("none", "Nothing confines the code", [])]


def style_of(boundary: PublicBoundary) -> str:
    if boundary.bypassed:
        return "uncounted"
    return "faulty" if boundary.open else "holds"


def _caption(barriers: list[int]) -> str:
    if not barriers:
        return "Also in reach"
    if len(barriers) == 1:
        return f"In reach if barrier {barriers[0]} fails"
    return f"In reach if barriers {joined(map(str, barriers))} fail"


def _notes(boundary: PublicBoundary, environment: PublicEnvironment) -> list[tuple[str, str]]:
    kind = (
        "" if boundary.open or KIND[boundary.kind] in boundary.name.lower() else f" ({KIND[boundary.kind]})"
    )
    notes = [("alert" if style_of(boundary) == "faulty" else "note", standing_words(boundary) + kind)]
    notes += [("note", note.capitalize()) for note in boundary_notes(boundary)]
    notes += [("alert", doubt.capitalize()) for doubt in boundary_doubts(boundary)]
    if watchers := watchers_of(boundary, environment):
        doubt = watch_doubt(watchers)
        notes.append(("monitored", f"Monitored, but {doubt}" if doubt else "Monitored"))
    return notes


class Track(NamedTuple):
    style: str
    label: str
    bars: list[tuple[float, float]]
    """The start and the width of each."""
    periods: Sequence[PublicPeriod]


def timeline_of(claim: PublicClaim) -> list[Track]:
    def bars(periods: Iterable[PublicPeriod]) -> list[tuple[float, float]]:
        day = 100 / max(1, (claim.until - claim.since).days)
        spans = (((each.since - claim.since).days, (each.until - each.since).days) for each in periods)
        return [(round(start * day, 2), round(max(days * day, _THINNEST_BAR), 2)) for start, days in spans]

    return [
        Track(
            "claimed",
            f"Claimed: {years_words(claim.claimed_years)}",
            [(0, 100)],
            [PublicPeriod(claim.since, claim.until)],
        ),
        Track(
            "watched",
            f"Monitored: {years_words(claim.watched_years)}",
            bars(claim.watched_periods),
            claim.watched_periods,
        ),
        Track(
            "current",
            f"Monitored under today's attackers: {years_words(claim.current_threat_years)}",
            bars(claim.current_threat_periods),
            claim.current_threat_periods,
        ),
    ]
