"""The tables that `posture embed` writes. They hold no commit and no age, so they seldom change."""

from collections.abc import Collection, Iterator

from posture.publish.markdown import bullets, place_of, plain, prose, sentence, table
from posture.publish.wording.assurance import standing_words
from posture.publish.wording.doubts import boundary_doubts, boundary_notes
from posture.publish.wording.labels import GROUP, KIND
from posture.publish.wording.reach import assets_words
from posture.publish.wording.summary import run_by_words, summary_of
from posture.publish.wording.tally import group_of, status_words
from posture.text import joined
from posture.view.model import PublicAnswer, PublicBoundary, PublicChecklist, PublicEnvironment, PublicSurface

_KEY = (
    "Checked means that a configuration file, a probe or a test bears it out. All else is the authors' word."
)


def tables_of(
    surface: PublicSurface, environments: Collection[PublicEnvironment], checklist: PublicChecklist
) -> str:
    blocks = [f"> {prose(notice)}" for notice in surface.notices]
    blocks.append(f"This is current until {surface.stands_until}. Do not rely on it after that day.")
    for environment in environments:
        blocks += _environment(environment, checklist)
    if surface.out_of_scope:
        blocks.append(f"**Out of scope:** {' '.join(sentence(prose(each)) for each in surface.out_of_scope)}")
    return "\n\n".join([*blocks, _KEY])


def _environment(environment: PublicEnvironment, checklist: PublicChecklist) -> Iterator[str]:
    summary = summary_of(environment, checklist)
    who = f" {run_by_words(environment)}" if environment.run_by else ""
    replies = (summary.holds._replace(age_warning=None), summary.reaches, summary.gaps, summary.checked)
    yield f"**{plain(environment.name)}**"
    yield plain(f"{summary.runs}{who}")
    yield bullets(f"**{reply.question}** {plain(str(reply))}" for reply in replies)
    if environment.boundaries:
        heading = ["Layer, innermost first", "Kind", "State", "Behind it"]
        yield table(heading, map(_boundary_row, environment.boundaries))

    rows, unknown = [], []
    for key, area in checklist.layers.items():
        answers = [
            (checklist.controls[name].title, answer)
            for name, answer in environment.controls.items()
            if checklist.controls[name].layer == key and group_of(answer) != "not-applicable"
        ]
        if any(group_of(answer) != "unknown" or answer.status == "withheld" for _, answer in answers):
            rows.append([plain(area.title), *_area_cells(answers)])
        elif answers:
            unknown.append(area.title)
    if rows:
        yield table(
            ["Area", GROUP["checked"].capitalize(), GROUP["stated"].capitalize(), "Gaps and unknowns"], rows
        )
    if unknown:
        yield f"Nothing is known about: {plain(joined(unknown))}."


def _boundary_row(boundary: PublicBoundary) -> list[str]:
    state = f"{standing_words(boundary)}. {sentence(prose(boundary.open_reason or ''))}".rstrip()
    for doubt in (*boundary_doubts(boundary), *boundary_notes(boundary)):
        state += f" **It is {doubt}.**"
    return [
        plain(boundary.name),
        KIND[boundary.kind],
        _in_cell(state),
        plain(assets_words(boundary.protects)),
    ]


def _area_cells(answers: list[tuple[str, PublicAnswer]]) -> list[str]:
    cells: dict[str, list[str]] = {"checked": [], "stated": [], "gap": []}
    unknown = 0
    for title, answer in answers:
        group = group_of(answer)
        if group == "gap" or answer.status == "withheld":
            places = [place_of(seen) for seen in answer.contradictions if seen.source == "config"]
            cells["gap"].append(f"{plain(title)} ({', '.join([status_words(answer), *places])})")
        elif group == "unknown":
            unknown += 1
        else:
            cells[group].append(plain(title))
    if unknown:
        cells["gap"].append(f"{unknown} unknown")
    return [_in_cell("; ".join(titles)) for titles in cells.values()]


def _in_cell(markdown: str) -> str:
    """A code span may hold a pipe, which would end the cell."""
    return markdown.replace("\\|", "|").replace("|", "\\|")
