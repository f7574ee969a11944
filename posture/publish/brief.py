"""The long brief: a summary, the open questions and the findings, as one document to paste.

What is true of several environments is said once, under all their names.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posture.publish.brief_parts import owner_words, quotations_words, signature
from posture.publish.markdown import bullets, how_of, link, numbered, plain, prose, sentence, table, with_code
from posture.publish.wording import assurance
from posture.publish.wording.labels import STATUS
from posture.publish.wording.summary import (
    DRAFT,
    NOT_APPLIED,
    Reply,
    notices_of,
    run_by_words,
    summary_of,
    where_to_answer,
)
from posture.publish.wording.tally import group_words, status_words, tally_of, worst_gaps
from posture.text import in_sentence, joined, mid_sentence
from posture.view.model import (
    PublicAcceptance,
    PublicAnswer,
    PublicChecklist,
    PublicEnvironment,
    PublicObservation,
    PublicSurface,
    PublicView,
)

_SHORT_LIST = 6
_MOST_NAMED_IN_TITLE = 3
_HOW_TO_READ = (
    "Checked means that a configuration file, a probe or a test bears it out. All else is the authors' word, "
    "even where they point to evidence. The number of barriers does not say how strong each is."
)


class _Statement(NamedTuple):
    """Statements with the same `text` in one section share a line."""

    label: str
    text: str
    status: str = ""
    is_minor: bool = False
    """In a long list, it is only named."""


class _Subject(NamedTuple):
    surface: PublicSurface
    environment: PublicEnvironment
    cells: dict[str, str]
    """By column."""
    replies: list[Reply]


def brief_of(view: PublicView) -> str:
    return "\n\n".join(_Brief(view).blocks()) + "\n"


class _Brief:
    def __init__(self, view: PublicView) -> None:
        self._view = view
        self._surfaces = list(view.surfaces.values())
        self._subjects = [
            _subject(surface, environment, view.checklist)
            for surface in self._surfaces
            for environment in surface.environments.values()
        ]
        self._common_cells = _common_cells(self._subjects)
        places: dict[_Statement, list[int]] = defaultdict(list)
        for number, subject in enumerate(self._subjects):
            for statement in dict.fromkeys(self._statements(subject)):
                places[statement].append(number)
        self._sections: dict[tuple[int, ...], list[_Statement]] = defaultdict(list)
        for statement, numbers in places.items():
            self._sections[tuple(numbers)].append(statement)
        self._shared = [numbers for numbers in self._sections if len(numbers) > 1]

    def blocks(self) -> Iterator[str]:
        yield from self._opening()
        if not self._surfaces:
            yield "No surface is published."
        else:
            yield from self._summary()
            yield from self._questions()
            yield from self._tables()
            yield from self._findings()
            yield from self._closing()
        yield signature(self._view)

    def _opening(self) -> Iterator[str]:
        names = [surface.name for surface in self._surfaces]
        if len(names) > _MOST_NAMED_IN_TITLE:
            names[_MOST_NAMED_IN_TITLE - 1 :] = [f"{len(names) - _MOST_NAMED_IN_TITLE + 1} other surfaces"]
        yield f"# {plain(joined(names) or 'No surface')}: isolation findings and open questions"
        if self._view.draft:
            yield f"> **Draft.** {DRAFT}"
        for notice in notices_of(self._surfaces):
            about = f"**About {plain(in_sentence(notice.about))}:** " if notice.about else ""
            yield f"> {about}{prose(notice.text)}"

    def _heading(self, surface: PublicSurface) -> Iterator[str]:
        if len(self._surfaces) > 1:
            yield f"### {plain(surface.name)}"

    def _summary(self) -> Iterator[str]:
        yield "## Summary"
        for surface in self._surfaces:
            yield (f"**{plain(surface.name)}:** " if len(self._surfaces) > 1 else "") + prose(surface.summary)

    def _questions(self) -> Iterator[str]:
        if asking := [surface for surface in self._surfaces if surface.open_questions]:
            yield "## Open questions"
        for surface in asking:
            yield from self._heading(surface)
            yield numbered(map(prose, surface.open_questions))
            if place := where_to_answer(surface, self._view.issues_url):
                yield f"Can you answer one? Tell the authors at {link(place[1], place[0])}."

    def _tables(self) -> Iterator[str]:
        yield "## At a glance"
        columns = [name for name in self._subjects[0].cells if name not in self._common_cells]
        for surface in self._surfaces:
            yield from self._heading(surface)
            rows = (
                [plain(each.environment.name), *(plain(each.cells[name]) for name in columns)]
                for each in self._subjects
                if each.surface is surface
            )
            yield table(["Environment", *columns], rows)
        notes = [
            f"**{name}** In every environment: {plain(text)}." for name, text in self._common_cells.items()
        ]
        if notes:
            yield bullets(notes)
        yield " ".join(filter(None, [_HOW_TO_READ, quotations_words(self._surfaces)]))

    def _findings(self) -> Iterator[str]:
        for number, subject in enumerate(self._subjects):
            if not number or subject.surface is not self._subjects[number - 1].surface:
                yield f"## Findings for {plain(subject.surface.name)}"
            yield f"### {plain(subject.environment.name)}"
            if subject.environment.summary:
                yield prose(subject.environment.summary)
            lines = list(_lines(self._sections.get((number,), [])))
            if groups := [str(index) for index, numbers in enumerate(self._shared, 1) if number in numbers]:
                lines.append(
                    f"See also shared finding{'s' if len(groups) > 1 else ''} {joined(groups)}, below."
                )
            if lines:
                yield bullets(lines)
        if self._shared:
            yield "## Shared findings"
        for index, numbers in enumerate(self._shared, 1):
            yield f"**Shared finding {index}, for {self._names(numbers)}:**"
            yield bullets(_lines(self._sections[numbers]))

    def _names(self, numbers: Sequence[int]) -> str:
        if len(numbers) == len(self._subjects):
            return "every environment"
        names = [each.environment.name for each in self._subjects]
        is_ambiguous = len(self._surfaces) > 1
        return "; ".join(
            plain(
                names[each]
                + (
                    f" ({self._subjects[each].surface.name})"
                    if is_ambiguous and names.count(names[each]) > 1
                    else ""
                )
            )
            for each in numbers
        )

    def _closing(self) -> Iterator[str]:
        checklist = self._view.checklist
        yield "## About this brief"
        yield f"It follows the {plain(checklist.name)} checklist."
        for control in checklist.controls.values():
            if control.dropped_reason:
                title = sentence(plain(control.title))
                yield f"Dropped from the checklist: {title} {prose(control.dropped_reason)}"
        upkeep: dict[str, list[str]] = defaultdict(list)
        for surface in self._surfaces:
            overdue = "; a new review is overdue" if surface.review_stale else ""
            upkeep[
                f"Maintained by {owner_words(surface)}. Last reviewed on {surface.reviewed}{overdue}."
            ].append(surface.name)
        for text, names in upkeep.items():
            yield (f"**{plain(in_sentence(names))}:** " if len(upkeep) > 1 else "") + text

    def _statements(self, subject: _Subject) -> Iterator[_Statement]:
        for reply in subject.replies:
            if reply.question not in subject.cells or str(reply) != f"{reply.headline}.":
                yield _Statement(reply.question, plain(str(reply)))
        if subject.environment.run_by:
            yield _Statement(plain(run_by_words(subject.environment)), NOT_APPLIED)
        if subject.environment.counts["withheld"]:
            yield _Statement("Withheld answers:", "Each may hide a gap.")
        yield from _boundary_statements(subject.environment)
        yield from _claim_statements(subject.environment)
        yield from _gaps(subject, self._view.checklist)
        yield from _unknowns(subject.environment, self._view.checklist)


def _subject(surface: PublicSurface, environment: PublicEnvironment, checklist: PublicChecklist) -> _Subject:
    summary = summary_of(environment, checklist)
    in_table = (summary.runs, summary.holds, summary.checked, summary.noticed)
    cells = {reply.question: reply.headline for reply in in_table}
    counts = tally_of(environment)
    cells["Controls"] = "; ".join(group_words(name, count) for name, count in counts.items() if count)
    return _Subject(surface, environment, cells, [*in_table, summary.reaches])


def _common_cells(subjects: Sequence[_Subject]) -> dict[str, str]:
    if len(subjects) < 2:
        return {}
    first = subjects[0].cells
    return {name: first[name] for name in first if all(each.cells[name] == first[name] for each in subjects)}


def _lines(statements: Sequence[_Statement]) -> Iterator[str]:
    is_long = sum(bool(each.status) for each in statements) > _SHORT_LIST
    labels: dict[tuple[str, str], list[_Statement]] = defaultdict(list)
    for statement in statements:
        labels[statement.status or statement.label, statement.text].append(statement)
    named = []
    for first, *others in labels.values():
        label = "; ".join(each.label for each in (first, *others))
        if is_long and all(each.is_minor for each in (first, *others)):
            named += [f"{each.label} ({each.status})" for each in (first, *others)]
        else:
            yield f"**{label}{f': {first.status}.' if first.status else ''}** {first.text}".rstrip()
    if named:
        yield f"Also: {'; '.join(named)}."


def _boundary_statements(environment: PublicEnvironment) -> Iterator[_Statement]:
    if environment.depth_acceptance:
        yield _Statement("Too few barriers.", _acceptance(environment.depth_acceptance))
    for boundary in environment.boundaries:
        name = plain(boundary.name)
        if boundary.open_reason:
            yield _Statement(
                f"Not counted as a barrier: {mid_sentence(name)}.", sentence(prose(boundary.open_reason))
            )
        if boundary.component is None:
            continue
        sentences: list[str] = []
        for advisory in boundary.advisories or ():
            sentences.append(with_code(assurance.advisory_words(advisory)))
            sentences += [f"({link('The advisory', advisory.url)}.)"] if advisory.url else []
            sentences += [_acceptance(advisory.acceptance)] if advisory.acceptance else []
        if boundary.advisories:
            sentences.append(plain(f"If it fails: {assurance.failure_words(boundary, environment)}"))
        sentences.append(assurance.coverage_words(boundary) or "")
        yield _Statement(f"Advisories for {name}:", " ".join(sentences).strip())


def _claim_statements(environment: PublicEnvironment) -> Iterator[_Statement]:
    for claim in environment.claims.values():
        words = " ".join(filter(None, (assurance.bound_words(claim), assurance.assumption_words(claim))))
        falsified = assurance.NO_FALSIFIER
        if claim.falsified_by:
            falsified = f"Shown wrong by: {sentence(prose(claim.falsified_by))}"
        yield _Statement("Track record:", f'"{sentence(prose(claim.statement))}" {words} {falsified}')


def _gaps(subject: _Subject, checklist: PublicChecklist) -> Iterator[_Statement]:
    for name, title, answer in worst_gaps(subject.environment, checklist):
        is_plain = not (answer.acceptance or answer.contradictions or answer.disputed_by)
        is_minor = is_plain and checklist.controls[name].level == "should"
        text = " ".join(filter(None, _gap_sentences(answer, subject.surface)))
        yield _Statement(plain(title), text, status_words(answer), is_minor)


def _gap_sentences(answer: PublicAnswer, surface: PublicSurface) -> Iterator[str]:
    if answer.status == "contradicted":
        yield f"The authors say {STATUS[answer.stated_status or 'unknown']}{':' if answer.how else '.'}"
    yield how_of(answer)
    # One link each keeps a long brief within what an issue can hold. The site has them all.
    if source := next((item for key in answer.evidence if (item := surface.evidence[key]).url), None):
        yield f"({link('Evidence', source.url)}: {assurance.check_mark(source)}.)"
    for seen in answer.contradictions:
        is_new = assurance.adds_to(seen.reason, answer)
        yield (
            f"{_observer(seen)}: {sentence(with_code(seen.reason))}"
            if is_new
            else f"({_observer(seen)} shows it.)"
        )
    for item in (surface.evidence[key] for key in answer.disputed_by):
        yield f"{link('Evidence against', item.url)}: {sentence(prose(item.says))}"
    if answer.acceptance:
        yield _acceptance(answer.acceptance)


def _observer(seen: PublicObservation) -> str:
    if seen.source == "config":
        return link(f"{seen.file}:{seen.line}", seen.url)
    return "A self-reported probe" if seen.source == "probe" else "The team's own test"


def _unknowns(environment: PublicEnvironment, checklist: PublicChecklist) -> Iterator[_Statement]:
    """A few are asked in full. Many would bury the open questions, and the table counts them."""
    names = [
        name for name, answer in environment.controls.items() if answer.status in ("unknown", "unanswered")
    ]
    if len(names) <= _SHORT_LIST:
        yield from (_Statement("Unknown:", plain(checklist.controls[name].question)) for name in names)


def _acceptance(acceptance: PublicAcceptance) -> str:
    return (
        f"{plain(assurance.acceptance_words(acceptance))} {sentence(prose(acceptance.reason or ''))}".strip()
    )
