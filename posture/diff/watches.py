"""Changes to the files that a spec watches, and to what it watches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from posture.assess.result import AssessedBoundary, AssessedWatch
from posture.deploy.compare.gain import Gain
from posture.diff.change import Recorder
from posture.files.disk import Files
from posture.files.matching import is_glob, matching
from posture.spec.model import Watch


class WatchComparer:
    """It reads both revisions, so their files must still be open."""

    def __init__(self, old: AssessedBoundary, new: AssessedBoundary, before: Files, after: Files) -> None:
        self._old, self._new, self._before, self._after = old, new, before, after
        was, now = (_patterns(side.watches) for side in (old, new))
        gone = [each for each in was if each not in now and not matching(after, [each])]
        fresh = [each for each in now if each not in was and not matching(before, [each])]
        self._renamed = dict(zip(gone, fresh, strict=True)) if len(gone) == len(fresh) else {}

    def gains(self) -> Iterator[Gain]:
        """The earlier entries judge the change, so that a pull request cannot excuse itself."""
        if not self._old.watches:
            return
        # Most projects watch nothing, and need neither Pygments nor tree-sitter.
        from posture.deploy.compare.watching import Side, compare

        span = self._new.place.key_span()
        for each in self._old.watches:
            was = each.watched
            now = replace(was, patterns=self._now(was.patterns), span=span)
            yield from compare(Side([was], self._before), Side([now], self._after), span)

    def record_entries(self, recorder: Recorder) -> None:
        """Record each pattern that is watched less closely than it was, and each new one."""
        boundary = self._new
        for old in self._old.watches:
            for pattern in self._now(old.entry.files):
                holders = [each for each in boundary.watches if self._holds(each, pattern)]
                looser = [_how_looser(old.entry, each.entry) for each in holders]
                if all(looser):
                    place = holders[0].place if holders else boundary.place
                    after, reason = (pattern, looser[0]) if holders else (None, None)
                    change = recorder.about(boundary.id, pattern, after, place.key_span(), reason)
                    change.record("watch", "weaker", is_certain=False)
        known = self._now(_patterns(self._old.watches))
        for new in boundary.watches:
            for pattern in (each for each in new.entry.files if each not in known):
                recorder.about(boundary.id, None, pattern, new.place.key_span()).record("watch", "stronger")

    def _now(self, patterns: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._renamed.get(each, each) for each in patterns)

    def _holds(self, watch: AssessedWatch, pattern: str) -> bool:
        """Whether the watch takes in every file that `pattern` matches, or ever could."""
        is_within = any(each == "." or f"{pattern}/".startswith(f"{each}/") for each in watch.entry.files)
        return is_within or (not is_glob(pattern) and pattern in watch.paths)


def _patterns(watches: Sequence[AssessedWatch]) -> list[str]:
    return list(dict.fromkeys(pattern for each in watches for pattern in each.entry.files))


def _how_looser(old: Watch, new: Watch) -> str | None:
    if new.between and new.between != old.between:
        return "its markers are new, and may leave lines out"
    if new.hosts and not old.hosts:
        return "with `hosts: allowed`, removing a host passes"
    for name in ("inert", "allows", "denies"):
        if keys := [each for each in getattr(new, name) if each not in (*getattr(old, name), *old.inert)]:
            return f"`{name}` gains `{keys[0]}`, so some changes to that key pass"
    return None
