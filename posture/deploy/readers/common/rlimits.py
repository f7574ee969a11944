"""Limits that bind each process, not the whole sandbox. They settle no control, but `diff` compares them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, Self

from posture.deploy import controls as c
from posture.deploy.model.grants import Grant
from posture.findings import Span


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
    """One rlimit that is set, or else all of those that are left to the host."""

    kind = "limit"
    bears_on = (*c.RESOURCES, "resources.storage")
    names: tuple[str, ...]
    amount: float | None
    """None for the host's defaults."""

    @property
    def is_routine(self) -> bool:
        return self.amount is None

    @property
    def value(self) -> str:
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


def process_limits(limits: Mapping[str, tuple[float, Span]], span: Span) -> Iterator[ProcessLimit]:
    """`limits` has each hard limit that is set, and its place, by its key in `RLIMITS`."""
    for name, (amount, place) in limits.items():
        yield ProcessLimit((name,), amount, span=place)
    yield ProcessLimit(tuple(name for name in RLIMITS if name not in limits), None, span=span)
