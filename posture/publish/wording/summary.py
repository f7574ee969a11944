"""The few questions that a reader brings to an environment, answered in words."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from posture.publish.wording.doubts import (
    KNOWN_GAPS,
    NOT_KNOWN,
    boundary_doubts,
    early_execution_doubt,
    is_independence_unchecked,
    is_mitigated,
    unmitigated,
    watch_doubt,
    watchers_of,
)
from posture.publish.wording.labels import CHECKED_BY, RUNS, STATUS
from posture.publish.wording.reach import assets_words, in_reach, ways_out
from posture.publish.wording.tally import group_of, tally_of, worst_gaps
from posture.text import counted, in_sentence, joined, mid_sentence
from posture.view.model import (
    PublicChecklist,
    PublicDetection,
    PublicEnvironment,
    PublicObservation,
    PublicSurface,
)
from posture.view.prose import one_line

MOST_GAPS_NAMED = 3
NOT_APPLIED = "The checklist was not applied, so there may be gaps that are not listed."
DRAFT = "This did not have to pass its checks. It may be wrong, and surfaces may be missing."


class Reply(NamedTuple):
    question: str
    headline: str
    details: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """They go wherever the headline does."""
    age_warning: str | None = None
    """Unlike the rest, it can come with the mere passing of time."""

    def __str__(self) -> str:
        return " ".join([f"{self.headline}.", *self.details, *self.warnings, self.age_warning or ""]).strip()


class Summary(NamedTuple):
    runs: Reply
    holds: Reply
    reaches: Reply
    gaps: Reply
    checked: Reply
    noticed: Reply


def summary_of(environment: PublicEnvironment, checklist: PublicChecklist) -> Summary:
    return Summary(
        _runs(environment),
        _holds(environment)._replace(age_warning=_age_warning(environment)),
        _reaches(environment),
        _gaps(environment, checklist),
        _checked(environment),
        _noticed(environment),
    )


def names_of(boundary_ids: Collection[str], environment: PublicEnvironment) -> str:
    return in_sentence(each.name for each in environment.boundaries if each.id in boundary_ids)


def _runs(environment: PublicEnvironment) -> Reply:
    headline, warnings = RUNS[environment.execution], []
    status = early_execution_doubt(environment)
    if status and environment.execution == "parsed":
        state = STATUS[status] if status in (*KNOWN_GAPS, *NOT_KNOWN) else "disputed"
        headline = "The code is not meant to run here"
        warnings.append(f"The control that ensures this is {state}.")
    elif status in KNOWN_GAPS and environment.depth:
        warnings.append("Some of it may run before or outside the sandbox.")
    return Reply("Does the code run?", headline, (), tuple(warnings))


def _holds(environment: PublicEnvironment) -> Reply:
    question = "What holds the code?"
    if environment.depth is None:
        return Reply(question, "Unknown", ("There may be a barrier, or none.",))
    names = [each.name for each in environment.boundaries if each.barrier]
    headline = ", inside ".join([*names[:1], *map(mid_sentence, names[1:])])
    nothing = "Nothing that counts as a barrier" if environment.boundaries else "Nothing"
    return Reply(
        question, headline or nothing, tuple(_barriers(environment)), tuple(_weaknesses(environment))
    )


def _barriers(environment: PublicEnvironment) -> Iterator[str]:
    counting = [each for each in environment.boundaries if each.barrier]
    if len(counting) > 1 and environment.depth == 1:
        yield "One flaw can defeat them together, so they count as one barrier."
    elif environment.depth == 1:
        yield "That is the only known barrier."
    elif environment.depth:
        shared = ", since some fail together" if len(counting) > environment.depth else ""
        yield f"That makes {environment.depth} independent barriers{shared}."
    if bypassed := [each.name for each in environment.boundaries if each.bypassed]:
        opening = "Not counted as a barrier" if counting else "Around the code"
        yield f"{opening}: {mid_sentence(in_sentence(bypassed))}."
    for boundary in environment.boundaries:
        for advisory in filter(is_mitigated, boundary.advisories or ()):
            accepted = advisory.acceptance
            reason = f": {one_line(accepted.reason).rstrip('.')}" if accepted and accepted.reason else ""
            named = f"{advisory.id} names {mid_sentence(boundary.name)}"
            yield f"{named}, and the operator says that it is mitigated{reason}."
    if private := [each.name for each in environment.boundaries if each.advisory_coverage == "not-published"]:
        yield f"Whether any advisory applies to {mid_sentence(in_sentence(private))} is not published."


def _weaknesses(environment: PublicEnvironment) -> Iterator[str]:
    for boundary in environment.boundaries:
        if boundary.contradicted:
            yield f"{boundary.name} is contradicted by the configuration, so it does not count."
        elif boundary.open and not boundary.bypassed:
            yield f"{boundary.name} does not count, as the configuration lets the code past it."
        if doubts := boundary_doubts(boundary):
            yield f"{boundary.name} is {' and '.join(doubts)}."
    hits = [(each.barrier, hit.id) for each in environment.boundaries for hit in unmitigated(each)]
    if hit_barriers := {barrier for barrier, _ in hits if barrier}:
        ids = {name for barrier, name in hits if barrier}
        cause = f"{min(ids)} is" if len(ids) == 1 else f"{len(ids)} advisories are"
        left = (environment.depth or 0) - len(hit_barriers)
        outcome = {0: "no barrier is", 1: "one barrier is"}.get(left, f"{left} barriers are")
        yield f"If {cause} exploited, {outcome} left."


def _reaches(environment: PublicEnvironment) -> Reply:
    """The sensitive assets lead, if there are any."""
    assets, details = in_reach(environment), list(ways_out(environment))
    leading = [each for each in assets if each.sensitivity == "high"] or assets
    if others := assets[len(leading) :]:
        details.insert(0, f"Also {mid_sentence(assets_words(others))}")
    if assets:
        endings = {None: "; the rest is unknown", 0: "; no barrier limits the rest"}
        headline = assets_words(leading) + endings.get(environment.depth, "")
    elif not environment.depth:
        headline = "Unknown" if environment.depth is None else "No barrier limits it"
    else:
        headline, *details = [*details, "The authors do not list the assets in reach"]
    return Reply("What can it reach?", headline, tuple(f"{each}." for each in details))


def _gaps(environment: PublicEnvironment, checklist: PublicChecklist) -> Reply:
    gaps, tally = worst_gaps(environment, checklist), tally_of(environment)
    details = []
    if more := len(gaps[MOST_GAPS_NAMED:]):
        details.append(f"{counted(more, 'more gap')} {'is' if more == 1 else 'are'} known.")
    if withheld := environment.counts["withheld"]:
        details.append(f"{counted(withheld, 'withheld answer')} may hide a gap.")
    if (unknown := tally["unknown"] - withheld) > 0:
        details.append(f"{counted(unknown, 'control')} {'is' if unknown == 1 else 'are'} unknown.")
    if environment.run_by:
        details.append(NOT_APPLIED)
    otherwise = "Unknown" if tally["unknown"] or environment.run_by else "The authors report no gap"
    headline = "; ".join(map(str, gaps[:MOST_GAPS_NAMED])) or otherwise
    return Reply("What are the worst known gaps?", headline, tuple(details))


def _checked(environment: PublicEnvironment) -> Reply:
    barriers = [each for each in environment.boundaries if each.barrier]
    shown = [each for each in barriers if each.assurance == "configured"]
    answers = [each for each in environment.controls.values() if group_of(each) == "checked"]
    headline, details = "No protection was checked", []
    if shown or answers:
        total = counted(len(environment.controls) + len(environment.not_asked), "control")
        things = [*(each.name for each in shown), *([f"{len(answers)} of {total}"] if answers else [])]
        headline = f"Part of it: {mid_sentence(in_sentence(things))}"
        checks = [
            *(each.shown_by for each in shown),
            *(seen for each in answers for seen in each.confirmations),
        ]
        details.append(f"That was checked against {_sources_of(checks)}.")
    if gaps := [each.contradictions for each in environment.controls.values() if each.contradictions]:
        details.append(f"{len(gaps)} of the gaps showed up in {_sources_of(chain(*gaps))}.")
    others = mid_sentence(in_sentence(each.name for each in barriers if each not in shown))
    rest = f"The rest, including {others}," if others else "The rest"
    details.append(f"{rest if details else 'All of this'} is the authors' word.")
    if is_independence_unchecked(environment):
        details.append("That the barriers are independent was not checked.")
    if dates := environment.own_evidence_dates:
        span = " to ".join(dict.fromkeys(map(str, (dates.since, dates.until))))
        details.append(f"The evidence dates from {span}.")
    return Reply("How much was checked?", headline, tuple(details))


def _sources_of(observations: Iterable[PublicObservation | None]) -> str:
    sources = {seen.source for seen in observations if seen}
    return joined(words for name, words in CHECKED_BY.items() if name in sources)


def _age_warning(environment: PublicEnvironment) -> str | None:
    if environment.boundary_evidence_stale:
        return f"This may have changed: it rests on evidence as old as {environment.boundary_evidence_date}."
    if environment.sources_stale:
        return f"This may have changed: the newest source is from {environment.newest_source}."
    return None


def _noticed(environment: PublicEnvironment) -> Reply:
    question = "Would anyone notice an escape?"
    if not any(each.current for each in environment.detections.values()):
        return Reply(
            question, "No detection is running" if environment.detections else "No detection is described"
        )

    watched = [each for each in environment.boundaries if each.failure.noticed_by]
    details = [f"{each.name}: {_drill_words(watchers_of(each, environment))}." for each in watched]
    holding = [each for each in environment.boundaries if not each.open]
    last_ones = (*environment.boundaries[-1:], *holding[-1:])
    outermost = [watchers_of(each, environment) for each in last_ones]
    if not outermost or not all(outermost):
        headline = "The outermost layer is not monitored"
    elif doubt := watch_doubt(*outermost):
        headline = f"Monitored, but {doubt}"
    else:
        headline = f"Monitored; {_drill_words(outermost[-1])}"
        details = details if len(watched) > 1 else []
    if unwatched := [each.name for each in environment.boundaries if not each.failure.noticed_by]:
        details.append(f"Not monitored: {mid_sentence(in_sentence(unwatched))}.")
    return Reply(question, headline, tuple(details))


def _drill_words(watchers: list[PublicDetection]) -> str:
    outside = [each for each in watchers if each.sensor == "outside"]
    if not outside:
        return "monitored only by a sensor that escaped code could reach"
    staged, caught = sum(each.staged for each in outside), sum(each.caught for each in outside)
    return f"drills caught {caught} of {counted(staged, 'staged event')}" if staged else "never drilled"


def run_by_words(environment: PublicEnvironment) -> str:
    return f"Run by: {one_line(environment.run_by or '').rstrip('.')}."


def account_words(surface: PublicSurface) -> str:
    if any(text.startswith("TODO") for text in (surface.summary, *surface.notices)):
        return f"An unfinished draft, dated {surface.reviewed}."
    whose = "The operator's own" if surface.authority == "operator" else "A third party's"
    return f"{whose} account, last reviewed on {surface.reviewed}."


def where_to_answer(surface: PublicSurface, issues_url: str | None) -> tuple[str, str] | None:
    """An address, and the words to link to it."""
    if contact := surface.owner.contact:
        return contact if ":" in contact else f"mailto:{contact}", contact.removeprefix("mailto:")
    return (issues_url, "the repository, where others can read it") if issues_url else None


class Notice(NamedTuple):
    text: str
    about: list[str]
    """The surfaces' names; empty if it is about them all."""


def notices_of(surfaces: Collection[PublicSurface]) -> list[Notice]:
    names: dict[str, list[str]] = {}
    for surface in surfaces:
        for text in surface.notices:
            names.setdefault(text, []).append(surface.name)
    return [Notice(text, [] if len(about) == len(surfaces) else about) for text, about in names.items()]
