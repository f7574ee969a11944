"""How far a piece of evidence, an acceptance or an advisory check can be trusted."""

from collections.abc import Collection

from posture.publish.view import Acceptance, Advisory, Boundary, Environment, Evidence
from posture.publish.wording.doubts import boundary_doubts
from posture.publish.wording.labels import ACCEPTANCE_BASIS, counted, listed, mid_sentence
from posture.publish.wording.summary import assets_words

_COVERAGE = {
    "no-component": "not checked, as the spec does not name the software.",
    "not-checked": "not checked.",
    "not-published": "results are not published, so this does not show whether any applies.",
    "incomplete": "the check is incomplete. Some records could not be read, so one may have been missed.",
    "no-record": "no record that was searched names this software, so the search shows nothing about it.",
}
_AT_HEAD = {
    "changed": " The passage has since changed in the repository.",
    "gone": " The passage has since gone from the repository.",
}


def check_words(evidence: Evidence) -> str:
    if evidence.state == "broken":
        return "Failed its check."
    if evidence.kind == "source":
        if evidence.state != "checked":
            return "Not verified."
        return f"Verified on {evidence.checked_on}.{_AT_HEAD.get(evidence.at_head or '', '')}"
    if evidence.kind == "probe":
        age = " Too old to confirm anything." if evidence.state == "stale" else ""
        return f"Unsigned and self-reported.{age}"
    return {
        "file": "Found in the project when this page was built.",
        "link": "Nothing checks a link.",
        "search": "Nothing checks a search.",
    }[evidence.kind]


def check_mark(evidence: Evidence) -> str:
    """The same in a word or two, to stand beside a reference."""
    if evidence.state == "broken":
        return "failed its check"
    if evidence.kind == "source" and evidence.state == "checked":
        return f"since {evidence.at_head}" if evidence.at_head in _AT_HEAD else "verified"
    if evidence.kind == "probe":
        return "stale probe" if evidence.state == "stale" else "self-reported probe"
    return {"source": "not verified", "file": "found", "link": "unchecked", "search": "search"}[evidence.kind]


def outdated_words(key: str) -> str:
    return (
        f"The probe record {key} was made for another environment or configuration, "
        "and confirms nothing here."
    )


def is_doubtful(evidence: Evidence) -> bool:
    return evidence.state in ("broken", "stale") or evidence.at_head in _AT_HEAD


def tally_words(items: Collection[Evidence]) -> str:
    sources = [item for item in items if item.kind == "source"]
    sentences = [f"This page cites {counted(len(items), 'piece')} of evidence."]
    if sources:
        verified = sum(item.state == "checked" for item in sources)
        sentences.append(
            f"Citations verified in their repository or a clone of it: {verified} of {len(sources)}."
        )
    if moved := sum(item.at_head in _AT_HEAD for item in sources):
        sentences.append(f"Cited passages that have since changed or gone: {moved}.")
    if broken := sum(item.state == "broken" for item in items):
        sentences.append(f"Failed checks: {broken}.")
    if any(item.kind in ("link", "search") for item in items):
        sentences.append("Nothing checks links or searches.")
    if any(item.kind == "probe" for item in items):
        sentences.append("Probe records are unsigned and self-reported.")
    return " ".join(sentences)


def lines_words(evidence: Evidence) -> str:
    if evidence.lines is None:
        return "link"
    first, last = evidence.lines
    return f"line {first}" if first == last else f"lines {first}-{last}"


def location_words(evidence: Evidence) -> str:
    if evidence.lines is None:
        return evidence.path or evidence.url or ""
    first, last = evidence.lines
    return f"{evidence.path}:{first}" + (f"-{last}" if last != first else "")


def acceptance_words(acceptance: Acceptance) -> str:
    terms = f"by {acceptance.by} until {acceptance.until}, {ACCEPTANCE_BASIS[acceptance.basis]}."
    opening = {
        "valid": "Accepted",
        "expired": "Expired: it was accepted",
        "invalid": "Not a valid acceptance: it was made",
    }[acceptance.state]
    unsaid = " The reason is not published, as it may concern a withheld answer." * (
        acceptance.reason is None
    )
    return f"{opening} {terms}{unsaid}"


def coverage_words(boundary: Boundary) -> str | None:
    if boundary.advisory_coverage != "checked":
        return _COVERAGE[boundary.advisory_coverage]
    return None if boundary.advisories else "none of the records that were searched covers this version."


def exploit_words(boundary: Boundary, environment: Environment) -> str:
    failure = boundary.failure
    sentences = [f"If it is exploited, depth {failure.depth_left} remains."]
    for other in environment.boundaries:
        if other.id in failure.still_holds and (doubts := boundary_doubts(other)):
            sentences.append(
                f"That counts {mid_sentence(other.name)}, which is itself {' and '.join(doubts)}."
            )
    if failure.reachable:
        sentences.append(f"Within reach: {assets_words(failure.reachable)}.")
    if later := failure.reachable_once_inner_fail:
        sentences.append(f"Within reach once the boundaries inside it fail too: {assets_words(later)}.")
    return " ".join(sentences)


def advisory_words(advisory: Advisory) -> str:
    name = advisory.id + (f" (also {listed(advisory.aliases)})" if advisory.aliases else "")
    fix = f"Fixed in {' or '.join(advisory.fixed)}." if advisory.fixed else "No fix is listed."
    if advisory.outcome == "affected":
        return f"Affected by {name}. {fix}"
    return f"{name} could not be evaluated, so it may apply: {advisory.reason.rstrip('.')}. {fix}"
