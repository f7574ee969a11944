"""What the code gains and loses from one reading of a config to the next. It needs no spec."""

import posixpath
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from posture import limits
from posture.deploy import controls
from posture.deploy.compare.gains import Gain, gains, losses
from posture.deploy.config import ConfigReport, ConfigRequest, Configs
from posture.deploy.model.grants import Grant, Ingress, Mount
from posture.deploy.parsing.placeholders import concatenated, is_unset, without_digests
from posture.diff.change import Direction, Recorder
from posture.findings import InputError
from posture.syntax.tree import text_at
from posture.text import Plural, joined

_MOST_RENAMED = 20


class ReportComparer:
    """It reads more of both revisions, so their files must still be open."""

    def __init__(self, before: Configs, after: Configs, described: Container[tuple[str, str | None]]) -> None:
        """`described` holds the path and name of each target that is compared in its own right."""
        self._before, self._after, self._described = before, after, described
        self._contents: dict[tuple[bool, str], bytes | None] = {}

    def changes(
        self, was: ConfigReport, now: ConfigReport, *, is_here: bool = True
    ) -> Iterator[tuple[Direction, Gain]]:
        """`is_here` is false for files of another repository, whose neighbours cannot be read."""
        earlier, later = self._from_one_folder(self._after_renames(was, now) if is_here else was, now)
        found = gains(earlier, later)
        said = {text for gain in found for text in (gain.before, gain.after)} - {None}
        lost = [gain for gain in losses(earlier, later) if gain.before not in said]
        if is_here:
            found += self._around(was, now)
        yield from (("weaker", gain) for gain in _by_line(found))
        yield from (("stronger", gain) for gain in _by_line(lost))

    def is_rebound(self, was: ConfigReport, now: ConfigReport) -> bool:
        """Binding one more file is no rebinding, since `_around` also reads the files without it."""
        if (was.format, was.request.between) != (now.format, now.request.between):
            return True
        remaining = iter(now.request.paths)
        if not all(any(self._is_same_file(old, new) for new in remaining) for old in was.request.paths):
            return True
        # A unit's name is its file's, and follows a rename.
        names = ({posixpath.basename(path) for path in side.request.paths} for side in (was, now))
        if was.target == now.target or all(map(set.__contains__, names, (was.target, now.target))):
            return False
        return not self._is_renamed(was, now)

    def _is_renamed(self, was: ConfigReport, now: ConfigReport) -> bool:
        """Whether the old target alone is gone, and the new one alone has come, so none is left behind."""
        earlier, later = (
            set(side.reader(report.request).spellings())
            for side, report in ((self._before, was), (self._after, now))
        )
        if now.target in earlier and later == earlier - {was.target}:
            # It has lost its name, and goes by another that it had before, such as its number.
            with suppress(InputError):
                return self._before.read(was.request._replace(target=now.target)).span == was.span
        if _is_all_of(was.target, earlier - later) and _is_all_of(now.target, later - earlier):
            return True
        return self._renamed_targets(was.request, now.request).get(now.target or "") == was.target

    def _renamed_targets(self, earlier: ConfigRequest, later: ConfigRequest) -> dict[str, str]:
        """Map new names to old ones, if each new target stands in an old one's place and gains nothing."""
        with suppress(InputError):
            old, new = self._before.reader(earlier).targets(), self._after.reader(later).targets()
            renamed = {now: was for was, now in zip(old, new, strict=False) if was != now}
            is_whole = len(old) == len(new) and renamed.keys().isdisjoint(old)
            if (
                is_whole
                and len(renamed) <= _MOST_RENAMED
                and not any(
                    gains(
                        self._before.read(earlier._replace(target=was)),
                        self._after.read(later._replace(target=now)),
                    )
                    for now, was in renamed.items()
                )
            ):
                return renamed
        return {}

    def _is_same_file(self, old: str, new: str) -> bool:
        before, after = self._before.files, self._after.files
        if before.from_top(old) == after.from_top(new):
            return True
        if after.exists(after.to_here(before.from_top(old))) or before.exists(
            before.to_here(after.from_top(new))
        ):
            return False
        # As for git, it is a rename if at least half is the same. An untracked file counts too.
        was, now = (
            Counter((self._content(*each) or b"").splitlines()) for each in ((False, old), (True, new))
        )
        return 2 * (was & now).total() >= max(was.total(), now.total())

    def _after_renames(self, was: ConfigReport, now: ConfigReport) -> ConfigReport:
        """A file of the repository that is renamed along with its mount gives the code nothing new."""
        gone, new = self._mounted_files(False, was, now), self._mounted_files(True, now, was)
        renamed: dict[Grant, Grant] = {}
        for mount, path in gone.items():
            if other := next((each for each in new if self._is_same_file(path, new[each])), None):
                renamed[mount] = replace(mount, source=other.source)
        return replace(was, grants=tuple(renamed.get(each, each) for each in was.grants)) if renamed else was

    def _mounted_files(self, is_after: bool, own: ConfigReport, other: ConfigReport) -> dict[Mount, str]:
        """Return the files that only `own` mounts. Only Compose starts a relative path at a known folder."""
        folder = posixpath.dirname(own.request.paths[0])
        if own.format != "compose" or folder != posixpath.dirname(other.request.paths[0]):
            return {}
        mounts = (each for each in set(own.grants).difference(other.grants) if isinstance(each, Mount))
        paths = {
            each: posixpath.normpath(posixpath.join(folder, each.source))
            for each in mounts
            if each.source.startswith(".") and not is_unset(each.source)
        }
        return {mount: path for mount, path in paths.items() if self._content(is_after, path)}

    def _from_one_folder(self, was: ConfigReport, now: ConfigReport) -> tuple[ConfigReport, ConfigReport]:
        """A Compose file that moves gives its relative mounts a new meaning, unless its folder moves too."""
        old, new = (posixpath.dirname(side.request.paths[0]) or "." for side in (was, now))
        if old == new or not was.format == now.format == "compose":
            return was, now
        if not (self._after.files.is_dir(old) or self._before.files.is_dir(new)):
            return was, now
        return _started_at(old, was), _started_at(new, now)

    def _around(self, was: ConfigReport, now: ConfigReport) -> Iterator[Gain]:
        """What the code may gain from files and targets that the spec does not name."""
        if len(now.request.paths) > len(was.request.paths):
            with suppress(InputError):
                condition = "if the newly bound file is not deployed"
                yield from doubted(gains(was, self._after.read(was.request)), condition)

        earlier, later = self._widened(self._before, was), self._widened(self._after, now)
        paths = {*earlier.paths, *later.paths, *was.paths, *now.paths}
        for path in self._after.reader(now.request).twin_files():
            yield from self._twin(path, earlier._replace(paths=(path,)), later._replace(paths=(path,)), now)
        if earlier.paths == later.paths and all(
            self._content(False, each) == self._content(True, each) for each in paths
        ):
            return
        try:
            then = self._before.read(earlier)
        except InputError:
            then, earlier = was, was.request
        try:
            widened = self._after.read(later)
        except InputError as error:
            changed = [
                each for each in later.paths if self._content(False, each) != self._content(True, each)
            ]
            if beside := [each for each in changed if each not in now.request.paths]:
                reason = f"`{beside[0]}` lies beside the bound files, but cannot be read along with them"
                yield Gain("setting", None, "changed", error.span, False, controls.ALL, reason)
            widened, later = now, now.request
        else:
            if (earlier.paths, later.paths) != (was.request.paths, now.request.paths):
                plain = {(gain.kind, gain.after) for gain in gains(was, now)}
                further = (gain for gain in gains(then, widened) if (gain.kind, gain.after) not in plain)
                yield from doubted(further, "if the files beside the bound ones are applied too")
        renamed = self._renamed_targets(earlier, later)
        for name in self._after.reader(later).twins(widened.target or ""):
            was_named = renamed.get(name, name)
            yield from self._twin(
                name, earlier._replace(target=was_named), later._replace(target=name), widened
            )

    def _widened(self, side: Configs, report: ConfigReport) -> ConfigRequest:
        beside = side.reader(report.request).files_beside()
        return report.request._replace(paths=(*report.request.paths, *beside), target=report.target)

    def _twin(
        self, name: str, earlier: ConfigRequest, later: ConfigRequest, bound: ConfigReport
    ) -> Iterator[Gain]:
        if any((path, later.target) in self._described for path in later.paths):
            return
        condition = f"in `{name}`, which is made from the same sandbox and which no spec describes"
        try:
            report = self._after.read(later)
        except InputError as error:
            yield Gain("setting", None, "added", error.span, False, controls.ALL, f"unreadable {condition}")
            return
        # Each is the other's peer, and is bound to have doubts of its own.
        unread = {doubt.reason for doubt in report.unread}
        wider = [
            gain
            for gain in gains(bound, report)
            if gain.kind != "peer" and (gain.kind != "setting" or gain.reason in unread)
        ]
        with suppress(InputError):
            then = self._before.read(earlier)
            own = gains(_with_ports_of(report, then), report)
            wider = [gain for gain in wider if gain.after in {each.after for each in own}]
        yield from doubted((gain._replace(before=None) for gain in wider), condition)

    def _content(self, is_after: bool, path: str) -> bytes | None:
        if (is_after, path) not in self._contents:
            self._contents[is_after, path] = None
            with suppress(InputError):
                files = (self._after if is_after else self._before).files
                self._contents[is_after, path] = files.read_bytes(path, limits.CONFIG_BYTES)
        return self._contents[is_after, path]


