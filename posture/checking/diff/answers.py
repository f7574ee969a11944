"""Changes to the answers of one environment."""

from typing import get_args

from posture.assess.result import AssessedAnswer, AssessedEnvironment
from posture.checking.diff.change import Direction, Recorder, by_rank, paired
from posture.spec.vocabulary import Assurance

_STATUS_RANK = {"enforced": 5, "not-applicable": 4, "partial": 3, "planned": 2, "absent": 1, "unknown": 0}
_STANDINGS = ("contradicted", *get_args(Assurance))


def compare_answers(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> set[str]:
    """Returns the controls whose change already names the config line that caused it."""
    was_missing, now_missing = ({control.id for control in each.missing} for each in (before, after))
    explained = set()
    for control, old, new in paired(before.answers, after.answers):
        within = recorder.hiding(any(answer.withheld for answer in (old, new) if answer))
        if old and new:
            _compare_claimed(control, old, new, before, after, within)
            if old.status == new.status and _compare_standing(control, old, new, within):
                explained.add(control)
            elif old.status != new.status and new.refuted_by:
                verdict = new.refuted_by.verdict
                within.note(
                    "weaker",
                    control,
                    "assurance",
                    _standing(old),
                    "contradicted",
                    verdict.span,
                    verdict.reason,
                )
        elif new:
            direction = _status_direction("unknown", new) if control in was_missing else "neutral"
            within.note(direction, control, "status", None, new.status, new.place.key_span())
        elif old:
            direction = "weaker" if control in now_missing or old.status == "enforced" else "neutral"
            within.note(direction, control, "status", old.status, None, after.place.key_span("controls"))
    return explained


def _compare_claimed(
    control: str,
    old: AssessedAnswer,
    new: AssessedAnswer,
    before: AssessedEnvironment,
    after: AssessedEnvironment,
    recorder: Recorder,
) -> None:
    if old.answer == new.answer and old.withheld == new.withheld:
        return
    place = new.place
    direction = _status_direction(old.status, new)
    recorder.note(direction, control, "status", old.status, new.status, place.value_span("status"))
    direction = by_rank(_scrutiny(old, before), _scrutiny(new, after))
    recorder.note(direction, control, "by", old.answer.by, new.answer.by, place.value_span("by"))
    flags = (str(answer.withheld).lower() for answer in (old, new))
    recorder.note("neutral", control, "withheld", next(flags), next(flags), place.value_span("withheld"))
    if old.status == new.status and (old.answer.how or "").split() != (new.answer.how or "").split():
        recorder.note("neutral", control, "how", "as it was", "reworded", place.value_span("how"))


def _compare_standing(control: str, old: AssessedAnswer, new: AssessedAnswer, recorder: Recorder) -> bool:
    was, now = _standing(old), _standing(new)
    if was == now:
        return False
    is_about_config = {was, now} & {"configured", "contradicted"}
    cause = new.refuted_by or (new.config if is_about_config else None)
    span, reason = (cause.verdict.span, cause.verdict.reason) if cause else (new.place.key_span(), None)
    recorder.note(
        by_rank(_STANDINGS.index(was), _STANDINGS.index(now)), control, "assurance", was, now, span, reason
    )
    return cause is not None and cause is new.config and not (was == "contradicted" and now != "configured")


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
