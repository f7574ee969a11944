"""How much of a track record anyone was in a position to see."""

import datetime
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import get_args

from posture.assess.result import AssessedBoundary, AssessedClaim, AssessedDetection, Period
from posture.spec.model import Attacker, Claim, Detection, Drill
from posture.spec.project import Place
from posture.spec.vocabulary import Capability
from posture.text import DAYS_PER_YEAR

_TAIL = 0.05
_CAPABILITIES = get_args(Capability)


def assess_claim(
    claim: Claim,
    place: Place,
    detections: Mapping[str, AssessedDetection],
    boundaries: Mapping[str, AssessedBoundary],
) -> AssessedClaim:
    named = [detections[name] for name in dict.fromkeys(claim.detected_by) if name in detections]
    objections = {found.id: reason for found in named if (reason := _objection_to(found, boundaries))}
    counted = [found for found in named if found.id not in objections]
    periods = (_period_of(found, claim) for found in counted)
    watched = _united(_clipped(periods, claim.since, claim.until))

    threat_since = _threat_since(place.spec.surface.attackers.values())
    current = _clipped(watched, threat_since, claim.until) if threat_since else ()
    current_years = _years(current) if threat_since else None

    # A detection that had stopped by the time that the figure is about says nothing of that time.
    window = current or watched
    relevant = [found for found in counted if _clipped(window, *_period_of(found, claim))]
    staged, caught = _pooled(relevant, [found for found in named if found.detection.sensor == "outside"])
    catch_rate = caught / staged if staged else None
    exposure = (catch_rate or 0) * (current_years or 0)
    return AssessedClaim(
        id=str(place.path[-1]),
        claim=claim,
        place=place,
        counted=tuple(found.id for found in counted),
        not_counted=objections,
        watched_periods=watched,
        current_threat_periods=current,
        threat_since=threat_since,
        claimed_years=_years([Period(claim.since, claim.until)]),
        watched_years=_years(watched),
        current_threat_years=current_years,
        staged=staged,
        caught=caught,
        catch_rate=catch_rate,
        max_rate_per_year=upper_limit(claim.incidents) / exposure if exposure else None,
    )


def _period_of(found: AssessedDetection, claim: Claim) -> Period:
    return Period(found.detection.since, found.detection.until or claim.until)


def _was_running(detection: Detection, drill: Drill) -> bool:
    return detection.since <= drill.date <= (detection.until or drill.date)


def _pooled(counting: Sequence[AssessedDetection], outside: Sequence[AssessedDetection]) -> tuple[int, int]:
    """Events staged and caught. A drill that does not count is added only if it lowers the catch rate."""
    staged = caught = 0
    others = []
    for found in outside:
        for drill in found.detection.drills:
            if found in counting and _was_running(found.detection, drill):
                staged, caught = staged + drill.staged, caught + drill.caught
            else:
                others.append(drill)
    for drill in sorted(others, key=lambda drill: drill.caught / drill.staged):
        if drill.caught * staged < caught * drill.staged:
            staged, caught = staged + drill.staged, caught + drill.caught
    return staged, caught


def _objection_to(found: AssessedDetection, boundaries: Mapping[str, AssessedBoundary]) -> str | None:
    # An open outermost boundary stops nothing, so the last one that holds must be watched as well.
    holding = [name for name, boundary in boundaries.items() if not boundary.is_open]
    if not boundaries or list(boundaries)[-1] not in found.detection.watches:
        return "it does not watch the outermost boundary"
    if holding and holding[-1] not in found.detection.watches:
        return "it does not watch the outermost boundary that is not open"
    if found.detection.sensor != "outside":
        return "its sensor is inside"
    if not found.caught:
        return "no drill of it caught anything"
    if not any(drill.caught and _was_running(found.detection, drill) for drill in found.detection.drills):
        return "no drill between its `since` and `until` caught anything"
    return None


def _threat_since(attackers: Iterable[Attacker]) -> datetime.date | None:
    ranked = [(_CAPABILITIES.index(attacker.capability), attacker.since) for attacker in attackers]
    highest = max(rank for rank, _ in ranked)
    dates = [since for rank, since in ranked if rank == highest]
    return None if None in dates else max(date for date in dates if date)


def _clipped(periods: Iterable[Period], since: datetime.date, until: datetime.date) -> tuple[Period, ...]:
    clipped = (Period(max(period.since, since), min(period.until, until)) for period in periods)
    return tuple(period for period in clipped if period.since < period.until)


def _united(periods: Iterable[Period]) -> tuple[Period, ...]:
    united: list[Period] = []
    for period in sorted(periods):
        if united and period.since <= united[-1].until:
            united[-1] = Period(united[-1].since, max(united[-1].until, period.until))
        else:
            united.append(period)
    return tuple(united)


def _years(periods: Iterable[Period]) -> float:
    return sum((period.until - period.since).days for period in periods) / DAYS_PER_YEAR


@cache
def upper_limit(events: int) -> float:
    """The one-sided 95% upper limit of a Poisson mean: 2.996 for no events."""
    if events == 0:
        return -math.log(_TAIL)
    low, high = float(events), events + 3 * math.sqrt(events) + 5
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_of_at_most(events, middle) > _TAIL else (low, middle)
    return high


def _chance_of_at_most(events: int, mean: float) -> float:
    # The mean is above `events`, so the terms shrink from there down, and soon stop mattering.
    term = total = math.exp(events * math.log(mean) - mean - math.lgamma(events + 1))
    for count in range(events, 0, -1):
        term *= count / mean
        total += term
        if term <= total * 1e-17:
            break
    return total
