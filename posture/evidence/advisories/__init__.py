"""OSV advisories, read offline and matched to components by package URL and version."""

import datetime
from collections.abc import Collection, Sequence

from posture.evidence.advisories.result import Advisories, AdvisoryMatch
from posture.reading.files import Files

__all__ = ["Advisories", "AdvisoryMatch", "read_advisories"]


def read_advisories(
    files: Files, paths: Sequence[str], purls: Collection[str], today: datetime.date | None = None
) -> Advisories:
    """Read every record under the paths, one at a time, and keep what bears on the package URLs.

    Nothing is raised for bad input: it is listed in `problems`. `today` decides whether a withdrawal
    has taken effect.
    """
    if not paths:
        return Advisories()

    # Most projects have no advisories, and need not pay for these imports.
    from posture.evidence.advisories.database import Database
    from posture.evidence.advisories.sources import documents_in

    database = Database(purls, today or datetime.date.today())
    database.read(documents_in(files, paths))
    return database
