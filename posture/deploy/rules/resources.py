"""Rules on the limits on memory, CPU, processes and time."""

from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model.fields import Field
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.rules.effect import Effect, effect


def hard_limits(sandbox: Sandbox) -> Iterator[Effect]:
    for limit in (each for each in sandbox.limits if each.resource not in ("swap", "storage")):
        if not limit.is_decisive:
            yield effect("cannot-tell", limit.controls, limit)
        else:
            yield effect("contradicted" if limit.amount is None else "holds", limit.controls, limit)


def swap_counts_as_memory(sandbox: Sandbox) -> Iterator[Effect]:
    memory = next((each for each in sandbox.limits_on("memory") if each.amount and each.is_decisive), None)
    swap = sandbox.limits_on("swap")
    if memory is None:
        return
    if not swap and not sandbox.statements_on(Field.SWAP):
        yield effect("cannot-tell", c.MEMORY, memory, "the files do not show whether it can swap")
    for limit in (each for each in swap if each.amount is None or not each.is_decisive):
        reason = "its memory limit does not count swap, so it has a ceiling only if the host has no swap"
        yield effect("cannot-tell", c.MEMORY, limit, f"{limit.reason}; {reason}" if limit.reason else reason)


RULES = (hard_limits, swap_counts_as_memory)
