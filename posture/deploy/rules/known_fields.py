"""Which controls a known field confirms, and which an unknown one leaves open."""

from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model.fields import Field
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.rules.effect import Effect, effect

# The first field gives the reason. Any grant that spoils a control gives a weaker effect, which wins.
_NEEDS = {
    c.SEPARATE_ORIGIN: (Field.ORIGIN,),
    c.HOST_SHARING: (Field.NAMESPACES, Field.DEVICES),
    c.CAPABILITIES: (Field.CAPABILITIES,),
    c.ESCALATION: (Field.ESCALATION,),
    c.MANDATORY_ACCESS: (Field.ACCESS_POLICY,),
    c.HOST_PATHS: (Field.MOUNTS,),
    c.CONTROL_SOCKET: (Field.CONTROL_SOCKETS, Field.MOUNTS),
    c.READ_ONLY: (Field.ROOT, Field.MOUNTS),
    c.EGRESS: (Field.EGRESS,),
    **dict.fromkeys((c.INTERNAL_REACH, c.METADATA, c.DNS), (Field.EGRESS, Field.MOUNTS)),
    c.INGRESS: (Field.INGRESS, Field.MOUNTS),
    c.DEADLINE: (Field.DEADLINE,),
    c.PINNED: (Field.IMAGES,),
}


def known_fields_confirm(sandbox: Sandbox) -> Iterator[Effect]:
    for control, fields in _NEEDS.items():
        if all(map(sandbox.statements_on, fields)):
            for statement in sandbox.statements_on(fields[0]):
                yield effect("holds", control, statement)


def doubts_block_confirmation(sandbox: Sandbox) -> Iterator[Effect]:
    # With no network, an engine is within reach only through a mount, and other rules judge those.
    moot = Field.REMOTE_ENGINES if sandbox.is_offline else None
    for doubt in sandbox.doubts:
        yield effect("cannot-tell", c.decided_by(each for each in doubt.about if each != moot), doubt)


RULES = (known_fields_confirm, doubts_block_confirmation)