def record_gain(recorder: Recorder, subject: str, direction: Direction, gain: Gain) -> None:
    aspect = "unjudged setting" if gain.kind == "setting" else f"{gain.kind} grant"
    recorder.about(subject, gain.before, gain.after, gain.span, gain.reason).record(
        aspect, direction, is_certain=gain.is_certain, gain=gain
    )


def _started_at(folder: str, report: ConfigReport) -> ConfigReport:
    def moved(grant: Grant) -> Grant:
        if not isinstance(grant, Mount) or grant.source.startswith(("/", "~")) or is_unset(grant.source):
            return grant
        return replace(grant, source=concatenated(text_at(folder, grant.span), "/", grant.source))

    return replace(report, grants=tuple(map(moved, report.grants)))


def _with_ports_of(later: ConfigReport, earlier: ConfigReport) -> ConfigReport:
    """A twin is often a web server, which gains nothing by serving the same callers on another port."""
    was, now = ([each for each in side.grants if isinstance(each, Ingress)] for side in (earlier, later))
    if len(was) != len(now):
        return earlier
    pairs = zip(was, now, strict=True)
    moved = (
        replace(old, ports=ports) for old, new in pairs if (ports := new.ports) and ports.first == ports.last
    )
    return replace(earlier, grants=(*earlier.grants, *moved))


