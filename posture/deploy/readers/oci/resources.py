"""A container's limits on memory, CPU and processes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from posture.deploy.model.facts import Fact, follows, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Limit, Power, Privilege, Resource
from posture.deploy.model.grants.limits import RLIMITS, process_limits
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.settings import unread
from posture.findings import Span
from posture.syntax.tree import Map

# A limit's section and key, and the cgroup file in `unified` that overrules it.
_PLACES: dict[Resource, tuple[str, str, str]] = {
    "memory": ("memory", "limit", "memory.max"),
    "swap": ("memory", "swap", "memory.swap.max"),
    "cpu": ("cpu", "quota", "cpu.max"),
    "processes": ("pids", "limit", "pids.max"),
}
_LESSER_RLIMITS = {"memory": "AS", "processes": "NPROC"}
_WEIGHTS = re.compile(r"\w+\.(weight|weight\.nice|bfq\.weight|idle|low|min)|memory\.oom\.group")
_REAL_TIME = ("SCHED_FIFO", "SCHED_RR", "SCHED_DEADLINE")
_DEFAULT_PERIOD = 100_000
# The kernel rounds a limit this large to none.
_UNLIMITED = 2**62


def limit_facts(config: Map) -> Iterator[Fact]:
    linux, process = fields.mapping(config, "linux"), fields.mapping(config, "process")
    resources, rlimits = fields.mapping(linux, "resources"), dict[str, tuple[float, Span]]()
    for entry in fields.mappings(process, "rlimits"):
        kind, hard = fields.required_text(entry, "type", "this limit"), fields.number(entry, "hard")
        if (name := kind.removeprefix("RLIMIT_")) in RLIMITS:
            rlimits[name] = (hard if 0 <= hard < _UNLIMITED else inf, entry.key_span("hard"))
        else:
            yield unread(kind, entry, kind.span, f"posture does not know the limit {shown(kind)}")
    yield from process_limits(rlimits, process.key_span("rlimits"))

    memory, swap = _memory_and_swap(resources)
    limits = [memory, _limit(resources, "cpu"), _limit(resources, "processes")]
    yield from (_unless_set_elsewhere(limit, linux, rlimits) for limit in limits)
    yield swap
    reason = "an OCI config has no time limit, so the caller decides"
    yield Limit("deadline", None, is_decisive=False, reason=reason, span=config.span)

    if parent := fields.text(linux, "cgroupsPath"):
        content = digest_of(parent.rpartition("/")[0] or parent.partition(":")[0])
        if any(limit.amount is None for limit in limits):
            yield protection("its parent cgroup may set a limit that the file does not", parent.span, content)
    unified, judged = fields.mapping(resources, "unified"), {file for *_, file in _PLACES.values()}
    for file, value in unified.items():
        if file not in judged and not _WEIGHTS.fullmatch(file):
            yield unknown((), f"it sets the cgroup's {shown(file)}", unified.key_span(file), digest_of(value))
    yield from _favours(resources, process)


def _limit(resources: Map, resource: Resource) -> Limit:
    section, key, file = _PLACES[resource]
    holder, name = fields.mapping(resources, section), f"`{section}.{key}`"
    amount, span = fields.number(holder, key), holder.key_span(key)
    period = fields.number(holder, "period") if resource == "cpu" else 1
    if raw := fields.text(fields.mapping(resources, "unified"), file):
        name, span = f"`{file}`", raw.span
        if not (found := re.fullmatch(r"(?:max|([0-9]{1,19}))(?: ([0-9]{1,19}))?\n?", raw)):
            return Limit(
                resource, None, is_decisive=False, reason=f"{name} is not read as a limit", span=span
            )
        amount, period = int(found[1] or -1), int(found[2] or period)
        if resource == "swap" and amount == 0:
            return Limit(resource, 0, span=span)
    if not 0 < amount < _UNLIMITED:
        return Limit(resource, None, reason=f"{name} sets no limit", span=span)
    scale = (period if period > 0 else _DEFAULT_PERIOD) if resource == "cpu" else 1
    return Limit(resource, amount / scale, reason=f"{name} is {amount:,}", span=span)


def _memory_and_swap(resources: Map) -> tuple[Limit, Limit]:
    memory, swap = _limit(resources, "memory"), _limit(resources, "swap")
    written, unified = fields.mapping(resources, "memory"), fields.mapping(resources, "unified")
    if swap.amount is not None and not fields.text(unified, "memory.swap.max"):
        # `memory.swap` is the total of memory and swap.
        swap = replace(swap, amount=max(0, swap.amount - max(0, fields.number(written, "limit"))))
    is_written = "swap" in written or "memory.swap.max" in unified
    return memory, swap if is_written else replace(swap, span=memory.span)


def _unless_set_elsewhere(limit: Limit, linux: Map, rlimits: dict[str, tuple[float, Span]]) -> Limit:
    if limit.amount is not None or not limit.is_decisive:
        return limit
    cpus = fields.text(fields.mapping(linux, "resources", "cpu"), "cpus")
    if (name := _LESSER_RLIMITS.get(limit.resource, "")) in rlimits:
        reason, span = f"`RLIMIT_{name}` binds one process or user, not the container", rlimits[name][1]
    elif limit.resource == "cpu" and cpus:
        reason, span = "the host decides whether `cpu.cpus` amounts to a cap", cpus.span
    elif parent := fields.text(linux, "cgroupsPath"):
        reason, span = "only a parent cgroup could set this limit", parent.span
    else:
        return limit
    return replace(limit, is_decisive=False, reason=reason, span=span)


def _favours(resources: Map, process: Map) -> Iterator[Fact]:
    memory = fields.mapping(resources, "memory")
    if fields.number(process, "oomScoreAdj") < 0:
        yield Privilege(
            Power.OTHER, "being spared when memory runs out", span=process.key_span("oomScoreAdj")
        )
    if fields.is_true(memory, "disableOOMKiller"):
        yield Privilege(
            Power.OTHER, "staying alive at its memory limit", span=memory.key_span("disableOOMKiller")
        )
    if (policy := fields.text(fields.mapping(process, "scheduler"), "policy")) and policy in _REAL_TIME:
        yield Privilege(Power.OTHER, "a real-time priority", span=policy.span)
        yield follows(Field.CPU, "a CPU quota does not bind a real-time process", policy.span)
