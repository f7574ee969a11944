"""How much the code may use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple, Self, TypeAlias

from posture.deploy.model.fields import LIMITS, Field
from posture.deploy.model.grants.base import Grant
from posture.findings import Span
from posture.text import joined

Resource: TypeAlias = Literal["memory", "swap", "cpu", "processes", "storage", "deadline"]


@dataclass(frozen=True)
class Limit(Grant):
    """Yield one for memory, CPU, processes and the deadline even where there is no limit."""

    kind = "limit"
    resource: Resource
    amount: float | None
    """In bytes, cores, processes or seconds. None if the files set no limit."""
    part: str = ""
    """What it binds, if not the whole sandbox: a container of a pod, or a tmpfs."""
    is_decisive: bool = field(default=True, compare=False)
    """False if something else may set a limit, or this one may not bind. It then settles no control."""
    is_beyond_the_host: bool = field(default=False, compare=False)
    """It binds the whole machine from outside, so not even the host's root can lift it."""

    @property
    def words(self) -> str:
        name: str = "CPU" if self.resource == "cpu" else self.resource
        if self.part:
            name += f" of {self.part}"
        return f"{name}: {'no limit' if self.amount is None else _amount(self.resource, self.amount)}"

    @property
    def slot(self) -> str:
        return f"{self.resource} {self.part}"

    @property
    def about(self) -> tuple[Field, ...]:
        return (Field(self.resource),)

    def covers(self, other: Self) -> bool:
        is_as_high = self.amount is None or (other.amount is not None and other.amount <= self.amount)
        return self.resource == other.resource and is_as_high

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        same_part = [other for other in others if other.slot == self.slot]
        return super().is_covered_by(same_part or others)


def _amount(resource: Resource, amount: float) -> str:
    unit = {"cpu": "core", "deadline": "second", "processes": ""}.get(resource)
    if unit is None:
        power = min(5, max(0, int(amount).bit_length() - 1) // 10)
        return f"{amount / 1024**power:,.6g} {('bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB')[power]}"
    return f"{amount:,.12g} {unit}{'s' if unit and amount != 1 else ''}".strip()


class Space(Limit):
    """A place to write. A new one is a gain however small it is, unless the root file system had the room."""

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        same = [other for other in others if other.part == self.part]
        return any(other.covers(self) for other in same or [other for other in others if not other.part])


@dataclass(frozen=True, kw_only=True)
class UnitLimit(Limit):
    """systemd can state a limit as a percentage of the host, which compares only with another such."""

    is_share: bool = False

    @property
    def is_routine(self) -> bool:
        return self.amount is None and bool(self.part)

    @property
    def words(self) -> str:
        return f"{self.resource}: {self.amount:g}% of the host's" if self.is_share else super().words

    def covers(self, other: Self) -> bool:
        return super().covers(other) and (self.amount is None or self.is_share == other.is_share)


class _Rlimit(NamedTuple):
    what: str
    unit: str = ""
    inherited: float = inf
    """The hard limit that a stock host hands down."""


RLIMITS = {
    "AS": _Rlimit("address space", "bytes"),
    "CORE": _Rlimit("core dump size", "bytes"),
    "CPU": _Rlimit("CPU time", "seconds"),
    "DATA": _Rlimit("data size", "bytes"),
    "FSIZE": _Rlimit("file size", "bytes"),
    "LOCKS": _Rlimit("file locks"),
    "MEMLOCK": _Rlimit("locked memory", "bytes", 8 << 20),
    "MSGQUEUE": _Rlimit("message queues", "bytes", 819_200),
    "NICE": _Rlimit("highest priority", "", 0),
    "NOFILE": _Rlimit("open files", "", 524_288),
    "NPROC": _Rlimit("processes of its user"),
    "RSS": _Rlimit("resident memory", "bytes"),
    "RTPRIO": _Rlimit("real-time priority", "", 0),
    "RTTIME": _Rlimit("real-time CPU time", "microseconds"),
    "SIGPENDING": _Rlimit("queued signals"),
    "STACK": _Rlimit("stack size", "bytes"),
}
"""By the name that follows `RLIMIT_`."""


@dataclass(frozen=True)
class ProcessLimit(Grant):
    """One rlimit that is set, or else all that are left to the host. It settles no control."""

    kind = "limit"
    bears_on = (*LIMITS, Field.STORAGE)
    names: tuple[str, ...]
    amount: float | None
    """None for the host's defaults."""

    @property
    def is_routine(self) -> bool:
        return self.amount is None

    @property
    def words(self) -> str:
        if self.amount is None:
            return "the host's default for each limit on one process that is not listed"
        what, unit, _ = RLIMITS[self.names[0]]
        amount = "no limit" if self.amount == inf else f"{self.amount:,.0f} {unit}".strip()
        if unit == "bytes" and self.amount and self.amount % 2**20 == 0:
            amount = f"{self.amount / 2**20:,.0f} MiB"
        return f"{what}, for each process: {amount}"

    @property
    def slot(self) -> str | None:
        return None if self.amount is None else self.names[0]

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        earlier = {name: other._amount_of(name) for other in others for name in other.names}
        return all(self._amount_of(name) <= earlier.get(name, RLIMITS[name].inherited) for name in self.names)

    def _amount_of(self, name: str) -> float:
        return RLIMITS[name].inherited if self.amount is None else self.amount


@dataclass(frozen=True)
class Rates(Grant):
    """How fast the guest may use each of its devices."""

    kind = "limit"
    bears_on = (*LIMITS, Field.STORAGE)
    rates: tuple[tuple[str, float], ...]

    @property
    def is_routine(self) -> bool:
        return all(rate == inf for _, rate in self.rates)

    @property
    def words(self) -> str:
        limited = [f"{rate:,.0f} {name}" for name, rate in self.rates if 0 < rate < inf]
        return f"rates of its devices: {joined(limited) or 'no limit'}"

    @property
    def slot(self) -> str:
        return "rates"

    def covers(self, other: Self) -> bool:
        earlier = dict(self.rates)
        return all(rate <= earlier.get(name, inf) for name, rate in other.rates)


def process_limits(limits: Mapping[str, tuple[float, Span]], span: Span) -> Iterator[ProcessLimit]:
    """`limits` has each hard limit that is set, and its place, by its key in `RLIMITS`."""
    for name, (amount, place) in limits.items():
        yield ProcessLimit((name,), amount, span=place)
    yield ProcessLimit(tuple(name for name in RLIMITS if name not in limits), None, span=span)
