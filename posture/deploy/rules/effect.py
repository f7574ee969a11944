"""What a rule says: one outcome for some controls, and the fact that it rests on."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from posture.deploy.model.facts import Fact
from posture.deploy.model.grants import Grant
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.verdict import Outcome
from posture.records import record

ASSUMED = ", unless the deployer's environment sets another value"


@record
class Effect:
    outcome: Outcome
    controls: Sequence[str]
    fact: Fact
    reason: str


Rule: TypeAlias = Callable[[Sandbox], Iterator[Effect]]


def effect(outcome: Outcome, controls: str | Sequence[str], fact: Fact, reason: str = "") -> Effect:
    """The reason is the fact's own, unless the rule has a better one."""
    reason = reason or fact.reason or (f"it is given {fact.value}" if isinstance(fact, Grant) else "")
    return Effect(outcome, [controls] if isinstance(controls, str) else controls, fact, reason)
