"""What the code gains from one reading of a config to the next. What cannot be shown harmless counts."""

from collections import Counter
from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.compare.consequences import consequence_of
from posture.deploy.compare.gain import Gain as Gain
from posture.deploy.config import ConfigReport
from posture.deploy.model.grants import Grant, Limit, Storage, Syscalls, Volume, not_covered_by
from posture.deploy.parsing.placeholders import is_unset, shown
from posture.deploy.verdict import Unsettled
from posture.findings import Span
from posture.text import joined

_MOST_CALLS_NAMED = 12


def gains(before: ConfigReport, after: ConfigReport) -> list[Gain]:
    if before.format == after.format == "opaque" and not (before.files and after.files):
        # A stored reading of another repository has only its digest.
        changed = Gain("setting", None, "changed", after.span, False, c.ALL, None, "a bound file")
        return [changed] if before.digest != after.digest else []
    wider = list(wider_grants(before, after))
    lines = {_line(gain.span) for gain in wider}
    doubts = (gain for gain in _new_doubts(before, after) if _line(gain.span) not in lines)
    found = [*wider, *doubts, *_lost_doubts(before, after)]
    for name in (name for name in after.parts if name in before.parts):
        seen = {(gain.kind, gain.after, _line(gain.span)) for gain in found}
        own = gains(before.parts[name], after.parts[name])
        found += [gain for gain in own if (gain.kind, gain.after, _line(gain.span)) not in seen]
    if before.watched or after.watched:
        # `check` and most comparisons need neither Pygments nor tree-sitter.
        from posture.deploy.compare.watching import watched_gains

        # One edit can be watched for several reasons, and the first will do.
        distinct: dict[object, Gain] = {}
        for gain in watched_gains(before, after):
            distinct.setdefault((gain.span and gain.span.path, gain.lines or gain), gain)
        found += distinct.values()
    return found


def losses(before: ConfigReport, after: ConfigReport) -> Iterator[Gain]:
    """Each is placed at the grant that took its slot, or else at the target."""
    places: dict[object, Span | None] = {(grant.kind, grant.value): grant.span for grant in after.grants}
    routine = {grant.value for grant in before.grants if grant.is_routine}
    # A reader leaves out a grant that it is unsure of, so one that a new doubt bears on may still be there.
    hidden = {control for doubt in _new_doubts(before, after) for control in doubt.controls}
    for lost in wider_grants(after, before):
        if not lost.before and (lost.after in routine or not hidden.isdisjoint(lost.controls)):
            continue
        span = places.get((lost.kind, lost.before or ""), after.span)
        yield lost._replace(before=lost.after, after=lost.before, span=span, reason=None)


def wider_grants(before: ConfigReport, after: ConfigReport) -> Iterator[Gain]:
    now = set(after.grants)
    replaced: dict[object, Grant] = {
        (type(grant), grant.slot): grant for grant in before.grants[::-1] if grant.slot and grant not in now
    }
    gone = Counter(grant.rename_key for grant in before.grants if grant.rename_key and grant not in now)
    written = (each for each in before.grants if isinstance(each, Storage) and each.is_writable)
    no_longer_written = sorted(not_covered_by(written, after.grants), key=_is_a_named_volume, reverse=True)
    for grant in not_covered_by(after.grants, before.grants):
        earlier = replaced.get((type(grant), grant.slot))
        if gone[grant.rename_key]:
            gone[grant.rename_key] -= 1
            continue
        if not earlier and (old := next((e for e in no_longer_written if _stands_in(grant, e, after)), None)):
            no_longer_written.remove(old)
            continue
        was, (severity, reason) = earlier.value if earlier else None, consequence_of(grant)
        if was == grant.value:
            reason = "what stands behind this text has changed"
        yield Gain(
            grant.kind,
            was,
            grant.value,
            grant.span,
            grant.is_certainly_wider(earlier),
            grant.controls,
            _difference(grant, earlier) or reason,
            severity=severity,
        )


def _stands_in(grant: Grant, writable_mount: Grant, report: ConfigReport) -> bool:
    """A writable mount had no limit on its size, so scratch space that takes its place is no gain.

    Nor is a volume of the project that takes the place of a path of the host. Sharing it is another grant.
    """
    if isinstance(grant, Limit):
        return grant.resource == "storage" and bool(grant.part)
    return report.format == "compose" and _is_a_named_volume(grant) and not _is_a_named_volume(writable_mount)


def _is_a_named_volume(grant: Grant) -> bool:
    return isinstance(grant, Volume) and not is_unset(grant.name)


def _difference(grant: Grant, earlier: Grant | None) -> str | None:
    if (
        isinstance(grant, Syscalls)
        and isinstance(earlier, Syscalls)
        and (calls := grant.calls_beyond(earlier))
    ):
        more = [f"{len(calls) - _MOST_CALLS_NAMED} more"] if len(calls) > _MOST_CALLS_NAMED else []
        return f"it may now also call {joined([*calls[:_MOST_CALLS_NAMED], *more])}"
    return None


def _new_doubts(before: ConfigReport, after: ConfigReport) -> Iterator[Gain]:
    was, now = ({(doubt, doubt.reason): doubt for doubt in side.doubts} for side in (before, after))
    reasons_before = {reason for _, reason in was}
    for key, doubt in now.items():
        if doubt.is_protection and doubt.reason not in reasons_before:
            continue
        if key not in was and _may_hide_a_gain(doubt, before):
            state = "changed" if doubt.reason in reasons_before else "added"
            yield Gain(
                "setting",
                None,
                state,
                doubt.span,
                False,
                doubt.about or c.ALL,
                doubt.reason,
                _name_of(doubt),
            )


def _lost_doubts(before: ConfigReport, after: ConfigReport) -> Iterator[Gain]:
    reasons_now = {doubt.reason for doubt in after.doubts}
    for doubt in before.doubts:
        # Nobody knows what it did, so it may have been a protection.
        may_protect = (doubt.unread is not None or not doubt.about) and not doubt.only_gives
        if may_protect and doubt.reason not in reasons_now:
            reason = doubt.reason if doubt.unread else f"it is no longer so that {doubt.reason}"
            what = _name_of(doubt) or f"a possible safeguard{_first_name_in(doubt.reason)}"
            yield Gain("setting", None, "removed", after.span, False, c.ALL, reason, what)


def _name_of(doubt: Unsettled) -> str:
    if doubt.is_protection:
        return f"a safeguard{_first_name_in(doubt.reason)}"
    name = doubt.unread or (doubt.reason.split("`")[1] if doubt.about and doubt.reason[:1] == "`" else "")
    return f"{shown(name)} (which posture cannot judge)" if name else ""


def _first_name_in(reason: str) -> str:
    return "".join(f" (`{name}`)" for name in reason.split("`")[1:-1][:1])


def _may_hide_a_gain(doubt: Unsettled, before: ConfigReport) -> bool:
    if doubt.is_summary or doubt.about == (c.PINNED,):
        return False
    verdicts = [before.verdicts.get(control) for control in doubt.about]
    was_no_better = all(verdict and verdict.outcome == "contradicted" for verdict in verdicts)
    return bool(doubt.content) or not verdicts or not was_no_better


def _line(span: Span | None) -> tuple[str, int] | None:
    return (span.path, span.line) if span else None
