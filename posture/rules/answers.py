"""Controls that are unanswered, or answered with a gap."""

from collections.abc import Iterator

from posture.findings import Finding
from posture.rules.scope import EnvironmentScope


def missing_control(scope: EnvironmentScope) -> Iterator[Finding]:
    environment = scope.environment
    for control in environment.missing:
        yield scope.finding(
            "missing-control",
            f"{environment.id} does not answer {control.id}",
            f"add `{control.id}: {{status: enforced, how: ...}}`, or `unknown` if nobody knows",
            environment.place.key_span("controls"),
            subject="answer",
            control=control,
            label=control.question,
        )


def control_gap(scope: EnvironmentScope) -> Iterator[Finding]:
    for answer in scope.environment.answers.values():
        if not answer.is_gap:
            continue
        control = answer.control.id
        message = f"{control} is {answer.status} in {scope.environment.id}"
        if answer.in_class:
            fix = "find out" if answer.status == "unknown" else "close the gap"
            message, fix, is_note = scope.acceptable(message, fix, control, answer.acceptance)
        else:
            fix, is_note = "nothing is required, since the checklist does not ask this here", True
        yield scope.answer_finding("control-gap", message, fix, answer, is_note=is_note)
