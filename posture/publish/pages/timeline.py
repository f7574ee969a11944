"""Lays out a claim's periods as bars, in percent of the claimed span."""

from collections.abc import Iterable
from typing import NamedTuple

from posture.publish.view import Claim, Period
from posture.publish.wording.claims import years_words

_THINNEST_BAR = 0.4


class Track(NamedTuple):
    style: str
    label: str
    bars: list[tuple[float, float]]
    """The start and the width of each."""


def timeline_of(claim: Claim) -> list[Track]:
    def bars(periods: Iterable[Period]) -> list[tuple[float, float]]:
        day = 100 / max(1, (claim.until - claim.since).days)
        spans = (((each.since - claim.since).days, (each.until - each.since).days) for each in periods)
        return [(round(start * day, 2), round(max(days * day, _THINNEST_BAR), 2)) for start, days in spans]

    return [
        Track("claimed", f"Claimed: {years_words(claim.claimed_years)}", [(0, 100)]),
        Track("watched", f"Watched: {years_words(claim.watched_years)}", bars(claim.watched_periods)),
        Track(
            "current",
            f"Watched under today's attackers: {years_words(claim.current_threat_years)}",
            bars(claim.current_threat_periods),
        ),
    ]
