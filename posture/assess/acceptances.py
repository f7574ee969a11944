"""Whether an acceptance stands, and which one applies."""

import re
from collections.abc import Iterator, Mapping, Sequence

from posture.assess.result import AssessedAcceptance, AssessedEnvironment
from posture.spec.checklist import keys_accepting
from posture.spec.merging import MergedEnvironment
from posture.spec.model import Acceptance
from posture.spec.project import Place, Project

ACCEPTABLE_RULES = ("control-gap", "no-boundary", "single-barrier", "affected-component")
# OSV ids start with a database's prefix, such as CVE or GHSA. Rule ids have no capitals and no digits.
ADVISORY_ID = re.compile(r"[A-Z]{2,}-\S+|[A-Za-z]\w*-[^\d.]*\d\S*")


def is_advisory_id(key: str) -> bool:
    return ADVISORY_ID.fullmatch(key) is not None


def concerns_advisories(key: str) -> bool:
    return key == "affected-component" or is_advisory_id(key)


def assess_acceptance(acceptance: Acceptance, place: Place, project: Project) -> AssessedAcceptance:
    key, surface, checklist = str(place.path[-1]), place.spec.surface, project.checklist
    assessed = AssessedAcceptance(key, acceptance, place, "valid")
    if surface.authority == "third-party":
        return assessed._replace(state="third-party")
    if not (
        key in checklist.known or key in checklist.wildcards or key in ACCEPTABLE_RULES or is_advisory_id(key)
    ):
        return assessed._replace(state="not-acceptable")
    if acceptance.basis == "unlikely" and any(attacker.automated for attacker in surface.attackers.values()):
        return assessed._replace(state="automated-attacker")
    return assessed._replace(state="expired") if acceptance.until < project.today else assessed


def within(environment: MergedEnvironment, assessed: AssessedAcceptance) -> AssessedAcceptance:
    if (listed := assessed.acceptance.covers) is None:
        return assessed
    names = ("", environment.id, environment.full_id)
    return assessed._replace(gaps=frozenset(gap for name, gap in listed if name in names))


def first_of(keys: Sequence[str], acceptances: Mapping[str, AssessedAcceptance]) -> AssessedAcceptance | None:
    """Returns the most specific one that stands, with `keys` in that order, or else the most specific."""
    found = [acceptances[key] for key in keys if key in acceptances and acceptances[key].covers(keys)]
    return next((each for each in found if each.is_valid), found[0] if found else None)


def gaps_under(key: str, environment: AssessedEnvironment) -> list[str]:
    """Returns the ids of the gaps that this key matches, whether or not anyone accepted them."""
    return [keys[0] for keys in _keys_of_each_gap(environment) if key.lower() in map(str.lower, keys)]


def gaps_covered(accepted: AssessedAcceptance, environment: AssessedEnvironment) -> list[str]:
    """Returns those that it matches and lists, even if a more specific acceptance comes first."""
    key = accepted.key.lower()
    return [
        keys[0]
        for keys in _keys_of_each_gap(environment)
        if key in map(str.lower, keys) and accepted.covers(keys)
    ]


def _keys_of_each_gap(environment: AssessedEnvironment) -> Iterator[Sequence[str]]:
    if environment.depth_concern:
        yield (environment.depth_concern,)
    for control, answer in environment.answers.items():
        if answer.is_gap and answer.in_class:
            yield keys_accepting(control)
    matches = {
        each.match.id: each.match for one in environment.boundaries.values() for each in one.advisories
    }
    for match in matches.values():
        yield (match.id, *match.aliases, "affected-component")
