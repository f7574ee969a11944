"""Changes to the answers of one environment."""

from typing import get_args

from posture.assess.result import AssessedAnswer, AssessedEnvironment
from posture.diff.change import Comparison, Direction, Recorder, by_rank, paired
from posture.spec.vocabulary import Assurance

_STATUS_RANK = {"enforced": 5, "not-applicable": 4, "partial": 3, "planned": 2, "absent": 1, "unknown": 0}
_STANDINGS = ("contradicted", *get_args(Assurance))


def compare_answers(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> set[str]:
    """Returns the controls whose change already names the config line that caused it."""
    was_missing, now_missing = ({control.id for control in each.unanswered} for each in (before, after))
    changes_hands = bool(before.run_by) != bool(after.run_by)
    explained = set()
    for control, old, new in paired(before.answers, after.answers):
        within = recorder.hiding(any(answer.withheld for answer in (old, new) if answer))
        if old and new:
            answer = within.about(control, old, new)
            if (old.answer, old.withheld) != (new.answer, new.withheld):
                _compare_written(answer, by_rank(_scrutiny(old, before), _scrutiny(new, after)))
            if _compare_standing(answer):
                explained.add(control)
            continue
        if changes_hands and all(each.place.path[-1] != control for each in (old, new) if each):
            continue  # A `layer.*` comes and goes with `run_by`, which is noted once.
        direction: Direction = "neutral"
        if new and control in was_missing:
            direction = _status_direction("unknown", new)
        elif old and (control in now_missing or old.status == "enforced"):
            direction = "weaker"
        span = new.place.key_span() if new else after.place.key_span("controls")
        within.about(control, old, new, span).note("status", lambda each: each and each.status, direction)
    return explained


def _compare_written(answer: Comparison[AssessedAnswer], scrutiny: Direction) -> None:
    old, new, span_of = answer.old, answer.new, answer.new.place.value_span
    answer.at(span_of("status")).note("status", lambda each: each.status, _status_direction(old.status, new))
    answer.at(span_of("by")).note("by", lambda each: each.answer.by, scrutiny)
    answer.at(span_of("withheld")).hides("withheld", lambda each: each.withheld, new.withheld)
    answer.at(span_of("disputed_by")).coverage(
        "disputed_by", lambda each: each.answer.disputed_by, on_gain="neutral", is_certain=False
    )
    if old.status == new.status and (old.answer.how or "").split() != (new.answer.how or "").split():
        answer.at(span_of("how")).note("how", lambda each: "reworded" if each is new else "as it was")


def _compare_standing(answer: Comparison[AssessedAnswer]) -> bool:
    """True if it noted a change that the answer's own config caused."""
    old, new = answer.old, answer.new
    was, now = _standing(old), _standing(new)
    direction = by_rank(_STANDINGS.index(was), _STANDINGS.index(now))
    if old.status != new.status and not new.refuted_by:
        # Assurance follows status. It is news only where it falls although the status does not.
        is_news = direction == "weaker" and _status_direction(old.status, new) != "weaker"
        direction = direction if is_news else "neutral"
    if direction == "neutral":
        return False
    cause = new.refuted_by or (new.config if "configured" in (was, now) else None)
    placed = answer.at(cause.verdict.span, cause.verdict.reason) if cause else answer.at(new.place.key_span())
    placed.note("assurance", _standing, direction)
    return cause is not None and cause is new.config


def _standing(answer: AssessedAnswer) -> str:
    return "contradicted" if answer.refuted_by else answer.assurance


def _status_direction(before: str, after: AssessedAnswer) -> Direction:
    if after.status == "not-applicable":
        return "weaker"
    # Learning that a control is absent is honest, but it is no gain; nor is a claim that is contradicted.
    if (before, after.status) == ("unknown", "absent") or after.refuted_by:
        return "neutral"
    return by_rank(_STATUS_RANK[before], _STATUS_RANK[after.status])


def _scrutiny(answer: AssessedAnswer, environment: AssessedEnvironment) -> int:
    """How far `by` lets a config speak to the answer."""
    if answer.config and answer.config.verdict.outcome != "cannot-tell":
        return 2
    bound = [name for name, each in environment.boundaries.items() if each.boundary.config]
    return int(answer.answer.by in bound if answer.answer.by else bool(bound))
