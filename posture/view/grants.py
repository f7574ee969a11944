"""What a page may say of the grants in a config, in its table and in the reasons that name them."""

from collections.abc import Iterator

from posture.assess.result import AssessedEnvironment
from posture.deploy import controls as c
from posture.deploy.config import ConfigReport
from posture.deploy.model.grants import (
    Capability,
    Device,
    Grant,
    GrantKind,
    Syscalls,
    in_effect,
    privileged_mode,
)
from posture.deploy.verdict import Verdict

# The controls that say whether the files show all the grants of a kind.
_SETTLED_BY: dict[GrantKind, tuple[str, ...]] = {
    "user": (c.NON_ROOT,),
    "privilege": (c.HOST_SHARING, c.ESCALATION, c.CONTROL_SOCKET),
    "capability": (c.CAPABILITIES,),
    "syscall": (c.HOST_INTERFACE,),
    "mount": (c.HOST_PATHS,),
    "secret": (c.AMBIENT_SECRETS,),
    "egress": (c.EGRESS, c.INTERNAL_REACH),
    "ingress": (c.INGRESS,),
    "limit": c.RESOURCES,
}
_MAY_BE_NONE: tuple[GrantKind, ...] = ("capability", "egress", "ingress")
# The reason for contradicting one of these names a secret, a port or a destination. These words do not.
_WITHOUT_NAMES = {
    c.INTERNAL_REACH: "it may reach private addresses",
    c.METADATA: "it may reach the metadata service's address",
    c.DNS: "it can ask any name server",
    c.INGRESS: "it takes connections from anywhere",
    c.AMBIENT_SECRETS: "it is given a credential",
    c.SCOPED_CREDENTIALS: "it is given a credential with a wide scope",
}


def public_reason(control: str, verdict: Verdict, *, publish: bool) -> str:
    may_name = publish or verdict.outcome != "contradicted"
    return verdict.reason if may_name else _WITHOUT_NAMES.get(control, verdict.reason)


def listed_grants(report: ConfigReport, environment: AssessedEnvironment) -> Iterator[Grant]:
    grants = [each for each in in_effect(report.grants) if not each.is_routine]
    if (mode := privileged_mode(grants)) and any(map(environment.withholds, mode.controls)):
        # These would give away that it is privileged.
        grants = [each for each in grants if not isinstance(each, Capability | Device | Syscalls)]
    return (each for each in grants if not any(map(environment.withholds, each.controls)))


def unsettled_kinds(report: ConfigReport) -> tuple[GrantKind, ...]:
    """Returns those of which the code may have more than the files show. No withheld answer hides this."""
    doubted = {*report.request.overridden, *(control for each in report.doubts for control in each.about)}
    return tuple(kind for kind, controls in _SETTLED_BY.items() if not doubted.isdisjoint(controls))


def ruled_out_kinds(report: ConfigReport, environment: AssessedEnvironment) -> tuple[GrantKind, ...]:
    """Those of which the files confirm that the code has none."""
    confirmed = {control for control, verdict in report.verdicts.items() if verdict.outcome == "holds"}
    given = {each.kind for each in report.grants}
    return tuple(
        kind
        for kind in _MAY_BE_NONE
        if kind not in given
        and confirmed.issuperset(_SETTLED_BY[kind])
        and not any(map(environment.withholds, c.LOST_WHEN_PRIVILEGED if kind == "capability" else c.NETWORK))
    )