def _is_all_of(target: str | None, names: set[str]) -> bool:
    """A pod and its containers are one thing."""
    return target in names and all(
        f"{name}/".startswith(f"{target}/") or f"{target}".startswith(f"{name}/") for name in names
    )


def doubted(found: Iterable[Gain], condition: str) -> Iterator[Gain]:
    for gain in found:
        yield gain._replace(
            is_certain=False, reason=f"{gain.reason}, {condition}" if gain.reason else condition
        )


def _readable(gain: Gain) -> Gain:
    before, after, reason = (
        each and without_digests(each) for each in (gain.before, gain.after, gain.reason)
    )
    what = without_digests(gain.what)
    what = Plural(what) if isinstance(gain.what, Plural) else what
    return gain._replace(before=before, after=after, reason=reason, what=what)


def _by_line(found: Iterable[Gain]) -> Iterator[Gain]:
    """One line can give a dozen capabilities, and that is one change."""
    groups: dict[object, list[Gain]] = {}
    for gain in dict.fromkeys(map(_readable, found)):
        place = gain.span and (gain.span.path, gain.span.line)
        pair = gain.before is None, gain.after is None
        alike = (gain.kind, gain.is_certain, gain.reason, gain.what, gain.controls)
        groups.setdefault((place, pair, alike), []).append(gain)
    for first, *others in groups.values():
        before = joined(filter(None, [first.before, *(each.before for each in others)]))
        after = joined(filter(None, [first.after, *(each.after for each in others)]))
        yield first._replace(before=before or None, after=after or None)
