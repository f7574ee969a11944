"""A diff for a terminal, and for a pull-request comment."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from posture.deploy.compare.gain import Gain
from posture.diff.causes import Cause, causes_of, worth_listing
from posture.diff.change import PRESENT, UNREADABLE, Change, Difference
from posture.escaping import without_links
from posture.report.terminal import Style, printable
from posture.text import abridged, counted, joined, was_or_were

_COLOURS = {"weaker": "red", "stronger": "green", "neutral": "dim"}
# GitHub refuses a comment of more than 65,536 characters.
_GRANT_CHARACTERS, _WEAKER_CHARACTERS, _FOLDED_CHARACTERS = 20_000, 20_000, 10_000
# What the code does with a grant that comes, and with one that goes.
_VERBS = {
    "privilege": ("gains", "loses"),
    "egress": ("can now reach", "can no longer reach"),
    "ingress": ("now takes connections from", "no longer takes connections from"),
    "limit": ("gains an allowance for", "loses an allowance for"),
}
_VERDICTS = {
    "holds": "the config now confirms",
    "contradicted": "the config now contradicts",
    "cannot-tell": "the config no longer settles",
}
_MOST_CONTROLS_NAMED = 4
_HIDDEN = "Internal surfaces, withheld answers and unpublished advisories are never listed here."


def complaints(found: Difference, style: Style, *, is_public: bool) -> Iterator[str]:
    """For standard error. If that `is_public`, as a CI log is, no line of a spec is quoted."""
    if is_public:
        for each in found.invalid:
            yield printable(f"error[{each.rule}]: {each.span}: run `posture check` to read it")
    elif found.invalid:
        from posture.report.findings import findings_text  # It loads the spec's models, which is slow.

        yield findings_text(found.invalid, style).removesuffix("\n")
    if found.invalid:
        yield "nothing was compared; mend these first"
    for path in found.blind_spots:
        yield printable(
            f"warning: changes may be missed: {path}, or a file that it names, is unreadable on one side"
        )


def changes_json(found: Difference, coverage: dict[str, object]) -> str:
    listed = [{**change.as_json(), "summary": what_changed(change, str)} for change in found.changes]
    return json.dumps(
        {"format": 1, "complete": not found.blind_spots, "changes": listed, **coverage}, indent=2
    )


def changes_text(changes: Sequence[Change], revision: str, style: Style) -> str:
    lines, causes = [], causes_of(worth_listing(changes))
    for change, effects in causes:
        heading = style.paint(
            change.direction if change.certain else "may be weaker", _COLOURS[change.direction]
        )
        where = f"{_where(change)}: " if change.surface or not _is_about_a_target(change) else ""
        lines.append(f"{heading}: {printable(where + what_changed(change, str))}")
        if change.span:
            reason = f": {change.reason}" if change.reason else ""
            place = printable(f"{change.span.path}:{change.span.line}{reason}")
            lines.append(f"  {style.paint('-->', 'blue')} {place}")
        for line in change.gain.lines if change.gain else ():
            lines.append(f"      {style.paint(printable(line), 'red' if line.startswith('-') else 'green')}")
        lines += (f"      {printable(line)}" for line in _effect_lines(effects, str))
    summary = f"{_tally(causes)} since {revision}" if changes else f"no changes since {revision}"
    return "\n".join([*lines, "", printable(summary)] if lines else [printable(summary)])


def changes_markdown(found: Difference, revision: str) -> str:
    shown = causes_of([change for change in worth_listing(found.changes) if not change.private])
    hidden = sum(change.private and change.direction == "weaker" for change in found.changes)
    headline = _tally(shown) if shown else "nothing to list"
    parts = [f"## Isolation posture: {headline}", f"Compared with {in_code(revision)}. {_HIDDEN}"]
    if hidden:
        parts.append(f"**Also weaker, but hidden: {counted(hidden, 'change')}.** `posture diff` lists them.")
    if found.blind_spots:
        parts.append("**Changes may be missed:** a spec or a file that it names is unreadable on one side.")

    weaker = [each for each in shown if each.change.direction == "weaker"]
    if grants := [each for each in weaker if each.change.is_about_a_grant]:
        parts.append(f"### What the code gains\n\n{_table(grants, _GRANT_CHARACTERS)}")
    if others := [each for each in weaker if not each.change.is_about_a_grant]:
        parts.append(f"### Weaker\n\n{_table(others, _WEAKER_CHARACTERS)}")
    for direction in ("stronger", "neutral"):
        if group := [each for each in shown if each.change.direction == direction]:
            summary = f"<summary>{direction.capitalize()} ({len(group)})</summary>"
            parts.append(f"<details>{summary}\n\n{_table(group, _FOLDED_CHARACTERS)}\n\n</details>")
    return "\n\n".join(parts)


def _effect_lines(effects: Sequence[Change], quoted: Callable[[str], str]) -> Iterator[str]:
    """Controls that moved in the same way share a line. An answer's assurance only repeats its verdict."""
    judged = {each.subject for each in effects if each.topic.verdict_of}
    alike: dict[str, list[str]] = {}
    for each in effects:
        if each.topic.verdict_of:
            alike.setdefault(_VERDICTS[each.after or ""], []).append(each.subject)
        elif each.aspect == "assurance" and each.subject not in judged:
            outcome = {"configured": "holds", "contradicted": "contradicted"}.get(
                each.after or "", "cannot-tell"
            )
            alike.setdefault(_VERDICTS[outcome], []).append(each.subject)
        elif each.aspect != "assurance":
            yield what_changed(each, quoted)
    for verb, controls in sorted(alike.items(), reverse=True):
        names = [quoted(each) for each in controls]
        yield f"{verb} {joined(abridged(names, _MOST_CONTROLS_NAMED))}"


