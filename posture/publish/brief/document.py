"""Writes the brief: no HTML and no hard-wrapped lines, since either breaks when pasted."""

from collections.abc import Iterator

from posture.publish.brief.escaping import link, plain, prose
from posture.publish.view import Acceptance, Answer, Checklist, Control, Environment, PublicView, Surface
from posture.publish.wording import assurance, claims
from posture.publish.wording.doubts import KNOWN_GAPS, is_disputed
from posture.publish.wording.labels import STATUS, counted, listed
from posture.publish.wording.notices import DRAFT, notices_of
from posture.publish.wording.summary import summary_of

_SHORT_LIST = 6


def brief_of(view: PublicView) -> str:
    return "\n\n".join(_blocks(view)) + "\n"


def _blocks(view: PublicView) -> Iterator[str]:
    yield "# Isolation boundaries: findings and open questions"
    if view.draft:
        yield f"> **Draft.** {DRAFT}"
    for notice in notices_of(view.surfaces.values()):
        about = f"**About {plain(listed(notice.about))}:** " if notice.about else ""
        yield f"> {about}{prose(notice.text)}"
    yield (
        f"Generated on {view.date}, against the {plain(view.checklist.name)} checklist. "
        "Depth counts independent barriers. It is not a score: it leaves out how strong each is, "
        "and bugs that defeat several at once."
    )
    for control in view.checklist.controls.values():
        if control.dropped_reason:
            yield f"Dropped from the checklist: {plain(control.title)}. {prose(control.dropped_reason)}"
    for surface in view.surfaces.values():
        yield from _surface(surface, view.checklist)
    if not view.surfaces:
        yield "No surface is published."


def _surface(surface: Surface, checklist: Checklist) -> Iterator[str]:
    yield f"## {plain(surface.name)}"
    yield prose(surface.summary)
    rows = ["| Environment | Code runs? | Depth | Escape noticed? | Not known |", "|---|---|---|---|---|"]
    for environment in surface.environments.values():
        summary = summary_of(environment, checklist)
        depth = "unknown" if environment.depth is None else str(environment.depth)
        cells = (
            environment.name,
            summary.runs.headline,
            depth,
            summary.noticed.headline,
            summary.unknown.headline,
        )
        rows.append(f"| {' | '.join(map(plain, cells))} |")
    yield "\n".join(rows)
    for environment in surface.environments.values():
        yield from _environment(environment, surface, checklist)
    if surface.open_questions:
        yield f"### Open questions on {plain(surface.name)}"
        yield "\n".join(f"{number}. {prose(text)}" for number, text in enumerate(surface.open_questions, 1))
    overdue = "; a new review is overdue" if surface.review_stale else ""
    owner = f"{plain(surface.owner.name)} ({plain(surface.owner.contact.removeprefix('mailto:'))})"
    yield f"Maintained by {owner}. Last reviewed on {surface.reviewed}{overdue}."


def _environment(environment: Environment, surface: Surface, checklist: Checklist) -> Iterator[str]:
    yield f"### {plain(environment.name)}"
    if environment.summary:
        yield prose(environment.summary)
    summary = summary_of(environment, checklist)
    replies = (summary.runs, summary.holds, summary.exposed, summary.noticed, summary.unknown)
    lines = [
        f"**{each.question}** {plain(' '.join([f'{each.headline}.', *each.details]))}" for each in replies
    ]
    yield _bullets([*lines, *_boundary_findings(environment), *_claim_findings(environment)])

    yield from _gaps(environment, surface, checklist)
    if unknowns := _unknowns(environment, checklist):
        yield unknowns
    if dates := environment.evidence_dates:
        span = dates.since if dates.since == dates.until else f"{dates.since} to {dates.until}"
        yield f"The dated evidence is from {span}."


