"""How old an environment's evidence is. It is worked out from what is public."""

import datetime
from collections.abc import Iterable, Mapping

from posture.view.model import PublicBoundary, PublicEnvironment, PublicEvidence, PublicPeriod


def own_dates(environment: PublicEnvironment, evidence: Mapping[str, PublicEvidence]) -> PublicPeriod | None:
    """What is answered for the whole surface says nothing of how lately this place was looked at."""
    answers = (each for each in environment.controls.values() if each.written_in != "surface")
    keys = [
        *environment.evidence,
        *(key for each in environment.boundaries for key in each.evidence),
        *(key for each in environment.detections.values() for key in each.evidence),
        *(key for each in answers for key in each.evidence),
    ]
    dates = _dates(keys, environment.boundaries, evidence)
    return PublicPeriod(min(dates), max(dates)) if dates else None


def oldest_behind_boundaries(
    environment: PublicEnvironment, evidence: Mapping[str, PublicEvidence]
) -> datetime.date | None:
    """A boundary that the project's own files show is as new as the build.

    Where no boundary is described, the environment's own evidence is what says so.
    """
    resting = [each for each in environment.boundaries if not _is_read_afresh(each)]
    keys = [key for each in resting for key in each.evidence]
    dates = _dates(keys, resting, evidence)
    if not dates and (resting or not environment.boundaries):
        dates = _dates(environment.evidence, (), evidence)
    return min(dates, default=None)


def _is_read_afresh(boundary: PublicBoundary) -> bool:
    return boundary.assurance == "configured" and boundary.config is not None and not boundary.config.repo


def _dates(
    keys: Iterable[str], boundaries: Iterable[PublicBoundary], evidence: Mapping[str, PublicEvidence]
) -> list[datetime.date]:
    """A search or a link may be dated by when someone looked, so neither can make the rest seem newer."""
    items = [evidence[key] for key in keys]
    pinned = [item.date for item in items if item.date and item.kind not in ("search", "link")]
    pinned += [each.config.commit_date for each in boundaries if each.config and each.config.commit_date]
    links = [item.date for item in items if item.date and item.kind == "link"]
    return [*pinned, *(date for date in links if not pinned or date < max(pinned))]