def _tally(causes: Sequence[Cause]) -> str:
    counts = Counter(each.change.direction for each in causes)
    uncertain = sum(not each.change.certain for each in causes)
    doubt = f" ({uncertain} of them uncertain)" if uncertain else ""
    return f"{counts['weaker']} weaker{doubt}, {counts['stronger']} stronger, {counts['neutral']} neutral"


def _table(changes: Sequence[Cause], budget: int) -> str:
    lines = ["| Where | Change | Line |", "|---|---|---|"]
    for count, (change, effects) in enumerate(changes):
        reason = f"<br>{_reason_markdown(change.public_reason)}" if change.public_reason else ""
        reason += "".join(f"<br>{line}" for line in _effect_lines(effects, in_code))
        line = in_code(f"{change.span.path}:{change.span.line}") if change.span else ""
        doubt = "" if change.certain else "May be weaker: "
        row = f"| {in_code(_where(change))} | {doubt}{what_changed(change, in_code)}{reason} | {line} |"
        budget -= len(row)
        if budget < 0:
            return "\n".join([*lines, "", f"And {len(changes) - count} more; `posture diff` lists them all."])
        lines.append(row)
    return "\n".join(lines)


def _is_about_a_target(change: Change) -> bool:
    return change.is_about_a_grant or change.aspect in ("target", "config")


def _where(change: Change) -> str:
    if _is_about_a_target(change) and not change.surface:
        return change.subject
    return "/".join(part for part in (change.surface, change.environment) if part) or "project"


def what_changed(change: Change, quoted: Callable[[str], str]) -> str:
    subject = quoted(change.subject)
    if change.gain:
        return f"in {subject}, {_gain_words(change.gain, quoted)}"
    if change.aspect == "config" and change.after == UNREADABLE:
        name = f"the config of {subject}" if change.surface else subject
        return f"{name} cannot be read, so it was not compared"
    if change.aspect == "watch":
        state = (
            "now watched"
            if not change.before
            else "watched less closely"
            if change.after
            else "no longer watched"
        )
        return f"in {subject}, {quoted(change.after or change.before or '')} is {state}"
    if change.aspect == "boundary assurance" and change.before == "configured":
        return f"no config shows {subject} any more"
    if change.aspect == "boundary" and change.after == "open":
        return f"{subject} no longer counts as a barrier"
    if change.aspect == "asset in reach":
        return f"asset {subject} is {'now' if change.after else 'no longer listed as'} within reach"
    if {change.before, change.after} == {None, PRESENT}:
        return f"{change.aspect} {subject} {'added' if change.after else 'removed'}"
    if change.aspect == "how":
        return f"{subject} reworded"
    before, after = (quoted(value) if value else "(none)" for value in (change.before, change.after))
    return f"{subject}{'' if change.aspect == 'setting' else f' {change.aspect}'}: {before} -> {after}"


def _gain_words(gain: Gain, quoted: Callable[[str], str]) -> str:
    kind, before, after = gain.kind, gain.before, gain.after
    if kind == "setting":
        parts = (gain.what or "something that posture cannot judge").split("`")
        what = "".join(quoted(part) if index % 2 else part for index, part in enumerate(parts))
        return (
            f"there is a change to {what}"
            if after == "changed"
            else f"{what} {was_or_were(gain.what)} {after}"
        )
    if not (before and after):
        noun = "" if (after or before or "").startswith((f"{kind} ", "volume ")) else f" {kind}"
        comes, goes = _VERBS.get(kind, (f"gains{noun}", f"loses{noun}"))
        return f"the code {comes if after else goes} {quoted(after or before or '')}"
    if before == after:
        return f"its {kind} is no longer the same: {quoted(before)}"
    (name, _, was), (same, _, now) = before.rpartition(": "), after.rpartition(": ")
    if kind == "limit" and name and name == same:
        return f"the limit on {quoted(name)} goes from {quoted(was)} to {quoted(now)}"
    return f"its {kind} goes from {quoted(before)} to {quoted(after)}"


def in_code(text: str) -> str:
    """In a code span nothing is a link, a mention or markup, unless something ends the span or cell."""
    return f"`{re.sub(r'[`|]', ' ', printable(text))}`"


def _reason_markdown(reason: str) -> str:
    parts = enumerate(printable(reason).split("`"))
    return "".join(in_code(part) if index % 2 else without_links(part) for index, part in parts if part)
