"""Compares what is watched between two revisions. Any change that is not known to be harmless counts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from fnmatch import fnmatchcase
from typing import NamedTuple

from posture.deploy.compare.conditions import loosened
from posture.deploy.compare.contents import Content, lines_in
from posture.deploy.compare.gain import Gain, Severity
from posture.deploy.compare.hosts import Listed, denials_in, denied_names, is_covered, listed_in
from posture.deploy.compare.lines import Line, is_more_tolerant
from posture.deploy.compare.masking import shown_entry, shown_key, shown_line
from posture.deploy.config import ConfigReport
from posture.deploy.controls import NETWORK, decided_by
from posture.deploy.model.watched import Watched, WatchedCondition, WatchedFiles
from posture.deploy.parsing.placeholders import all_shown, shown, without_digests
from posture.files.disk import Files
from posture.files.matching import matching
from posture.findings import InputError, Source, Span

_MOST_LINES_ALIGNED = 1500
_MOST_LINES_SHOWN = 12
_FEWEST_STEPS_NAMED = 2


class Side(NamedTuple):
    """What one revision watches under one label."""

    watched: Sequence[Watched]
    files: Files | None

    def contents(self, rules: Watched) -> dict[str, Content]:
        """`rules` says how each file is compared."""
        if not (self.files and isinstance(rules, WatchedFiles)):
            return {}
        patterns = self.patterns
        return {
            path: Content(self.files, path, rules)
            for path in matching(self.files, patterns)
            if path in patterns
            or not any(fnmatchcase(path.rpartition("/")[2], each) for each in rules.ignored)
        }

    @property
    def conditions(self) -> list[WatchedCondition]:
        return [each for each in self.watched if isinstance(each, WatchedCondition)]

    @property
    def patterns(self) -> list[str]:
        return [
            pattern for each in self.watched if isinstance(each, WatchedFiles) for pattern in each.patterns
        ]


def allowed_hosts(files: Files, watched: WatchedFiles) -> list[str]:
    contents = Side([watched], files).contents(watched).values()
    denied = denied_names([line for each in contents for line in each.lines])
    listed = (each for content in contents for each in listed_in(content.lines, denied))
    return sorted({host for each in listed for host in each.hosts})


def watched_gains(before: ConfigReport, after: ConfigReport) -> Iterator[Gain]:
    """A label that goes is paired with one that comes, if nothing else about them differs."""
    if not (before.files and after.files):
        return
    was, now = _by_label(before), _by_label(after)
    gone = [side for label, side in was.items() if label not in now]
    for label, side in now.items():
        if label in was:
            if was[label].watched[0].output == side.watched[0].output:
                yield from compare(was[label], side, after.span)
        elif renamed := next((old for old in gone if _is_alike(old, side)), None):
            gone.remove(renamed)
        elif not side.watched[0].is_protection:
            yield from compare(Side((), before.files), side, after.span)
    for side in gone:
        if not side.watched[0].may_go:
            for gain in compare(side, Side((), after.files), after.span):
                # A script that has lost its last safeguard is no longer watched, but is still there.
                is_lost = side.watched[0].is_protection and gain.after == "removed" and not gain.is_certain
                yield gain._replace(what=f"the protection from {gain.what}") if is_lost else gain


def _by_label(report: ConfigReport) -> dict[str, Side]:
    groups: dict[str, list[Watched]] = {}
    for each in report.watched:
        groups.setdefault(each.label, []).append(each)
    return {label: Side(group, report.files) for label, group in groups.items()}


def _is_alike(old: Side, new: Side) -> bool:
    return old.watched[0].reason == new.watched[0].reason and not any(compare(old, new, None))


def compare(old: Side, new: Side, fallback: Span | None) -> Iterator[Gain]:
    """The earlier side's rules judge the change, so that a change cannot excuse itself."""
    pieces = [*old.watched, *new.watched]
    rules = pieces[0]
    file_rules = next((each for each in pieces if isinstance(each, WatchedFiles)), rules)
    place = new.watched[0].span if new.watched else fallback
    if isinstance(rules, WatchedCondition):
        if change := loosened(old.conditions, new.conditions):
            place = next((line.span for line in change[1]), place)
            yield _Comparison(rules, rules.label, place, set()).gain(rules.label, "changed", place, *change)
        return
    try:
        files = list(
            _paired(old.contents(file_rules), new.contents(file_rules), old.patterns != new.patterns)
        )
    except InputError as error:
        yield Gain(
            "setting", None, "changed", place, False, decided_by(rules.about), error.message, rules.label
        )
        return
    earlier, later = lines_in(old.watched, rules), lines_in(new.watched, rules)
    changed = [(was, now) for was, now in files if not (was and now and was.digest == now.digest)]
    denied: set[str] = set()
    if rules.lists_hosts or file_rules.lists_hosts:
        denied = denied_names(
            [*earlier, *(line for was, _ in files if was and changed for line in was.lines)]
        )
    is_whole = not (earlier and later)
    yield from _Comparison(rules, rules.label, place, denied).gains(earlier, later, is_whole)
    for was, now in changed:
        path = next(each.path for each in (now, was) if each)
        comparison = _Comparison(file_rules, shown(path), Span(Source(path)) if now else place, denied)
        found = list(comparison.gains(was.lines if was else [], now.lines if now else [], not (was and now)))
        if not (found or ((was or rules.only_takes) and (now or rules.only_gives))):
            found.append(
                comparison.gain(comparison.name, "added" if now else "removed", comparison.place, [], [])
            )
        yield from found


