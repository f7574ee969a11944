"""What a boundary's `watch`, or its `opaque` config, names in the project's files."""

from collections.abc import Iterator

from posture.assess.result import AssessedWatch
from posture.deploy.parsing.watched_files import named_files
from posture.files.disk import Files
from posture.findings import InputError
from posture.spec.model import Boundary, Watch
from posture.spec.project import Place


class WatchFinder:
    """It searches for each entry's files once, however many environments inherit it."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._found: dict[object, tuple[str, ...] | InputError] = {}

    def watches(self, boundary: Boundary, place: Place, config_place: Place) -> Iterator[AssessedWatch]:
        config = boundary.config
        if config and config.format == "opaque" and not config.repo:
            # Its reader reports whatever is wrong with it.
            yield self._assessed(config, config_place)._replace(problem=None)
        for index, entry in enumerate(boundary.watch):
            yield self._assessed(entry, place.child("watch", index))

    def _assessed(self, entry: Watch, place: Place) -> AssessedWatch:
        key = entry.files, entry.between
        if key not in self._found:
            try:
                self._found[key] = tuple(named_files(self._files, *key, must_be_tracked=True))
            except InputError as error:
                self._found[key] = error
        if isinstance(found := self._found[key], InputError):
            return AssessedWatch(entry, place, self._files, (), found)
        return AssessedWatch(entry, place, self._files, found, None)
