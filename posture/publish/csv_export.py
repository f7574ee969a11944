"""The public view as a spreadsheet, with a row for each environment and control."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from posture.publish.wording import assurance
from posture.publish.wording.doubts import KNOWN_GAPS
from posture.publish.wording.labels import GROUP
from posture.publish.wording.summary import DRAFT, NOT_APPLIED, run_by_words, summary_of
from posture.publish.wording.tally import group_of
from posture.view.model import PublicAnswer, PublicEnvironment, PublicObservation, PublicSurface, PublicView
from posture.view.prose import one_line

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"\u200b-\u200f\ufeff]*[-=+@\uff0b\uff0d\uff1d\uff20])""")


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
    counts_as: str
    reaches: str


def view_csv(view: PublicView) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(_Row._fields)
    for name, surface in view.surfaces.items():
        for key, environment in surface.environments.items():
            writer.writerows(map(_cell, row) for row in _rows(view, (name, surface), (key, environment)))
    return stream.getvalue()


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
    commit = revision.commit + (" with changes" if revision.modified else "") if revision else None
    answers = [(name, view.checklist.controls[name], each) for name, each in environment.controls.items()]
    # Without a row of its own, what was not asked would read as having no gaps.
    not_asked = [
        ("", None, PublicAnswer("unknown", required=False, how=f"{run_by_words(environment)} {NOT_APPLIED}"))
    ]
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
            evidence=_list([*_observations(answer), *_citations(answer.evidence, surface)]),
            disagreements=_list(_disagreements(answer, surface)),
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
            boundaries=str(summary.holds),
            checked=str(summary.checked),
            reviewed=surface.reviewed,
            stands_until=surface.stands_until,
            commit=commit,
            notice=" ".join([*([f"Draft. {DRAFT}"] if view.draft else []), *surface.notices]),
            run_by=environment.run_by,
            counts_as=GROUP[group_of(answer) if control else "not-asked"],
            reaches=str(summary.reaches),
        )


def _list(items: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(items))


def _against(answer: PublicAnswer) -> tuple[PublicObservation, ...]:
    """A config that shows the gap which an answer admits is evidence for that answer."""
    return () if answer.stated_status in KNOWN_GAPS else answer.contradictions


def _observations(answer: PublicAnswer) -> Iterator[str]:
    for seen in (*answer.confirmations, *answer.contradictions):
        if seen in _against(answer):
            continue
        if seen.source == "config":
            yield f"{seen.file}:{seen.line} (configuration){f' {seen.url}' if seen.url else ''}"
        elif seen.evidence not in answer.evidence:
            yield f"{seen.file or seen.evidence} (self-reported {seen.source})"


def _citations(keys: Iterable[str], surface: PublicSurface) -> Iterator[str]:
    for key in keys:
        item = surface.evidence[key]
        yield f"{item.url or assurance.location_words(item) or key} ({assurance.check_mark(item)})"


def _disagreements(answer: PublicAnswer, surface: PublicSurface) -> Iterator[str]:
    for seen in _against(answer):
        yield f"{f'{seen.file}:{seen.line}' if seen.file else seen.evidence}: {seen.reason}"
    yield from _citations(answer.disputed_by, surface)