def _paired(
    was: dict[str, Content], now: dict[str, Content], may_be_renamed: bool
) -> Iterator[tuple[Content | None, Content | None]]:
    """A file counts as renamed only if whatever names it has changed too."""
    gone = [content for path, content in was.items() if path not in now]
    new = [content for path, content in now.items() if path not in was]
    yield from ((content, now[path]) for path, content in was.items() if path in now)
    if may_be_renamed and len(gone) == len(new):
        yield from zip(gone, new, strict=True)
    else:
        yield from ((content, None) for content in gone)
        yield from ((None, content) for content in new)


class _Comparison(NamedTuple):
    rules: Watched
    name: str
    place: Span | None
    """Where a change is reported if no line of the later revision shows it."""
    denied: set[str]

    def gains(self, earlier: Sequence[Line], later: Sequence[Line], is_whole: bool) -> Iterator[Gain]:
        """With `is_whole`, the thing itself came or went."""
        yield from self._entries(earlier, later)
        was, now = (self._listed([line for line in side if not line.role]) for side in (earlier, later))
        known = {host for each in was for host in each.hosts}
        reached = {host: each.line for each in now for host in each.hosts if not is_covered(host, known)}
        for host, line in reached.items():
            reason = f"it can send data there, since {self.name} now lists it"
            yield Gain("egress", None, host, line.span, True, NETWORK, reason, severity=Severity.MEDIUM)

        removed, added, place = self._changed(was, now, set(reached))
        if not (removed or added) and (added := _under_another_rule(was, now, reached)):
            place = added[0].span
        if (added and not self.rules.only_takes) or (removed and not self.rules.only_gives):
            state = "changed" if added and removed else "added" if added else "removed"
            keys = {*_keys_of(added, earlier), *_keys_of(removed, later)}
            what = f"{all_shown(map(shown_key, sorted(keys)))} in {self.name}" if keys else self.name
            is_shared = not {line.key for line in earlier}.isdisjoint(keys & {line.key for line in later})
            is_one_thing = (len(keys) == 1 and not is_shared) or (is_whole and not keys)
            yield self.gain(what, state if is_one_thing else "changed", place, removed, added)

    def _listed(self, lines: Sequence[Line]) -> list[Listed]:
        return (
            listed_in(lines, self.denied) if self.rules.lists_hosts else [Listed(line, ()) for line in lines]
        )

    def _entries(self, earlier: Sequence[Line], later: Sequence[Line]) -> Iterator[Gain]:
        """Yield a gain for each new entry of a list that allows, and each lost one of a list that denies."""
        was, now = ({(line.key, line.words): line for line in side if line.role} for side in (earlier, later))
        places = {line.key: line.span for line in later}
        for entry, line in {**was, **now}.items():
            if line.role == "allows" and entry not in was:
                state, span, reason = "added", line.span, "that list says what the code may do"
            elif line.role == "denies" and entry not in now:
                state, reason = "removed", "that list says what the code may not do"
                span = places.get(line.key) or self.place or line.span
            else:
                continue
            owner = "" if isinstance(self.rules, WatchedFiles) else f" of {self.name}"
            what = f"{shown(shown_entry(line.text))} in {shown(shown_key(line.key))}{owner}"
            yield Gain("setting", None, state, span, True, self._controls, reason, what, (), Severity.MEDIUM)

    @property
    def _controls(self) -> tuple[str, ...]:
        return decided_by(self.rules.about)

    def _changed(
        self, was: Sequence[Listed], now: Sequence[Listed], reached: set[str]
    ) -> tuple[list[Line], list[Line], Span | None]:
        """Return the lines that went, those that came, and the place of the first difference."""
        # With the last host of a key goes the key, and a tool that lacks it may allow every host.
        keys = {(), *(each.line.path for each in now)}
        was = [each for each in was if not each.is_bare or each.line.path not in keys]
        now = [each for each in now if not each.is_bare]
        entries = {each.line.words for each in was if each.hosts} & {
            each.line.words for each in now if each.hosts
        }
        denials = denials_in([each.line for each in now]) if self.rules.lists_hosts else set()
        removed, added, places = list[Line](), list[Line](), []
        for old, new, following in _differences(was, now):
            if not _is_the_same(old, new) or any(each.is_bare for each in old):
                went = [each.line for each in old if each.is_bare or not each.only_allows(entries)]
                named = (
                    each for each in new if not (each.only_allows(entries) and reached.issuperset(each.hosts))
                )
                came = [
                    each.line
                    for each in named
                    if not each.only_denies and (old or each.line.span not in denials)
                ]
                removed += went
                added += came
                if came or went:
                    places.append(came[0].span if came else following)
        return removed, added, next(filter(None, places), self.place)

    def gain(self, what: str, state: str, span: Span | None, removed: list[Line], added: list[Line]) -> Gain:
        was, now = self._shown(removed), self._shown(added)
        lines = (*(f"- {each}" for each in was), *(f"+ {each}" for each in now))
        if was and was == now:
            lines = (*(f"  {each}" for each in now), "  (what differs is hidden, or is set on another line)")
        return Gain("setting", None, state, span, False, self._controls, self.rules.reason, what, lines)

    def _shown(self, changed: Sequence[Line]) -> list[str]:
        lines = [line for line in changed if line.text.strip()]
        texts = [
            without_digests(shown_line(line, self.rules.is_secret)) for line in lines[:_MOST_LINES_SHOWN]
        ]
        return [*texts, f"(and {len(lines) - len(texts)} more)"] if len(lines) > len(texts) else texts


