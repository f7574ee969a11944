"""Changes to what a boundary's config gives the code, and to which files it is bound."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from posture import limits
from posture.assess.result import AssessedBoundary, AssessedEnvironment, Assessment
from posture.deploy import controls
from posture.deploy.compare.gains import Gain, gains, losses
from posture.deploy.config import ConfigReport, ConfigRequest
from posture.deploy.model.grants import Grant, Mount
from posture.deploy.parsing.placeholders import concatenated, is_unset
from posture.deploy.verdict import STRENGTH, Outcome, Verdict
from posture.diff.change import Direction, Recorder, Topic, paired
from posture.findings import InputError, Source, Span
from posture.syntax.tree import text_at
from posture.text import joined


class ConfigComparer:
    """It reads more of both revisions, so their files must still be open."""

    def __init__(self, before: Assessment, after: Assessment) -> None:
        self._before, self._after = before, after
        self.publishes_advisories = all(side.project.settings.publish_advisories for side in (before, after))
        self._contents: dict[tuple[bool, str], bytes | None] = {}

    def compare(
        self,
        old: AssessedBoundary,
        new: AssessedBoundary,
        sides: tuple[AssessedEnvironment, AssessedEnvironment],
        recorder: Recorder,
    ) -> None:
        was, now = old.config, new.config
        if not (was and now and old.boundary.config and new.boundary.config):
            return
        written = recorder.about(
            new.id, old.boundary.config, new.boundary.config, new.config_place.key_span()
        )
        digests = recorder.about(new.id, was, now, Span(Source(now.paths[0])))
        digests.note("config digest", lambda each: each.digest[:8])
        written.coverage("overridden", lambda each: each.overridden, on_gain="neutral", is_certain=False)
        written.hides("publish", lambda each: each.publish, old.boundary.config.publish)
        written.hides("repo", lambda each: each.repo)

        was, now = self._from_one_folder(was, now)
        found = gains(was, now)
        said = {text for gain in found for text in (gain.before, gain.after)} - {None}
        lost = [gain for gain in losses(was, now) if gain.before not in said]
        if not (old.boundary.config.repo or new.boundary.config.repo):
            if self._is_rebound(was, now):
                bound = recorder.about(new.id, was, now, written.span)
                bound.note("bound to", _binding, "weaker", is_certain=False)
            found += self._around(old.config or was, new.config or now)
        else:
            recorder.about(new.id, was, now, written.span).hides("bound to", _binding)

        is_published = old.boundary.config.publish and new.boundary.config.publish
        changes: list[tuple[Direction, Iterable[Gain]]] = [
            ("weaker", dict.fromkeys(found)),
            ("stronger", lost),
        ]
        for direction, group in changes:
            for gain in _by_line(group):
                is_withheld = any(side.withholds(control) for side in sides for control in gain.controls)
                within = recorder.hiding(is_withheld).on(Topic(new.id, is_published, gain.controls))
                aspect = "unjudged setting" if gain.kind == "setting" else f"{gain.kind} grant"
                within.about(new.id, gain.before, gain.after, gain.span or written.span, gain.reason).record(
                    aspect, direction, is_certain=gain.is_certain
                )

    def _from_one_folder(self, was: ConfigReport, now: ConfigReport) -> tuple[ConfigReport, ConfigReport]:
        """A Compose file that moves gives its relative mounts a new meaning, unless its folder moves too."""
        old, new = (posixpath.dirname(side.request.paths[0]) or "." for side in (was, now))
        if old == new or not was.format == now.format == "compose":
            return was, now
        if not (self._after.project.files.is_dir(old) or self._before.project.files.is_dir(new)):
            return was, now
        return _started_at(old, was), _started_at(new, now)

    def _is_rebound(self, was: ConfigReport, now: ConfigReport) -> bool:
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
            set(side.configs.reader(report.request).spellings())
            for side, report in ((self._before, was), (self._after, now))
        )
        return _is_all_of(was.target, earlier - later) and _is_all_of(now.target, later - earlier)

    def _is_same_file(self, old: str, new: str) -> bool:
        before, after = self._before.project.files, self._after.project.files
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

    def _around(self, was: ConfigReport, now: ConfigReport) -> Iterator[Gain]:
        """What the code may gain from files and targets that the spec does not name."""
        if len(now.request.paths) > len(was.request.paths):
            with suppress(InputError):
                condition = "if the newly bound file is not deployed"
                yield from _doubted(gains(was, self._after.configs.read(was.request)), condition)

        earlier, later = self._widened(self._before, was), self._widened(self._after, now)
        paths = {*earlier.paths, *later.paths, *was.paths, *now.paths}
        if earlier.paths == later.paths and all(
            self._content(False, each) == self._content(True, each) for each in paths
        ):
            return
        try:
            then = self._before.configs.read(earlier)
        except InputError:
            then, earlier = was, was.request
        try:
            widened = self._after.configs.read(later)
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
                yield from _doubted(further, "if the files beside the bound ones are applied too")
        yield from self._twins(earlier, later, widened)

    def _widened(self, side: Assessment, report: ConfigReport) -> ConfigRequest:
        beside = side.configs.reader(report.request).files_beside()
        return report.request._replace(paths=(*report.request.paths, *beside), target=report.target)

    def _twins(self, earlier: ConfigRequest, later: ConfigRequest, bound: ConfigReport) -> Iterator[Gain]:
        for twin in self._after.configs.reader(later).twins(bound.target or ""):
            if any((path, twin) in self._described for path in later.paths):
                continue
            condition = f"in `{twin}`, which is made from the same sandbox and which no spec describes"
            try:
                report = self._after.configs.read(later._replace(target=twin))
            except InputError as error:
                yield Gain(
                    "setting", None, "added", error.span, False, controls.ALL, f"unreadable {condition}"
                )
                continue
            # Each is the other's peer, and is bound to have doubts of its own.
            unread = {doubt.reason for doubt in report.unread}
            wider = [
                gain
                for gain in gains(bound, report)
                if gain.kind != "peer" and (gain.kind != "setting" or gain.reason in unread)
            ]
            with suppress(InputError):
                own = gains(self._before.configs.read(earlier._replace(target=twin)), report)
                wider = [gain for gain in wider if gain.after in {each.after for each in own}]
            yield from _doubted((gain._replace(before=None) for gain in wider), condition)

    @cached_property
    def _described(self) -> set[tuple[str, str | None]]:
        environments = (each for surface in self._after.surfaces for each in surface.environments.values())
        reports = (boundary.config for each in environments for boundary in each.boundaries.values())
        return {(path, report.target) for report in reports if report for path in report.request.paths}

    def _content(self, is_after: bool, path: str) -> bytes | None:
        if (is_after, path) not in self._contents:
            self._contents[is_after, path] = None
            with suppress(InputError):
                files = (self._after if is_after else self._before).project.files
                self._contents[is_after, path] = files.read_bytes(path, limits.CONFIG_BYTES)
        return self._contents[is_after, path]


def compare_verdicts(
    old: AssessedBoundary,
    new: AssessedBoundary,
    sides: tuple[AssessedEnvironment, AssessedEnvironment],
    explained: Iterable[str],
    recorder: Recorder,
) -> None:
    """`explained` are the controls whose change of verdict was reported with their answer."""
    if not (old.config and new.config):
        return
    for control, was, now in paired(old.config.verdicts, new.config.verdicts):
        answer = sides[1].answers.get(control)
        if control in explained and answer and answer.config and answer.config.boundary == new.id:
            continue
        span, reason = (now.span, now.reason) if now else (new.config_place.key_span(), None)
        within = recorder.hiding(any(side.withholds(control) for side in sides))
        verdict = within.about(control, was, now, span, reason)
        verdict.rank(f"config of {new.id}", _outcome, lambda each: STRENGTH[_outcome(each)])


def _started_at(folder: str, report: ConfigReport) -> ConfigReport:
    def moved(grant: Grant) -> Grant:
        if not isinstance(grant, Mount) or grant.source.startswith(("/", "~")) or is_unset(grant.source):
            return grant
        return replace(grant, source=concatenated(text_at(folder, grant.span), "/", grant.source))

    return replace(report, grants=tuple(map(moved, report.grants)))


def _is_all_of(target: str | None, names: set[str]) -> bool:
    """A pod and its containers are one thing."""
    return target in names and all(
        f"{name}/".startswith(f"{target}/") or f"{target}".startswith(f"{name}/") for name in names
    )


def _outcome(verdict: Verdict | None) -> Outcome:
    return verdict.outcome if verdict else "cannot-tell"


def _binding(report: ConfigReport) -> str:
    marked = " (between other markers)" * bool(report.request.between)
    return f"{report.format} {', '.join(report.request.paths)}, target {report.target}{marked}"


def _doubted(found: Iterable[Gain], condition: str) -> Iterator[Gain]:
    for gain in found:
        yield gain._replace(
            is_certain=False, reason=f"{gain.reason}, {condition}" if gain.reason else condition
        )


def _by_line(found: Iterable[Gain]) -> Iterator[Gain]:
    """One line can give a dozen capabilities, and that is one change."""
    groups: dict[object, list[Gain]] = {}
    for gain in found:
        place = gain.span and (gain.span.path, gain.span.line)
        pair = gain.before is None, gain.after is None
        groups.setdefault((gain.kind, place, gain.is_certain, gain.reason, gain.controls, pair), []).append(
            gain
        )
    for first, *others in groups.values():
        before = joined(filter(None, [first.before, *(each.before for each in others)]))
        after = joined(filter(None, [first.after, *(each.after for each in others)]))
        yield first._replace(before=before or None, after=after or None)
