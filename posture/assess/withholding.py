"""Decides whether a config's reason for a public answer would spell out a withheld one."""

from posture.assess.result import AssessedEnvironment
from posture.deploy import controls as c
from posture.deploy.verdict import Verdict

# The reason for one control of a group often names the setting behind another.
_RELATED = (
    (c.NON_ROOT, c.ESCALATION, *c.LOST_WHEN_PRIVILEGED),
    (c.HOST_PATHS, c.CONTROL_SOCKET, c.READ_ONLY),
    c.NETWORK,
    c.CREDENTIALS,
)


def gives_away(environment: AssessedEnvironment, control: str, verdict: Verdict) -> bool:
    """Whether this verdict's reason or line could tell a reader what a withheld answer hides."""
    withheld = {name for name, answer in environment.answers.items() if answer.withheld}
    if not withheld:
        return False
    if not withheld.isdisjoint(verdict.reveals):
        return True
    if not withheld.isdisjoint(next((group for group in _RELATED if control in group), (control,))):
        return True
    for report in (each.config for each in environment.boundaries.values() if each.config):
        hidden = [each for name, each in report.verdicts.items() if name in withheld]
        places = {str(each.span) for each in hidden}
        places |= {str(each.span) for each in report.grants if not withheld.isdisjoint(each.controls)}
        # Every setting that is missing points at the start of the target, which says nothing about it.
        if str(verdict.span) in places - {str(report.span)}:
            return True
        if any(each.reason in verdict.reason for each in hidden):
            return True
    return False