def _under_another_rule(was: Sequence[Listed], now: Sequence[Listed], new: Collection[str]) -> list[Line]:
    """Return the lines that put a known host under a rule that lacked it, which may allow more ports."""
    by_rule: dict[str, set[str]] = {}
    for each in was:
        by_rule.setdefault(each.rule, set()).update(each.hosts)
    return [
        each.line
        for each in now
        if any(host not in new and not is_covered(host, by_rule.get(each.rule, ())) for host in each.hosts)
    ]


def _keys_of(changed: Iterable[Line], other_side: Sequence[Line]) -> Iterator[str]:
    """A section that the other side lacks is named by its own key, such as `hooks.Stop`."""
    known = {line.path[:length] for line in other_side for length in range(len(line.path) + 1)}
    for line in changed:
        lengths = range(_FEWEST_STEPS_NAMED, len(line.path))
        length = next((each for each in lengths if line.path[:each] not in known), None)
        if key := replace(line, path=line.path[:length]).key:
            yield key


def _differences(
    was: Sequence[Listed], now: Sequence[Listed]
) -> Iterator[tuple[Sequence[Listed], Sequence[Listed], Span | None]]:
    """Yield each stretch that differs, with the place where it stands in the later text."""
    old, new = ([(each.line.path, each.line.words) for each in side] for side in (was, now))
    start = _length_in_common(old, new)
    end = _length_in_common(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    edits: Iterable[tuple[str, int, int, int, int]] = [("replace", 0, len(old), 0, len(new))]
    if max(len(old), len(new)) <= _MOST_LINES_ALIGNED and _words(was) != _words(now):
        edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for edit, *ends in edits:
        old_start, old_end, new_start, new_end = (start + each for each in ends)
        if edit != "equal":
            following = now[min(new_start, len(now) - 1)].line.span if now else None
            yield was[old_start:old_end], now[new_start:new_end], following


def _length_in_common(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


def _is_the_same(old: Sequence[Listed], new: Sequence[Listed]) -> bool:
    """A command may come to put up with more, since a script that stops early may leave no firewall."""
    if _words(old) == _words(new):
        return True
    return len(old) == len(new) and all(
        is_more_tolerant(was.line, now.line) for was, now in zip(old, new, strict=True)
    )


def _words(lines: Iterable[Listed]) -> list[object]:
    return [(each.line.path, word) for each in lines for word in each.line.words]
