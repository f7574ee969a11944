"""How far evidence, an acceptance, an advisory check or a track record can be trusted."""

from posture.publish.wording.doubts import (
    boundary_doubts,
    boundary_notes,
    is_independence_unchecked,
    is_mitigated,
)
from posture.publish.wording.labels import ACCEPTANCE_BASIS
from posture.publish.wording.reach import assets_words
from posture.publish.wording.summary import names_of
from posture.text import counted, duration_words, in_sentence, mid_sentence
from posture.view.model import (
    PublicAcceptance,
    PublicAdvisory,
    PublicAnswer,
    PublicBoundary,
    PublicClaim,
    PublicEnvironment,
    PublicEvidence,
    PublicSurface,
    PublicTest,
)
from posture.view.prose import words_of

_COVERAGE = {
    "no-component": "not checked.",
    "not-checked": "not checked.",
    "not-published": "results are not published, so this does not show whether any applies.",
    "incomplete": "the check is incomplete. Some records could not be read, so one may have been missed.",
    "no-record": "no record that was searched names this software, so the search shows nothing about it.",
}
_AT_HEAD = {
    "changed": " The passage has since changed in the repository.",
    "gone": " The passage has since gone from the repository.",
}
_NOT_LOOKED_UP = "Quotation not looked up."
OUTDATED_PROBE = "A probe record was made for another environment or configuration, and is no check here."
NO_FALSIFIER = "The claim does not say what would show it to be wrong."


def check_words(evidence: PublicEvidence) -> str:
    """What a tool found out about it."""
    if evidence.test:
        return f"The team's own test, self-reported. {_test_result(evidence, evidence.test)}"
    if evidence.state == "broken":
        return "Failed its check."
    if evidence.kind == "source":
        found = (
            f"Quotation found on {evidence.checked_on}." if evidence.state == "checked" else _NOT_LOOKED_UP
        )
        return found + _AT_HEAD.get(evidence.at_head or "", "")
    if evidence.kind == "probe":
        age = " Too old to count as a check." if evidence.state == "stale" else ""
        return f"Unsigned and self-reported.{age}"
    if evidence.kind == "file":
        count = evidence.texts_ruled_out
        lacks = f", without the {counted(count, 'piece')} of text that the authors rule out" if count else ""
        return f"Found in the project when this page was built{lacks}."
    return "No tool checks these."


def _test_result(evidence: PublicEvidence, test: PublicTest) -> str:
    if test.result is None:
        return "No report was given for this build, so it is no check."
    if test.result == "missing":
        return "It is in none of the reports."
    what = "was skipped" if test.result == "skipped" else test.result
    age = " That is too long ago to count as a check." if evidence.state == "stale" else ""
    return f"It {what} on {evidence.date}.{age}"


def check_mark(evidence: PublicEvidence) -> str:
    """The same in a word or two, to stand beside a reference."""
    if evidence.test:
        result = "stale" if evidence.state == "stale" else evidence.test.result
        return f"own test, {result or 'no report'}"
    if evidence.state == "broken":
        return "failed its check"
    if evidence.kind == "source" and evidence.state == "checked":
        if evidence.at_head in _AT_HEAD:
            return f"from {evidence.date}, since {evidence.at_head}"
        return f"quotation found in a commit of {evidence.date}"
    if evidence.kind == "probe":
        return "stale probe" if evidence.state == "stale" else "self-reported probe"
    return {"source": "quotation not looked up", "file": "found", "link": "not checked", "search": "search"}[
        evidence.kind
    ]


def is_doubtful(evidence: PublicEvidence) -> bool:
    return evidence.state in ("broken", "stale") or evidence.at_head in _AT_HEAD


def doubtful_keys(surface: PublicSurface) -> list[str]:
    return [key for key, item in surface.evidence.items() if is_doubtful(item)]


def location_parts(evidence: PublicEvidence) -> tuple[str, str, str]:
    """The middle one is enough to know a link by. Paper, which has no links, needs all three."""
    words = location_words(evidence)
    if evidence.kind == "link":
        host, slash, path = words.partition("//")[2].partition("/")
        return "", host, slash + path
    folder, slash, name = words.rpartition("/") if evidence.url else ("", "", words)
    return folder + slash, name, ""


def location_words(evidence: PublicEvidence) -> str:
    if evidence.test:
        return ", in ".join(filter(None, (evidence.test.name, evidence.test.classname)))
    if evidence.lines is None:
        return evidence.path or evidence.url or ""
    first, last = evidence.lines
    return f"{evidence.path}:{first}" + (f"-{last}" if last != first else "")


