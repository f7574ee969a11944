"""The last day on which a published page can be relied on."""

import datetime
from collections.abc import Iterable, Iterator, Mapping

from posture.view.model import PublicEnvironment, PublicEvidence, PublicSurface


def surface_stands_until(
    reviewed: datetime.date,
    environments: Iterable[PublicEnvironment],
    evidence: Mapping[str, PublicEvidence],
    review_days: int,
) -> datetime.date:
    """It is worked out from what is public, so it gives away no withheld gap and no unpublished advisory."""
    last_days: list[datetime.date] = []
    done_on = [reviewed]
    for environment in environments:
        last_days += _last_days(environment)
        done_on += _tested_on(environment, evidence)
    return min([due_after(min(done_on), review_days), *last_days])


def due_after(done_on: datetime.date, review_days: int) -> datetime.date:
    return datetime.date.fromordinal(min(done_on.toordinal() + review_days, datetime.date.max.toordinal()))


def site_stands_until(surfaces: Iterable[PublicSurface]) -> datetime.date | None:
    return min((surface.stands_until for surface in surfaces), default=None)


def _last_days(environment: PublicEnvironment) -> Iterator[datetime.date]:
    acceptances = [
        environment.depth_acceptance,
        *(answer.acceptance for answer in environment.controls.values()),
        *(each.acceptance for boundary in environment.boundaries for each in boundary.advisories or ()),
    ]
    yield from (each.until for each in acceptances if each and each.state != "invalid")
    yield from (each.until for each in environment.detections.values() if each.current and each.until)


def _tested_on(
    environment: PublicEnvironment, evidence: Mapping[str, PublicEvidence]
) -> Iterator[datetime.date]:
    """The dates of the probe records, test runs and drills that the page counts as recent."""
    for answer in environment.controls.values():
        records = (evidence[each.evidence] for each in answer.confirmations if each.evidence)
        yield from (record.date for record in records if record.date)
    for detection in environment.detections.values():
        if detection.current and detection.last_drill and not detection.last_drill_stale:
            yield detection.last_drill
