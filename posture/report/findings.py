"""Findings for a person at a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from posture.assess.result import AssessedEnvironment, AssessedSurface
from posture.findings import Finding
from posture.report.terminal import Style, diagnostic, table
from posture.text import counted

_COLOURS = {"error": "red", "warning": "yellow", "note": "blue"}
_HEADING = ("environment", "depth", "checked", "enforced", "n/a", "gaps", "errors", "warnings", "notes")


def findings_text(findings: Iterable[Finding], style: Style) -> str:
    """Each finding with its excerpt and fix. Those that only follow from another are counted under it."""
    listed = list(findings)
    causes = {each.span for each in listed if each.cause is None}
    effects = Counter(each.cause for each in listed if each.cause in causes)
    blocks: dict[object, str] = {}
    for index, finding in enumerate(listed):
        if finding.cause in causes:
            continue
        if count := effects[finding.span]:
            finding = replace(finding, label=f"{counted(count, 'gap')} no longer accepted")
        # An acceptance that several surfaces share has one finding for each.
        is_shared = finding.rule.endswith("-acceptance")
        blocks.setdefault(
            (finding.span, finding.message) if is_shared else index, _finding_text(finding, style)
        )
    return "".join(f"{block}\n\n" for block in blocks.values())


def check_text(
    findings: Sequence[Finding], surfaces: Sequence[AssessedSurface], style: Style, *, show_notes: bool
) -> str:
    shown = findings_text((each for each in findings if show_notes or each.level != "note"), style)
    rows = list(_rows(findings, surfaces))
    counts = [*table([_HEADING, *rows], style, right_aligned=range(1, len(_HEADING))), ""] if rows else []
    return shown + "\n".join([*counts, totals_text(findings, style, notes_are_folded=not show_notes)])


def totals_text(findings: Sequence[Finding], style: Style, *, notes_are_folded: bool = False) -> str:
    levels = Counter(finding.level for finding in findings)
    colour = "red" if levels["error"] else "yellow" if levels["warning"] else "green"
    totals = ", ".join(counted(levels[level], level) for level in ("error", "warning", "note"))
    hint = " (--notes shows them)" if notes_are_folded and levels["note"] else ""
    return style.paint(totals, colour) + hint


def _finding_text(finding: Finding, style: Style) -> str:
    places = [(finding.span, finding.label), *finding.related]
    heading = f"{finding.level}[{finding.rule}]"
    return diagnostic(heading, finding.message, places, finding.help, style, _COLOURS[finding.level])


def _rows(findings: Sequence[Finding], surfaces: Sequence[AssessedSurface]) -> Iterator[list[str]]:
    levels = Counter((finding.surface, finding.environment, finding.level) for finding in findings)

    def counts(surface: str, environment: str | None) -> list[str]:
        return [str(levels[surface, environment, level]) for level in ("error", "warning", "note")]

    for surface in surfaces:
        if (own := counts(surface.id, None)) != ["0", "0", "0"]:
            yield [surface.id, "", "", "", "", "", *own]
        for name, environment in surface.environments.items():
            yield [f"{surface.id}/{name}", *_figures(environment), *counts(surface.id, name)]


def _figures(environment: AssessedEnvironment) -> list[str]:
    answers = environment.answers.values()
    standing = Counter([answer.status for answer in answers if not answer.refuted_by])
    # An answer that is contradicted or missing is no better than a gap, so it is counted as one.
    gaps = len(answers) - standing["enforced"] - standing["not-applicable"] + len(environment.missing)
    is_known = environment.depth is not None and "shape" not in environment.merged.damage.parts
    return [
        str(each)
        for each in (
            environment.depth if is_known else "?",
            environment.depth_checked if is_known else "?",
            standing["enforced"],
            standing["not-applicable"],
            (f"{gaps}+" if gaps else "?") if environment.run_by else gaps,
        )
    ]
