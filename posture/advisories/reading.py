"""Reads a project's OSV advisories, offline and through the cache."""

import datetime
from collections.abc import Collection, Sequence

from posture.advisories.cache import ExtractCache
from posture.advisories.database import Database
from posture.advisories.extraction import extract_from
from posture.advisories.matching import Advisories
from posture.advisories.packages import package_of
from posture.advisories.sources import documents_in
from posture.files.disk import Files


def read_advisories(
    files: Files, paths: Sequence[str], purls: Collection[str], today: datetime.date | None = None
) -> Advisories:
    """Read every record under the paths, one at a time, and keep what bears on the package URLs.

    Nothing is raised for bad input: it is listed in `problems`. `today` decides whether a withdrawal
    has taken effect.
    """
    today = today or datetime.date.today()
    packages = [package for purl in purls if (package := package_of(purl))]
    wanted = {key for package in packages for key in (package.key, *package.loose_keys)}
    cache = ExtractCache(files, paths, wanted)
    if extract := cache.load(today):
        return Database(extract, [], purls)

    extract, problems = extract_from(documents_in(files, paths), wanted, today)
    if not problems:
        cache.save(extract)
    return Database(extract, problems, purls)
