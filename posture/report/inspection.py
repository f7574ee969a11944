"""What a config gives the code, and the verdicts that follow, for a terminal and as JSON."""

import json
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from posture.deploy.config import ConfigReport
from posture.deploy.formats import FORMATS
from posture.deploy.model.grants import Grant, in_effect
from posture.deploy.verdict import Outcome, Verdict
from posture.findings import Span
from posture.report.terminal import Style, printable

_SECTIONS: tuple[tuple[Outcome, str, str], ...] = (
    ("contradicted", "red", "the files say otherwise"),
    ("cannot-tell", "yellow", "something outside the files decides"),
    ("holds", "green", "the files confirm it"),
)
_KIND_WIDTH = 14
_NARROWEST, _WIDEST = 60, 110


def as_json(report: ConfigReport) -> str:
    return _dumped(
        {
            "format": 1,
            "target": report.target,
            "grants": [
                {"kind": each.kind, "value": each.value, **_place(each.span)}
                for each in in_effect(report.grants)
            ],
            "unread": [{"setting": each.unread, **_place(each.span)} for each in report.unread],
            "controls": {control: _entry(verdict) for control, verdict in sorted(report.verdicts.items())},
            "opening": report.opening and _entry(report.opening),
            "files": list(report.paths),
        }
    )


def targets_json(targets: Sequence[str]) -> str:
    return _dumped({"format": 1, "target": None, "controls": {}, "targets": list(targets)})


def targets_text(targets: Sequence[str]) -> str:
    return "\n".join(["Targets:", *(f"  {printable(target)}" for target in targets)])


def as_text(report: ConfigReport, style: Style) -> str:
    width = max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns))
    title = style.paint(printable(f"{report.format} target {report.target}"), "bold")
    paths = report.request.paths if FORMATS[report.format].program else report.paths
    lines = [f"{title}, read from {printable(', '.join(paths))}"]
    if grants := [grant for grant in in_effect(report.grants) if not grant.is_routine]:
        lines += ["", style.paint("The code is given:", "bold"), *_grants(grants, style, width)]
    if report.unread:
        lines += [
            "",
            style.paint(
                "posture cannot read these, so it confirms nothing that they could change:", "yellow"
            ),
        ]
        for each in report.unread:
            lines += _placed(each.unread or "", each.span, style, width, "  ")
    if report.opening:
        lines += ["", style.paint("This boundary is open, and adds no depth:", "red")]
        lines += _placed(report.opening.reason, report.opening.span, style, width, "  ")
    counts = []
    for outcome, colour, meaning in _SECTIONS:
        groups: dict[Verdict, list[str]] = {}
        for control, verdict in report.verdicts.items():
            if verdict.outcome == outcome:
                groups.setdefault(verdict, []).append(control)
        counts.append(f"{sum(map(len, groups.values()))} {outcome}")
        if groups:
            lines += ["", f"{style.paint(outcome, colour)}: {meaning}"]
        for verdict, controls in groups.items():
            lines += [f"  {style.paint(line, 'bold')}" for line in _wrapped(", ".join(controls), width - 2)]
            lines += _placed(verdict.reason, verdict.span, style, width, "      ")
    return "\n".join([*lines, "", f"{', '.join(counts)}. `posture explain CONTROL` says what each one asks."])


def _grants(grants: Sequence[Grant], style: Style, width: int) -> Iterator[str]:
    """The kind heads its first row, and grants that share a line of the file share a row."""
    for kind, of_kind in groupby(grants, lambda grant: grant.kind):
        heading = f"  {kind}"
        for _, group in groupby(of_kind, lambda grant: (grant.span.path, grant.span.line)):
            first, *others = group
            text = "; ".join(grant.value for grant in (first, *others))
            for line in _placed(text, first.span, style, width - _KIND_WIDTH, ""):
                yield heading.ljust(_KIND_WIDTH) + line
                heading = ""


def _placed(text: str, span: Span, style: Style, width: int, indent: str) -> list[str]:
    """The line itself is not shown: it may hold a secret, and this output gets pasted."""
    place = printable(f"{span.path}:{span.line}")
    *lines, last = _wrapped(printable(text), width - len(indent)) or [""]
    fits = len(indent + last) + len(place) + 2 <= width
    ending = [f"{last}  {style.paint(place, 'dim')}"] if fits else [last, style.paint(place, "dim")]
    return [indent + line for line in (*lines, *ending)]


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)


def _entry(verdict: Verdict) -> dict[str, object]:
    return {"verdict": verdict.outcome, "reason": verdict.reason, **_place(verdict.span)}


def _place(span: Span) -> dict[str, object]:
    return {"file": span.path, "line": span.line}


def _dumped(data: object) -> str:
    return json.dumps(data, indent=2)
