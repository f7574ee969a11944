"""The tables that `posture embed` writes. They hold no commit, age or line number, so they seldom change."""

from collections.abc import Collection, Iterator

from posture.publish.pasting import bullets, plain, prose, sentence, table
from posture.publish.wording.doubts import KNOWN_GAPS, boundary_doubts, boundary_notes, is_disputed
from posture.publish.wording.labels import BOUNDARY_ASSURANCE, KIND, STATUS
from posture.publish.wording.summary import assets_words, in_reach, run_by_words, summary_of
from posture.text import joined
from posture.view.model import PublicAnswer, PublicBoundary, PublicChecklist, PublicEnvironment, PublicSurface

_NOT_KNOWN = ("unknown", "unanswered")
_KEY = (
    "Confirmed means that a configuration file, a probe or a test shows it. "
    "Stated means that it rests on the authors' word. What is not known is not guaranteed."
)


def tables_of(
    surface: PublicSurface, environments: Collection[PublicEnvironment], checklist: PublicChecklist
) -> str:
    blocks = [f"> {prose(notice)}" for notice in surface.notices]
    for environment in environments:
        blocks += _environment(environment, checklist)
    if surface.out_of_scope:
        blocks.append(f"**Out of scope:** {' '.join(sentence(prose(each)) for each in surface.out_of_scope)}")
    return "\n\n".join([*blocks, _KEY])


def _environment(environment: PublicEnvironment, checklist: PublicChecklist) -> Iterator[str]:
    summary = summary_of(environment, checklist)
    lines = [
        f"{reply.question} {reply.headline}." for reply in (summary.runs, summary.holds, summary.checked)
    ]
    if assets := in_reach(environment):
        lines.append(f"Already in reach: {assets_words(assets)}.")
    if environment.run_by:
        lines.append(run_by_words(environment))
    yield f"**{plain(environment.name)}**"
    yield bullets(map(plain, lines))
    if environment.boundaries:
        heading = ["Boundary, innermost first", "Kind", "State", "Behind it"]
        yield table(heading, map(_boundary_row, environment.boundaries))

    rows, unknown = [], []
    for key, layer in checklist.layers.items():
        answers = [
            (checklist.controls[name].title, answer)
            for name, answer in environment.controls.items()
            if checklist.controls[name].layer == key
            and (answer.status != "not-applicable" or is_disputed(answer))
        ]
        if any(answer.status not in _NOT_KNOWN or is_disputed(answer) for _, answer in answers):
            rows.append([plain(layer.title), *_layer_cells(answers)])
        elif answers:
            unknown.append(layer.title)
    if rows:
        yield table(["Area", "Enforced, confirmed", "Enforced, stated", "Not guaranteed"], rows)
    if unknown:
        yield f"Nothing is known about: {plain(joined(unknown))}."


def _boundary_row(boundary: PublicBoundary) -> list[str]:
    if boundary.open:
        opening = "Contradicted by the configuration" if boundary.contradicted else "Open"
        state = f"**{opening}, so not counted.** {sentence(prose(boundary.open_reason or ''))}".rstrip()
    else:
        state = f"{BOUNDARY_ASSURANCE[boundary.assurance]}."
    for doubt in (*boundary_doubts(boundary), *boundary_notes(boundary)):
        state += f" **It is {doubt}.**"
    if boundary.advisory_coverage == "not-published":
        state += " Whether an advisory applies is not published."
    # A code span may hold a pipe, which would end the cell.
    state = state.replace("\\|", "|").replace("|", "\\|")
    return [plain(boundary.name), KIND[boundary.kind], state, plain(assets_words(boundary.protects))]


def _layer_cells(answers: list[tuple[str, PublicAnswer]]) -> list[str]:
    confirmed, stated, missing, unknown = [], [], [], 0
    for title, answer in answers:
        if answer.status in (*KNOWN_GAPS, "withheld"):
            missing.append(f"{title} ({STATUS[answer.status]})")
        elif is_disputed(answer):
            is_shown = answer.status in _NOT_KNOWN and answer.contradictions
            missing.append(f"{title} ({'shown not to hold' if is_shown else 'disputed'})")
        elif answer.status in _NOT_KNOWN:
            unknown += 1
        elif answer.assurance in ("configured", "tested"):
            confirmed.append(title)
        else:
            stated.append(title)
    missing += [f"{unknown} not known"] * bool(unknown)
    return [plain("; ".join(titles)) for titles in (confirmed, stated, missing)]
