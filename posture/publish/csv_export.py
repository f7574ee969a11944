"""The public view as a spreadsheet, with a row for each environment and control."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from posture.publish.wording import assurance
from posture.publish.wording.doubts import is_disputed
from posture.publish.wording.summary import DRAFT, run_by_words, summary_of
from posture.view.model import PublicAnswer, PublicEnvironment, PublicSurface, PublicView
from posture.view.prose import one_line

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"\u200b-\u200f\ufeff]*[-=+@\uff0b\uff0d\uff1d\uff20])""")
_FIRST_COLUMNS = 26


class _Row(NamedTuple):
    """Its fields are the columns. Programs read them, so add new ones at the end."""

    surface: str
    environment: str
    control: str
    title: str
    level: str
    required: bool
    status: str
    assurance: str | None
    how: str | None
    boundary: str | None
    evidence: str
    disagreements: str
    owner: str
    contact: str | None
    accepted_by: str | None
    expiry: object
    acceptance: str | None
    nist_800_53: str
    depth: object
    depth_checked: object
    boundaries: str
    checked: str
    reviewed: object
    stands_until: object
    commit: str | None
    notice: str
    run_by: str | None


def view_csv(view: PublicView) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(_Row._fields)
    for name, surface in view.surfaces.items():
        for key, environment in surface.environments.items():
            writer.writerows(map(_cell, row) for row in _rows(view, (name, surface), (key, environment)))
    return stream.getvalue()


def is_view_csv(text: str) -> bool:
    """A sheet to which a reviewer has added a column is theirs."""
    heading = tuple(text.partition("\n")[0].split(","))
    return len(heading) >= _FIRST_COLUMNS and heading == _Row._fields[: len(heading)]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else _FORMULA.sub(r"\1'", one_line(str(value)))


def _rows(
    view: PublicView, named_surface: tuple[str, PublicSurface], named: tuple[str, PublicEnvironment]
) -> Iterator[_Row]:
    (surface_id, surface), (environment_id, environment) = named_surface, named
    summary = summary_of(environment, view.checklist)
    revision = view.revision
    answers = [(name, view.checklist.controls[name], each) for name, each in environment.controls.items()]
    # Without a row of its own, what was not asked would read as having no gaps.
    not_asked = [("", None, PublicAnswer("unknown", required=False, how=run_by_words(environment)))]
    for control_id, control, answer in [*not_asked, *answers] if environment.run_by else answers:
        accepted = answer.acceptance
        yield _Row(
            surface=surface_id,
            environment=environment_id,
            control=control_id,
            title=control.title if control else "Controls that were not asked",
            level=control.level if control else "",
            required=answer.required,
            status=answer.status,
            assurance=answer.assurance,
            how=answer.how,
            boundary=answer.by,
            evidence=_list([*_confirmations(answer), *_citations(answer.evidence, surface)]),
            disagreements=_list(_disagreements(answer, surface))
            if is_disputed(answer) or answer.status == "contradicted"
            else "",
            owner=surface.owner.name,
            contact=surface.owner.contact,
            accepted_by=accepted.by if accepted else None,
            expiry=accepted.until if accepted else None,
            acceptance=f"{assurance.acceptance_words(accepted)} {accepted.reason or ''}"
            if accepted
            else None,
            nist_800_53=", ".join(control.nist_800_53 if control else ()),
            depth="unknown" if environment.depth is None else environment.depth,
            depth_checked="unknown" if environment.depth_checked is None else environment.depth_checked,
            boundaries=" ".join([f"{summary.holds.headline}.", *summary.holds.details]),
            checked=summary.checked.headline,
            reviewed=surface.reviewed,
            stands_until=surface.stands_until,
            commit=revision.commit + " with changes" * revision.modified if revision else None,
            notice=" ".join([*[f"Draft. {DRAFT}"] * view.draft, *surface.notices]),
            run_by=environment.run_by,
        )


def _list(items: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(items))


def _confirmations(answer: PublicAnswer) -> Iterator[str]:
    for seen in answer.confirmations:
        if seen.source == "config":
            yield f"{seen.url or f'{seen.file}:{seen.line}'} (configuration)"
        elif seen.evidence not in answer.evidence:
            yield f"{seen.file or seen.evidence} (self-reported {seen.source})"


def _citations(keys: Iterable[str], surface: PublicSurface) -> Iterator[str]:
    for key in keys:
        item = surface.evidence[key]
        yield f"{item.url or assurance.location_words(item) or key} ({assurance.check_mark(item)})"


def _disagreements(answer: PublicAnswer, surface: PublicSurface) -> Iterator[str]:
    for seen in answer.contradictions:
        yield f"{f'{seen.file}:{seen.line}' if seen.file else seen.evidence}: {seen.reason}"
    yield from _citations(answer.disputed_by, surface)
