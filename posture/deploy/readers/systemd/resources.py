"""A service's limits and deadline."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Resource, UnitLimit
from posture.deploy.model.grants.limits import RLIMITS, process_limits
from posture.deploy.parsing.placeholders import is_unset, shown, unset_reason
from posture.deploy.readers.systemd.unit import Unit, is_boolean, is_false
from posture.findings import Span
from posture.syntax.tree import Text

_NUMBER = r"[0-9]{1,20}+(?>(?:\.[0-9]{1,20}+)?)"
_SIZE_UNITS = {unit: 1 << 10 * power for power, unit in enumerate("BKMGTPE")}
_SECONDS_IN = {
    unit: seconds
    for units, seconds in (
        ("usec us µs μs", 1e-6),
        ("msec ms", 1e-3),
        ("seconds second sec s", 1),
        ("minutes minute min m", 60),
        ("hours hour hr h", 3600),
        ("days day d", 86_400),
        ("weeks week w", 604_800),
        ("months month M", 2_629_800),
        ("years year y", 31_557_600),
    )
    for unit in units.split()
}
_TIME_PART = re.compile(rf"({_NUMBER}) *+(?>({'|'.join(sorted(_SECONDS_IN, key=len, reverse=True))})?) *+")
_SIZE_PART = re.compile(rf"({_NUMBER}) *+([BKMGTPE]?+) *+")
_PERCENT = re.compile(r"[0-9]{1,7}(?:\.[0-9]{1,2})?%")
_TYPES = ("simple", "exec", "forking", "oneshot", "dbus", "notify", "notify-reload", "idle")
_LARGEST = 2**63
# A wait that is longer than this, and than the time limit itself, leaves that limit little meaning.
_LONG_WAIT = 3600


class Amount(NamedTuple):
    number: float
    is_share: bool = False
    """It is a percentage of what the host has."""


def size_in(text: str) -> Amount | None:
    """These parsers give None for a value that systemd ignores."""
    if text in ("", "infinity"):
        return Amount(inf)
    if _PERCENT.fullmatch(text):
        return Amount(float(text[:-1]), True) if float(text[:-1]) <= 100 else None
    parts = [(number, _SIZE_UNITS[unit or "B"]) for number, unit in _parts(_SIZE_PART, text)]
    units = [unit for _, unit in parts]
    total = sum(int(float(number) * unit) for number, unit in parts)
    return (
        Amount(total) if parts and units == sorted(set(units), reverse=True) and total < 2**64 - 1 else None
    )


def seconds_in(text: str) -> float | None:
    parts = _parts(_TIME_PART, text)
    total = sum(float(number) * _SECONDS_IN.get(unit, 1) for number, unit in parts)
    return inf if text == "infinity" else total if parts and total < 2**64 / 1e6 else None


def _parts(pattern: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    return pattern.findall(text) if len(text) < 200 and not pattern.sub("", text) else []


def _nonzero_size(text: str) -> Amount | None:
    amount = size_in(text)
    return amount if amount and amount.number else None


def _count(text: str) -> Amount | None:
    is_count = re.fullmatch(r"[1-9][0-9]*|infinity|.*%|", text)
    return _nonzero_size(text) if is_count else None


def _cores(text: str) -> Amount | None:
    if not text:
        return Amount(inf)
    return Amount(float(text[:-1]) / 100) if _PERCENT.fullmatch(text) and float(text[:-1]) else None


def resource_facts(unit: Unit) -> Iterator[Fact]:
    yield from _memory(unit)
    cpu = _limit(unit, "cpu", "CPUQuota", _cores)
    if cpu.amount is not None and unit.last("CPUSchedulingPolicy") in ("fifo", "rr"):
        cpu = replace(cpu, is_decisive=False, reason="`CPUQuota` does not bind a real-time process")
    yield _unless_set_elsewhere(unit, cpu, "CPUQuota", "AllowedCPUs")
    tasks = _unless_set_elsewhere(
        unit, _limit(unit, "processes", "TasksMax", _count), "TasksMax", "LimitNPROC"
    )
    if not unit.last("TasksMax", _count):
        reason = "`TasksMax` is not set, so the service manager's default decides"
        tasks = replace(tasks, is_decisive=False, reason=reason)
    yield tasks
    yield from _deadline(unit)
    yield from process_limits(dict(_rlimits(unit)), unit.span)


def _limit(unit: Unit, resource: Resource, key: str, parse: Callable[[str], Amount | None]) -> UnitLimit:
    if (line := unit.last(key, parse)) is not None and is_unset(line):
        return UnitLimit(resource, None, is_decisive=False, reason=unset_reason(line), span=line.span)
    amount = None if line is None else parse(line)
    if line is None or amount is None or amount.number >= _LARGEST:
        reason = (
            f"this `{key}` is not valid, or means no limit" if unit.values(key) else f"`{key}` is not set"
        )
        return UnitLimit(resource, None, reason=reason, span=unit.span_of(key))
    if amount == Amount(100, True):
        return UnitLimit(
            resource, None, is_decisive=False, reason="its limit is all that the host has", span=line.span
        )
    name = {"cpu": "CPU", "processes": "process"}.get(resource, resource)
    reason = f"it has a {name} limit ({shown(line)})"
    return UnitLimit(resource, amount.number, is_share=amount.is_share, reason=reason, span=line.span)


def _unless_set_elsewhere(unit: Unit, limit: UnitLimit, key: str, *lesser: str) -> UnitLimit:
    if limit.amount is not None or not limit.is_decisive:
        return limit
    if parent := unit.last("Slice"):
        return replace(
            limit, is_decisive=False, reason="only its slice could set this limit", span=parent.span
        )
    for other in lesser:
        if (value := unit.last(other)) and value != "infinity":
            reason = f"`{key}` sets no limit, and `{other}` may not amount to one"
            return replace(limit, is_decisive=False, reason=reason, span=value.span)
    return limit


def _memory(unit: Unit) -> Iterator[Fact]:
    memory, swap = (
        _limit(unit, "memory", "MemoryMax", _nonzero_size),
        _limit(unit, "swap", "MemorySwapMax", size_in),
    )
    # Any of the newer directives makes systemd ignore the older `MemoryLimit`.
    newer = ("MemoryMax", "MemorySwapMax", "MemoryHigh", "MemoryLow", "MemoryMin")
    if unit.values("MemoryLimit") and not any(map(unit.values, newer)):
        memory = _limit(unit, "memory", "MemoryLimit", _nonzero_size)
    high = _limit(unit, "memory", "MemoryHigh", _nonzero_size)
    if memory.amount is None:
        yield _unless_set_elsewhere(unit, memory, "MemoryMax", "MemoryLimit", "LimitAS", "LimitDATA")
        yield replace(high, part="the service before it is slowed", is_decisive=False)
    else:
        yield memory
    yield swap if unit.values("MemorySwapMax") else replace(swap, span=memory.span)


def _rlimits(unit: Unit) -> Iterator[tuple[str, tuple[float, Span]]]:
    for name in RLIMITS:
        if line := unit.last(f"Limit{name}"):
            hard = line.rpartition(":")[2]
            if name == "NICE" and re.fullmatch("[-+][0-9]{1,2}", hard):
                amount: float | None = 20 - int(hard)
            elif name == "CPU" or (name == "RTTIME" and not hard.isdigit()):
                amount = (seconds := seconds_in(hard)) and seconds * (1 if name == "CPU" else 1e6)
            else:
                amount = size.number if (size := size_in(hard)) and not size.is_share else None
            yield name, (inf if amount is None else amount, line.span)


def _last_time(unit: Unit, *keys: str) -> Text | None:
    values = (value for key, value in reversed(unit.in_order) if key in keys)
    return next((value for value in values if is_unset(value) or seconds_in(value) is not None), None)


def _deadline(unit: Unit) -> Iterator[Fact]:
    kind = unit.last("Type", _TYPES.__contains__)
    # A oneshot service never counts as running, so only its start can time out.
    keys = ("TimeoutStartSec", "TimeoutSec") if kind == "oneshot" else ("RuntimeMaxSec",)
    line, extra = (
        _last_time(unit, *keys),
        None if kind == "oneshot" else _last_time(unit, "RuntimeRandomizedExtraSec"),
    )
    if unset := next((each for each in (kind, line, extra) if each and is_unset(each)), None):
        yield UnitLimit("deadline", None, is_decisive=False, reason=unset_reason(unset), span=unset.span)
        return
    seconds = (seconds_in(line or "") or inf) + (seconds_in(extra or "") or 0)
    if line is None or seconds == inf:
        yield UnitLimit(
            "deadline", None, reason=f"`{keys[0]}` sets no time limit", span=line.span if line else unit.span
        )
        return
    reason = f"systemd stops it after its time limit ({shown(line)})"
    yield UnitLimit("deadline", seconds, reason=reason, span=line.span)
    for cause, effect in _ways_to_overstay(unit, kind, seconds):
        yield unknown(Field.DEADLINE, f"this setting lets {effect}", cause.span)


def _ways_to_overstay(unit: Unit, kind: Text | None, seconds: float) -> Iterator[tuple[Text, str]]:
    def long_wait(*keys: str) -> Text | None:
        line = _last_time(unit, *keys)
        return line if (seconds_in(line or "") or inf) > max(seconds, _LONG_WAIT) else None

    mode = unit.last("KillMode", ("", "control-group", "mixed", "process", "none").__contains__)
    if mode and mode not in ("control-group", "mixed"):
        yield mode, "its processes outlive the time limit"
    if (kill := unit.last("SendSIGKILL", is_boolean)) and (is_false(kill) or is_unset(kill)):
        yield kill, "it ignore the request to stop"
    if (signal := unit.last("FinalKillSignal", bool)) and signal not in ("SIGKILL", "KILL", "9"):
        yield signal, "it ignore the last signal"
    if wait := long_wait("TimeoutStopSec", "TimeoutSec") or long_wait("TimeoutAbortSec"):
        yield wait, "it go on long after the request to stop"
    # The time limit counts from the end of the start.
    has_steps = any(map(unit.lines, ("ExecCondition", "ExecStartPre", "ExecStartPost")))
    can_stall = kind != "oneshot" and (has_steps or kind not in (None, "simple", "exec", "idle"))
    if can_stall and (wait := long_wait("TimeoutStartSec", "TimeoutSec")):
        yield wait, "it stay in its start, before the time limit begins"
    if kind == "oneshot" and (remains := unit.may_be_enabled("RemainAfterExit")):
        yield remains, "its children outlive the time limit"
    access = unit.last("NotifyAccess", ("none", "main", "exec", "all").__contains__)
    if kind and kind.startswith("notify"):
        yield kind, "it extend its own time limit"
    elif line := (access if access != "none" else None) or _implying_notify_access(unit):
        yield line, "it extend its own time limit"


def _implying_notify_access(unit: Unit) -> Text | None:
    """Either of these turns `NotifyAccess=main` on, even where it is set to `none`."""
    lines = (unit.last(key) for key in ("WatchdogSec", "FileDescriptorStoreMax"))
    return next((line for line in lines if line and line != "0"), None)
