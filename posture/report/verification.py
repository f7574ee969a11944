"""What `posture verify` prints."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from posture.citations.passages import Fault
from posture.citations.record import RECORD_PATH
from posture.citations.repository import canonical_url
from posture.citations.verifying import HeadComparison, Outcome, Subject, Unchecked, Verified
from posture.deploy.compare.gains import Gain
from posture.findings import Span
from posture.report.terminal import Style, diagnostic, printable, table
from posture.text import was_or_were
from posture.verification import Cited, Verification, count_words

_COLOURS = {"error": "red", "warning": "yellow"}
_RESULTS = ("verified", "wrong", "not checked")
_HEADS = ("same", "changed", "gone", "not compared")
_IF_PASSAGE_CHANGED = ("path", "the citation is still right; check the answer against the newer source")
_IF_CONFIG_CHANGED = (
    "commit",
    "the record describes the cited commit; to describe the head, update `commit`",
)


def verification_text(verification: Verification, style: Style) -> str:
    cited, outcomes, invalid = verification.cited, verification.outcomes, verification.invalid
    blocks = [
        _block(f"error[{finding.rule}]", finding.message, finding.span, finding.help, style)
        for finding in invalid
    ]
    blocks += _citation_blocks(cited, outcomes, style)
    blocks += _unchecked_blocks(cited, outcomes, style)
    if cited:
        blocks.append("\n".join(table(_rows(cited, outcomes), style, right_aligned=(1, 2, 3))))
    return "\n\n".join([*blocks, "\n".join(_summary(verification))])


def _block(label: str, message: str, span: Span, help: str, style: Style) -> str:
    return diagnostic(label, message, [(span, "")], help, style, _COLOURS[label.partition("[")[0]])


def _citation_blocks(
    cited: Sequence[Cited], outcomes: Mapping[Subject, Outcome], style: Style
) -> Iterator[str]:
    for each in cited:
        outcome = outcomes[each.citation]
        if isinstance(outcome, Fault):
            rule, verb = (
                ("unreadable-config", "cannot be read") if each.is_config else ("broken-evidence", "is wrong")
            )
            message = f"{each.name} {verb}: {outcome.reason}"
            yield _block(f"error[{rule}]", message, each.span(outcome.key), outcome.help, style)
        elif (comparison := _comparison(outcome)) and comparison.head != "same":
            message = (
                f"{each.name} {'is gone' if comparison.head == 'gone' else 'has changed'} "
                f"at {_head_name(comparison)} ({comparison.tip.commit[:12]}): {comparison.detail}"
            )
            place, help = _IF_CONFIG_CHANGED if each.is_config else _IF_PASSAGE_CHANGED
            block = _block("warning", message, each.span(place), help, style)
            yield "\n".join([block, *(f"  {printable(line)}" for line in _differences(comparison))])


def _differences(comparison: HeadComparison) -> Iterator[str]:
    for gain in comparison.wider:
        place = f" ({gain.span.path}:{gain.span.line})" if gain.span else ""
        yield f"{'wider' if gain.is_certain else 'may be wider'}: {_gain_words(gain)}{place}"
    told = {(gain.kind, gain.after, gain.before) for gain in comparison.wider}
    reasons = {gain.reason for gain in comparison.wider if gain.kind == "setting"}
    for loss in comparison.narrower:
        if loss.kind == "setting" and loss.reason not in reasons:
            yield f"differs: {loss.reason}"
        elif loss.kind != "setting" and (loss.kind, loss.before, loss.after) not in told:
            now = f"is now {loss.before}" if loss.before else "is no longer given"
            yield f"narrower: {loss.kind}: {loss.after} {now}"


def _gain_words(gain: Gain) -> str:
    if gain.kind == "setting":
        words = f"{gain.what or 'a setting'} {was_or_were(gain.what)} {gain.after}"
        return ": ".join(filter(None, [words, gain.reason]))
    change = f"{gain.before} is now {gain.after}" if gain.before else gain.after
    return "; ".join(filter(None, [f"{gain.kind}: {change}", gain.reason]))


def _unchecked_blocks(
    cited: Sequence[Cited], outcomes: Mapping[Subject, Outcome], style: Style
) -> Iterator[str]:
    """One message for each repository and cause, however many citations it stops."""
    stopped: dict[tuple[str, str], list[Cited]] = defaultdict(list)
    for each in cited:
        if isinstance(outcome := outcomes[each.citation], Unchecked):
            stopped[canonical_url(each.citation.repo), outcome.reason].append(each)
    for (url, reason), group in stopped.items():
        yield _block(
            "error",
            f"could not reach {count_words([each.citation for each in group])} in {url}: {reason}",
            group[0].span("repo"),
            "check the URL and your access, raise --timeout, or give a full clone with `--checkout URL=DIR`; "
            "earlier results are kept",
            style,
        )


def _rows(cited: Sequence[Cited], outcomes: Mapping[Subject, Outcome]) -> list[list[str]]:
    by_repository: dict[str, list[Outcome]] = defaultdict(list)
    for each in cited:
        by_repository[canonical_url(each.citation.repo)].append(outcomes[each.citation])
    rows = [["repository", *_RESULTS, "at head"]]
    for url, group in sorted(by_repository.items()):
        results = Counter(map(_result, group))
        comparisons = [outcome.comparison for outcome in group if isinstance(outcome, Verified)]
        heads = Counter(each.head if each else "not compared" for each in comparisons)
        at_head = ", ".join(f"{heads[head]} {head}" for head in _HEADS if heads[head])
        if any(each and not each.tip.is_current for each in comparisons):
            at_head += " (clone)"
        rows.append([url, *(str(results[result]) for result in _RESULTS), at_head])
    return rows


def _summary(verification: Verification) -> Iterator[str]:
    cited, outcomes, invalid = verification.cited, verification.outcomes, verification.invalid
    results = Counter(_result(outcomes[each.citation]) for each in cited)
    if cited:
        counts = ", ".join(f"{results[result]} {result}" for result in _RESULTS)
        yield f"{count_words([each.citation for each in cited])}: {counts}."
    elif not invalid:
        yield "No spec has `source` evidence or a `config` with `repo`, so there is nothing to verify."
    if invalid:
        yield "Citations in the invalid parts of a spec were not checked."
    if any((each := _comparison(outcome)) and not each.tip.is_current for outcome in outcomes.values()):
        yield "A clone's head may be behind the repository's, so no passage is recorded as the same there."
    if verification.is_written:
        yield f"Wrote {RECORD_PATH}. Commit it, so that pages say which citations were verified."


def _result(outcome: Outcome) -> str:
    if isinstance(outcome, Verified):
        return "verified"
    return "wrong" if isinstance(outcome, Fault) else "not checked"


def _comparison(outcome: Outcome) -> HeadComparison | None:
    return outcome.comparison if isinstance(outcome, Verified) else None


def _head_name(comparison: HeadComparison) -> str:
    if comparison.tip.is_current:
        return "the repository's head"
    return "the repository's head as last fetched" if comparison.tip.is_upstream else "the local clone's head"