def _boundary_findings(environment: Environment) -> Iterator[str]:
    if environment.depth_acceptance:
        yield f"**Too few barriers.** {_acceptance(environment.depth_acceptance)}"
    for boundary in environment.boundaries:
        name = plain(boundary.name)
        if boundary.open_reason:
            yield f"**{name} is open.** {prose(boundary.open_reason)}"
        if boundary.component is None:
            continue
        sentences: list[str] = []
        for advisory in boundary.advisories or ():
            sentences.append(plain(assurance.advisory_words(advisory)))
            sentences += [_acceptance(advisory.acceptance)] if advisory.acceptance else []
        if boundary.advisories:
            sentences.append(plain(assurance.exploit_words(boundary, environment)))
        sentences.append(assurance.coverage_words(boundary) or "")
        yield f"**Advisories for {name}:** {' '.join(sentences).strip()}"


def _claim_findings(environment: Environment) -> Iterator[str]:
    for claim in environment.claims.values():
        words = " ".join(filter(None, (claims.bound_words(claim), claims.assumption_words(claim))))
        falsified = (
            f"Falsified by: {prose(claim.falsified_by)}" if claim.falsified_by else claims.NO_FALSIFIER
        )
        yield f'**Track record:** "{prose(claim.statement)}" {words} {falsified}'


def _gaps(environment: Environment, surface: Surface, checklist: Checklist) -> Iterator[str]:
    """In a long list, a plain gap in a should, or one that is inherited, is only named."""
    gaps = [
        (checklist.controls[name], answer)
        for name, answer in environment.controls.items()
        if answer.status in KNOWN_GAPS or is_disputed(answer)
    ]
    lines, named = [], []
    for control, answer in gaps:
        is_plain = not (answer.acceptance or answer.contradictions or answer.disputed_by)
        if len(gaps) > _SHORT_LIST and is_plain and (control.level == "should" or answer.inherited_from):
            named.append(f"{plain(control.title)} ({answer.status})")
        else:
            lines.append(_gap(control, answer, surface))
    if gaps:
        yield "Gaps and disagreements:"
        yield _bullets([*lines, f"Also: {'; '.join(named)}."] if named else lines)


def _gap(control: Control, answer: Answer, surface: Surface) -> str:
    parts = [f"**{plain(control.title)}: {STATUS[answer.status]}.**"]
    if answer.status == "contradicted":
        parts.append(f"The spec says {STATUS[answer.stated_status or 'unknown']}:")
    parts += [prose(answer.how)] if answer.how else []
    # One link each keeps a long brief within what an issue can hold. The site has them all.
    if source := next((item for key in answer.evidence if (item := surface.evidence[key]).url), None):
        parts.append(f"({link('Citation', source.url)}: {assurance.check_mark(source)}.)")
    for seen in answer.contradictions:
        where = "A self-reported probe" if seen.source == "probe" else f"{plain(seen.file)}, line {seen.line}"
        parts.append(f"{where}: {plain(seen.reason)}")
    for item in (surface.evidence[key] for key in answer.disputed_by):
        parts.append(f"{link('Disputed', item.url)}: {prose(item.says)}")
    parts += [_acceptance(answer.acceptance)] if answer.acceptance else []
    return " ".join(parts)


def _unknowns(environment: Environment, checklist: Checklist) -> str | None:
    """A few are asked in full. Many would bury the open questions, so they are counted by layer."""
    controls = [
        checklist.controls[name]
        for name, answer in environment.controls.items()
        if answer.status in ("unknown", "unanswered")
    ]
    if len(controls) <= _SHORT_LIST:
        return f"Not known:\n\n{_bullets([plain(each.question) for each in controls])}" if controls else None
    layers = [checklist.layers[each.layer].title for each in controls]
    counts = ", ".join(f"{plain(title)} {layers.count(title)}" for title in dict.fromkeys(layers))
    return f"Not known, by layer ({counted(len(controls), 'question')}): {counts}."


def _acceptance(acceptance: Acceptance) -> str:
    return f"{plain(assurance.acceptance_words(acceptance))} {prose(acceptance.reason or '')}".strip()


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
