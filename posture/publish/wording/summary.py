"""The few questions that a reader brings to an environment, answered from its data."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from posture.publish.wording.doubts import (
    KNOWN_GAPS,
    boundary_doubts,
    early_execution_doubt,
    is_disputed,
    is_mitigated,
    unmitigated,
    watch_doubt,
    watchers_of,
)
from posture.publish.wording.labels import RUNS, STATUS
from posture.text import DAYS_PER_YEAR, counted, duration_words, in_sentence, joined, mid_sentence
from posture.view.model import (
    PublicAsset,
    PublicBoundary,
    PublicChecklist,
    PublicDetection,
    PublicEnvironment,
    PublicStatus,
    PublicSurface,
)
from posture.view.prose import one_line

_NOT_KNOWN: tuple[PublicStatus, ...] = ("unknown", "unanswered", "withheld")
_CLAIMS_PROTECTION: tuple[PublicStatus, ...] = ("enforced", "partial", "not-applicable")
_CHECKS: tuple[tuple[Literal["configured", "tested"], str], ...] = (
    ("configured", "configuration"),
    ("tested", "a probe or a test"),
)
_MOST_GAPS_NAMED = 3
DRAFT = "This did not have to pass its checks. It may be wrong, and surfaces may be missing."


class Reply(NamedTuple):
    question: str
    headline: str
    details: tuple[str, ...] = ()


class Summary(NamedTuple):
    runs: Reply
    holds: Reply
    exposed: Reply
    noticed: Reply
    missing: Reply
    unknown: Reply
    checked: Reply


def summary_of(environment: PublicEnvironment, checklist: PublicChecklist) -> Summary:
    return Summary(
        Reply("Does the code run?", runs_words(environment), tuple(_run_caveats(environment))),
        Reply("What holds it?", _holds_headline(environment), tuple(_holders(environment))),
        _exposed(environment),
        noticed(environment),
        _missing(environment, checklist),
        _unknown(environment),
        _checked(environment),
    )


def runs_words(environment: PublicEnvironment) -> str:
    if environment.execution == "parsed" and early_execution_doubt(environment):
        return "It is not meant to"
    return RUNS[environment.execution]


def depth_words(environment: PublicEnvironment) -> str:
    if environment.depth is None:
        return "Unknown"
    if environment.depth == 0:
        return "Nothing that counts as a barrier" if environment.boundaries else "No boundary"
    return "One barrier" if environment.depth == 1 else f"{environment.depth} independent barriers"


def checked_depth_words(environment: PublicEnvironment) -> str:
    """How much of the depth a configuration confirms. It goes wherever a depth above 0 is shown."""
    if environment.depth == environment.depth_checked:
        return {1: "", 2: "both "}.get(environment.depth or 0, "all ") + "confirmed by configuration"
    if environment.depth == 1:
        return "not confirmed by configuration"
    return f"{environment.depth_checked or 'none'} confirmed by configuration"


def _holds_headline(environment: PublicEnvironment) -> str:
    if not environment.depth:
        return depth_words(environment)
    headline = f"{depth_words(environment)}, {checked_depth_words(environment)}"
    hits = [
        (each.barrier, hit) for each in environment.boundaries if each.barrier for hit in unmitigated(each)
    ]
    if not hits:
        return headline
    left = environment.depth - len({barrier for barrier, _ in hits})
    ids = {hit.id for _, hit in hits}
    cause = f"{min(ids)} is" if len(ids) == 1 else f"{len(ids)} advisories are"
    return f"{headline}; {left or 'none'} left if {cause} exploited"


def in_reach(environment: PublicEnvironment) -> tuple[PublicAsset, ...]:
    """By design, or because only open boundaries are in the way."""
    return tuple(dict.fromkeys((*environment.reaches, *environment.unguarded)))


def behind_barriers(environment: PublicEnvironment) -> tuple[PublicAsset, ...]:
    already = in_reach(environment)
    protected = dict.fromkeys(asset for each in environment.boundaries for asset in each.protects)
    return tuple(asset for asset in protected if asset not in already)


def asset_words(asset: PublicAsset) -> str:
    return f"{asset.name} (high sensitivity)" if asset.sensitivity == "high" else asset.name


def names_of(boundary_ids: Collection[str], environment: PublicEnvironment) -> str:
    return in_sentence(each.name for each in environment.boundaries if each.id in boundary_ids)


def assets_words(assets: Iterable[PublicAsset]) -> str:
    """Names stay as written: only some could be put in lower case, and a mixture reads worse."""
    return "; ".join(asset_words(asset).removesuffix(".") for asset in assets)


def _run_caveats(environment: PublicEnvironment) -> Iterator[str]:
    if environment.execution == "may-run":
        yield "Running it is optional or unconfirmed, so it is treated as running."
    status = early_execution_doubt(environment)
    if status and environment.execution == "parsed":
        state = STATUS[status] if status in (*KNOWN_GAPS, *_NOT_KNOWN) else "disputed"
        yield f"It should only be read, but the control that ensures this is {state}."
    elif status in KNOWN_GAPS and environment.depth:
        yield "Some of it may run before or outside the sandbox."


def _holders(environment: PublicEnvironment) -> Iterator[str]:
    if environment.depth is None:
        yield "No boundary is described, which does not mean that there is none."
    barriers: dict[int, list[str]] = {}
    for boundary in environment.boundaries:
        if boundary.barrier:
            barriers.setdefault(boundary.barrier, []).append(boundary.name)
    if barriers:
        groups = (
            in_sentence(names) + (", which fail together" if len(names) > 1 else "")
            for names in barriers.values()
        )
        first, *others = groups
        yield f"{'; then '.join([first, *map(mid_sentence, others)])}."
    if open_names := [each.name for each in environment.boundaries if each.open and not each.contradicted]:
        yield f"Open, so not counted: {mid_sentence(in_sentence(open_names))}."
    if contradicted := [each.name for each in environment.boundaries if each.contradicted]:
        yield f"Contradicted by the configuration, so not counted: {mid_sentence(in_sentence(contradicted))}."
    for boundary in environment.boundaries:
        if doubts := boundary_doubts(boundary):
            yield f"{boundary.name} is {' and '.join(doubts)}{_advisory_ids(boundary)}."
        for advisory in filter(is_mitigated, boundary.advisories or ()):
            accepted = advisory.acceptance
            reason = f": {one_line(accepted.reason).rstrip('.')}" if accepted and accepted.reason else ""
            named = f"{advisory.id} names {mid_sentence(boundary.name)}"
            yield f"{named}, and the operator says that it is mitigated{reason}."
    if private := [each.name for each in environment.boundaries if each.advisory_coverage == "not-published"]:
        yield f"Whether any advisory applies to {mid_sentence(in_sentence(private))} is not published."


def _advisory_ids(boundary: PublicBoundary) -> str:
    hits = [each.id for each in unmitigated(boundary) if each.outcome == "affected"]
    return f" ({in_sentence(hits)})" if hits else ""


def _exposed(environment: PublicEnvironment) -> Reply:
    question = "What is exposed if that fails?" if environment.depth else "What is exposed?"
    already, behind = in_reach(environment), list(behind_barriers(environment))
    details = [f"Already in reach: {assets_words(already)}."] if already else []
    is_sensitive = any(asset.sensitivity == "high" for asset in already)
    if environment.depth is None:
        known = f"{_exposure_headline(environment)}; the rest is unknown"
        return Reply(question, known if is_sensitive else "Unknown", tuple(details))
    if environment.depth == 0 and not is_sensitive:
        return Reply(question, "Not limited by any barrier", tuple(details))
    if not already and not behind:
        return Reply(question, "No assets are listed", ("That does not mean that there are none.",))

    for boundary in (each for each in environment.boundaries if not each.open):
        at_once, later = boundary.failure.reachable, boundary.failure.reachable_once_inner_fail
        if new := [asset for asset in behind if asset in (*at_once, *later)]:
            fails = "fails" if set(new) <= set(at_once) else "and all inside it fail"
            details.append(f"If {mid_sentence(boundary.name)} {fails}: {assets_words(new)}.")
            behind = [asset for asset in behind if asset not in new]
    return Reply(question, _exposure_headline(environment), tuple(details))


def _exposure_headline(environment: PublicEnvironment) -> str:
    already, behind = in_reach(environment), behind_barriers(environment)
    now, later = (sum(asset.sensitivity == "high" for asset in assets) for assets in (already, behind))
    if now:
        return (
            f"{counted(now, 'sensitive asset')} already in reach"
            + f", and {later} more if it fails" * bool(later)
        )
    if later:
        return counted(later, "sensitive asset") + _barriers_before_sensitive(environment)
    return f"{counted(len(already) + len(behind), 'listed asset')} of low sensitivity"


def _barriers_before_sensitive(environment: PublicEnvironment) -> str:
    """The fewest that stand before any of them."""
    passed: set[int] = set()
    for boundary in environment.boundaries:
        passed |= {boundary.barrier} if boundary.barrier else set()
        if any(asset.sensitivity == "high" for asset in boundary.protects):
            break
    return f", behind {counted(len(passed), 'barrier')}" if passed else ""


def noticed(environment: PublicEnvironment) -> Reply:
    question = "Would anyone notice an escape?"
    if not any(each.current for each in environment.detections.values()):
        headline = "No detection is running" if environment.detections else "No detection is described"
        return Reply(question, headline, ("Without one, a quiet record says little.",))

    watched = [each for each in environment.boundaries if each.failure.noticed_by]
    details = [f"{each.name}: {_drill_words(watchers_of(each, environment))}." for each in watched]
    if unwatched := [each.name for each in environment.boundaries if not each.failure.noticed_by]:
        details.append(f"Not watched: {mid_sentence(in_sentence(unwatched))}.")
    holding = [each for each in environment.boundaries if not each.open]
    last_ones = (*environment.boundaries[-1:], *holding[-1:])
    outermost = [watchers_of(each, environment) for each in last_ones]
    if not outermost or not all(outermost):
        headline = "The outermost boundary is not watched"
    elif doubt := watch_doubt(*outermost):
        headline = f"Watched, but {doubt}"
    else:
        headline = f"Watched; {_drill_words(outermost[-1])}"
        if len(watched) == 1:
            details[0] = f"Watched: {mid_sentence(watched[0].name)}."
    return Reply(question, headline, tuple(details))


def _drill_words(watchers: list[PublicDetection]) -> str:
    outside = [each for each in watchers if each.sensor == "outside"]
    if not outside:
        return "watched only by a sensor that escaped code could reach"
    staged, caught = sum(each.staged for each in outside), sum(each.caught for each in outside)
    return (
        f"drills caught {caught} of {counted(staged, 'staged event')}"
        if staged
        else "watched, but never drilled"
    )


def _missing(environment: PublicEnvironment, checklist: PublicChecklist) -> Reply:
    counts = [f"{environment.counts[status]} {status}" for status in KNOWN_GAPS if environment.counts[status]]
    details = []
    for status in KNOWN_GAPS:
        gaps = [
            checklist.controls[name] for name, each in environment.controls.items() if each.status == status
        ]
        titles = [control.title for control in sorted(gaps, key=lambda control: control.level != "must")]
        if len(titles) > _MOST_GAPS_NAMED + 1:
            titles[_MOST_GAPS_NAMED:] = [f"and {len(titles) - _MOST_GAPS_NAMED} more"]
        details += [f"{status.capitalize()}: {'; '.join(titles)}."] if titles else []
    if disputed := sum(map(is_disputed, environment.controls.values())):
        details.append(f"Some evidence disagrees with {counted(disputed, 'answer')}.")
    is_complete = not environment.run_by and not any(environment.counts[status] for status in _NOT_KNOWN)
    headline = in_sentence(counts) or ("None, by this account" if is_complete else "Not known")
    return Reply("Which controls fall short?", headline, tuple(details))


def _unknown(environment: PublicEnvironment) -> Reply:
    counts = environment.counts
    total = counted(len(environment.controls), "control")
    parts: list[str] = []
    for status in _NOT_KNOWN:
        if counts[status]:
            parts.append(f"{counts[status]} {status}" if parts else f"{counts[status]} of {total} {status}")
    headline = in_sentence(parts) or f"All {total} have an answer"
    details = ["A withheld answer may hide a gap."] if counts["withheld"] else []
    if environment.run_by:
        headline, details = "The checklist was not applied", [run_by_words(environment), *details]
    return Reply("What is not known?", headline, tuple(details))


def run_by_words(environment: PublicEnvironment) -> str:
    who = one_line(environment.run_by or "").rstrip(".")
    return f"Run by: {who}. The checklist was not applied here, so there may be gaps that are not listed."


def checked_words(environment: PublicEnvironment) -> str:
    counts = environment.assurance_counts
    if not (enforced := environment.counts["enforced"]):
        return "No control is said to be enforced"
    return f"{counts['configured'] + counts['tested']} of {counted(enforced, 'enforced control')} confirmed"


def assurance_counts_words(environment: PublicEnvironment) -> str:
    """The strongest first."""
    return ", ".join(
        f"{count} {name}" for name, count in reversed([*environment.assurance_counts.items()]) if count
    )


def shortfall_words(environment: PublicEnvironment) -> str | None:
    """Without it, "1 of 1 confirmed" would read as full marks."""
    gaps, unknown = (sum(environment.counts[each] for each in group) for group in (KNOWN_GAPS, _NOT_KNOWN))
    parts = [counted(gaps, "gap")] * bool(gaps) + [f"{unknown} not known"] * bool(unknown)
    if environment.run_by:
        parts.append("run by others, so the checklist was not applied")
    return ", ".join(parts) or None


def source_age_words(environment: PublicEnvironment) -> str | None:
    if (days := environment.newest_source_days) is None:
        return None
    age = counted(days, "day") if days < DAYS_PER_YEAR else duration_words(days / DAYS_PER_YEAR)
    warning = ", so the system may have changed since" * environment.sources_stale
    opening = f"The newest source is from {environment.newest_source}"
    return f"{opening}, and was {age} old when this was generated{warning}."


def _checked(environment: PublicEnvironment) -> Reply:
    counts = environment.assurance_counts
    details = []
    if checks := [f"{counts[name]} by {words}" for name, words in _CHECKS if counts[name]]:
        details.append(f"{joined(checks)}.")
    claims = [each for each in environment.controls.values() if each.status in _CLAIMS_PROTECTION]
    if rest := [each for each in claims if each.assurance in ("asserted", "cited")]:
        by_status = Counter(each.status for each in rest)
        kinds = joined(f"{by_status[name]} {name}" for name in _CLAIMS_PROTECTION if by_status[name])
        sentence = f"{kinds} {'answer rests' if len(rest) == 1 else 'answers rest'} on the authors' word."
        if cited := sum(each.assurance == "cited" for each in rest):
            sentence += f" Evidence is cited for {cited}, but no tool judges whether it bears them out."
        details.append(sentence)
    if age := source_age_words(environment):
        details.append(age)
    return Reply("How much was checked?", checked_words(environment), tuple(details))


def account_words(surface: PublicSurface) -> str:
    if any(text.startswith("TODO") for text in (surface.summary, *surface.notices)):
        return f"An unfinished draft, dated {surface.reviewed}."
    whose = "The operator's own" if surface.authority == "operator" else "A third party's"
    return f"{whose} account, last reviewed on {surface.reviewed}."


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