def acceptance_words(acceptance: PublicAcceptance) -> str:
    terms = f"by {acceptance.by} until {acceptance.until}, {ACCEPTANCE_BASIS[acceptance.basis]}."
    opening = {
        "valid": "Accepted",
        "expired": "Expired: it was accepted",
        "invalid": "Not a valid acceptance: it was made",
    }[acceptance.state]
    unsaid = " The reason is not published, as it may concern a withheld answer."
    return f"{opening} {terms}{unsaid if acceptance.reason is None else ''}"


def coverage_words(boundary: PublicBoundary) -> str | None:
    if boundary.advisory_coverage != "checked":
        return _COVERAGE[boundary.advisory_coverage]
    return None if boundary.advisories else "none of the records that were searched covers this version."


def adds_to(reason: str, answer: PublicAnswer) -> bool:
    """Whether a config's reason says anything that the answer's own words have not."""
    return words_of(reason) not in words_of(answer.how or "")


def failure_words(boundary: PublicBoundary, environment: PublicEnvironment) -> str:
    """What follows if it fails."""
    failure = boundary.failure
    others = [each for each in environment.boundaries if each.id in failure.still_holds]
    sentences = []
    if failure.falls_with:
        sentences.append(
            f"The same flaw can defeat {mid_sentence(names_of(failure.falls_with, environment))}."
        )
    if others:
        sentences.append(f"Still holds: {'; '.join(_holder_words(each, environment) for each in others)}.")
    else:
        sentences.append("No barrier is left.")
    if failure.reachable:
        sentences.append(f"Then in reach: {assets_words(failure.reachable)}.")
    if later := failure.reachable_once_inner_fail:
        sentences.append(f"In reach once the layers inside it fail too: {assets_words(later)}.")
    return " ".join(sentences)


def _holder_words(boundary: PublicBoundary, environment: PublicEnvironment) -> str:
    caveats = [*boundary_doubts(boundary), *boundary_notes(boundary)]
    if boundary.assurance != "configured":
        caveats.append("not checked")
    elif is_independence_unchecked(environment):
        caveats.append("not checked to be independent")
    return boundary.name + (f" ({'; '.join(caveats)})" if caveats else "")


def standing_words(boundary: PublicBoundary) -> str:
    if boundary.contradicted:
        return "Contradicted by the configuration"
    if boundary.open:
        return "Not counted as a barrier" if boundary.bypassed else "The configuration lets the code past it"
    how = "checked" if boundary.assurance == "configured" else "not checked"
    return f"Barrier {boundary.barrier}{' (shared)' if boundary.failure.falls_with else ''}, {how}"


def advisory_words(advisory: PublicAdvisory) -> str:
    name = advisory.id + (f" (also {in_sentence(advisory.aliases)})" if advisory.aliases else "")
    fix = f"Fixed in {' or '.join(advisory.fixed)}." if advisory.fixed else "No fix is listed."
    if advisory.outcome == "affected" and is_mitigated(advisory):
        return f"{name} covers this version, and the operator says that it is mitigated. {fix}"
    if advisory.outcome == "affected":
        return f"Affected by {name}. {fix}"
    return f"{name} could not be evaluated, so it may apply: {advisory.reason.rstrip('.')}. {fix}"


def years_words(years: float | None) -> str:
    if years is None:
        return "unknown"
    return duration_words(years) if years else "none"


def bound_words(claim: PublicClaim) -> str:
    incidents = counted(claim.incidents, "incident") if claim.incidents else "no incident"
    opening = f"This record of {years_words(claim.claimed_years)} with {incidents}"
    if not claim.watched_years:
        return (
            f"Nothing could have shown this claim to be wrong: no detection that counts was running "
            f"between {claim.since} and {claim.until}. It sets no bound on escapes."
        )
    if claim.current_threat_years is None:
        return (
            f"{opening} was monitored for {years_words(claim.watched_years)}. It is not known when today's "
            "most capable attackers appeared, so it sets no bound on escapes by them."
        )
    if claim.max_rate_per_year is None:
        return f"{opening} was never monitored under today's attackers, so it sets no bound for them."
    rate = claim.max_rate_per_year
    figure = f"{rate:,.0f}" if rate >= 100 else f"{rate:.1f}" if rate >= 1 else f"{rate:.2g}"
    return (
        f"{opening} rests on {years_words(claim.current_threat_years)} of monitoring under today's "
        f"attackers, which still allows about {figure} escapes a year."
    )


def assumption_words(claim: PublicClaim) -> str | None:
    if claim.max_rate_per_year is None:
        return None
    return (
        "That is a 95% upper limit. "
        f"Drills caught {claim.caught} of {counted(claim.staged, 'staged event')}; "
        "the figure assumes this catch rate and charges all incidents to that window. "
        "It is a best case, since drills are easier to catch than attackers."
    )
