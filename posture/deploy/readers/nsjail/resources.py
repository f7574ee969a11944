"""How much a jail may use, and for how long."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from posture.deploy.model.facts import Fact, follows
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import (
    Limit,
    Resource,
)
from posture.deploy.model.grants.limits import process_limits
from posture.deploy.parsing.placeholders import (
    is_unset,
    unset_reason,
)
from posture.deploy.readers.nsjail.message import Message
from posture.deploy.readers.nsjail.table import RLIMIT_FIELDS
from posture.findings import Span

_RLIMIT_TYPES = ("VALUE", "SOFT", "HARD", "INF")
# The kernel rounds a limit this large to none.
_UNLIMITED = 2**62


def _rlimits(jail: Message) -> dict[str, tuple[float, Span]]:
    limits: dict[str, tuple[float, Span]] = {}
    for name, (default, unit, default_type) in RLIMIT_FIELDS.items():
        field = f"rlimit_{name}"
        sort = jail.choice(f"{field}_type", _RLIMIT_TYPES, default_type)
        if sort == "INF":
            limits[name.upper()] = (inf, jail.span(f"{field}_type"))
        elif sort == "VALUE" and not is_unset(jail.text(field)):
            amount = jail.number(field, default) * unit
            limits[name.upper()] = (amount if amount < _UNLIMITED else inf, jail.span(field))
    return {} if jail.flag("disable_rl") else limits


def _limit(
    jail: Message, resource: Resource, field: str, words: str, default: int = 0, unit: float = 1
) -> Limit:
    """A field in which 0 means no limit. `words` has `{}` where the number goes."""
    span, value = jail.span(field), jail.text(field)
    if value is not None and is_unset(value):
        return Limit(resource, None, is_decisive=False, reason=unset_reason(value), span=span)
    if 0 < (number := jail.number(field, default)) < _UNLIMITED:
        return Limit(resource, number / unit, reason=words.format(f"{number:,}"), span=span)
    return Limit(resource, None, reason=f"`{field}` sets no limit", span=span)


def limit_facts(jail: Message, is_exempt: bool) -> Iterator[Fact]:
    rlimits = _rlimits(jail)
    yield from process_limits(rlimits, jail.span("disable_rl"))
    yield from _memory(jail, *rlimits.get("AS", (inf, jail.written.span)))

    cpu = _limit(jail, "cpu", "cgroup_cpu_ms_per_sec", "its cgroup allows {} ms of CPU a second", unit=1000)
    if cpu.amount is None and (count := jail.number("max_cpus")):
        reason = "`max_cpus` sets an affinity, which a process can undo"
        cpu = Limit("cpu", count, is_decisive=False, reason=reason, span=jail.span("max_cpus"))
    yield cpu

    processes = _limit(jail, "processes", "cgroup_pids_max", "its cgroup allows {} processes")
    most, span = rlimits.get("NPROC", (inf, processes.span))
    if processes.amount is not None or not processes.is_decisive:
        yield processes
    elif most == inf:
        reason = "`cgroup_pids_max` sets no limit, and `rlimit_nproc` counts only with the type `VALUE`"
        yield replace(processes, reason=reason)
    elif is_exempt:
        reason = "`rlimit_nproc` binds neither root on the host nor its capabilities"
        yield Limit("processes", None, is_decisive=False, reason=reason, span=span)
    else:
        yield Limit("processes", most, reason=f"its user may have {most:,} processes", span=span)


def _memory(jail: Message, address_space: float, address_span: Span) -> Iterator[Fact]:
    memory = _limit(jail, "memory", "cgroup_mem_max", "its cgroup allows {} bytes")
    total = _limit(jail, "swap", "cgroup_mem_memsw_max", "")
    swap, swap_span = jail.number("cgroup_mem_swap_max", -1, is_signed=True), jail.span("cgroup_mem_swap_max")
    if total.amount is not None and total.amount >= (memory.amount or 0):
        swap, swap_span = max(swap, int(total.amount - (memory.amount or 0))), total.span
    has_swap_limit = 0 <= swap < _UNLIMITED
    if has_swap_limit:
        yield Limit("swap", swap, span=swap_span)
    else:
        yield Limit("swap", None, reason="`cgroup_mem_swap_max` sets no limit", span=memory.span)

    if memory.amount is None and memory.is_decisive and total.amount is not None:
        reason = "without `cgroup_mem_max`, the host's cgroup version decides what this limits"
        memory = replace(memory, is_decisive=False, reason=reason, span=total.span)
    elif memory.amount is None and memory.is_decisive and address_space < inf:
        size = f"{address_space / 2**20:,.0f} MiB"
        reason = f"it has no cgroup limit; `rlimit_as` ({size}) binds each process, not the jail"
        memory = replace(memory, is_decisive=False, reason=reason, span=address_span)
    yield memory


def deadline_facts(jail: Message, mode: str) -> Iterator[Fact]:
    if mode == "EXECVE":
        reason = "in this mode no supervisor stays to enforce a time limit"
        yield Limit("deadline", None, reason=reason, span=jail.span("mode"))
        return
    yield _limit(jail, "deadline", "time_limit", "nsjail ends it after {} seconds", default=600)
    if not jail.flag("clone_newpid", True):
        reason = "with no PID namespace, its children can outlive the time limit"
        yield follows(Field.DEADLINE, reason, jail.span("clone_newpid"))
