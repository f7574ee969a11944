"""A container's limits on memory, swap, CPU, processes and time."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from posture.deploy.model.facts import Fact, protection, unknown
from posture.deploy.model.grants import Limit, Power, Privilege, Resource
from posture.deploy.model.grants.limits import RLIMITS, process_limits
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, is_unset, shown, unset_reason
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker.values import amount_in, amount_of, chosen
from posture.findings import InputError
from posture.syntax.tree import Map, Node, Text

_DEFAULT_PERIOD = 100_000
_PODMAN_PROCESSES = 2048


class _Capped(NamedTuple):
    resource: Resource
    name: str
    key: str
    deploy_key: str
    least: float
    """Anything less reaches the engine as 0, which means no limit."""


_MEMORY = _Capped("memory", "memory", "mem_limit", "memory", 1)
_CPU = _Capped("cpu", "CPU", "cpus", "cpus", 0.00001)
_PROCESSES = _Capped("processes", "process", "pids_limit", "pids", 1)


def resource_facts(service: Map, around: Surroundings) -> Iterator[Fact]:
    memory = _limit(service, _MEMORY, around)
    yield from (
        memory,
        *_swap(service, memory),
        _limit(service, _CPU, around),
        _limit(service, _PROCESSES, around),
    )
    yield _deadline(service)
    yield from _ulimits(service)
    throttles = fields.mapping(service, "blkio_config")
    for key in (key for key in throttles if "weight" not in key):
        yield protection(f"{shown(key)} is a limit on it", throttles.key_span(key), digest_of(throttles[key]))
    if (spared := fields.get(service, "oom_kill_disable")) is not None and fields.may_be_true(spared):
        yield Privilege(Power.OTHER, "not being killed when memory runs out", span=spared.span)
    if (score := chosen(service, "oom_score_adj")) is not None and (BLANK in score or score.startswith("-")):
        yield Privilege(Power.OTHER, "being killed later than others when memory runs out", span=score.span)


def _limit(service: Map, capped: _Capped, around: Surroundings) -> Limit:
    deployed = fields.mapping(service, "deploy", "resources", "limits")
    written = [fields.text(service, capped.key), fields.text(deployed, capped.deploy_key)]
    amounts = [(value, _amount(value)) for value in written if value is not None]
    _refuse_disagreement(amounts, capped)
    if capped is _CPU and (quota := fields.text(service, "cpu_quota")) is not None:
        period = fields.text(service, "cpu_period")
        cores = _amount(quota) / max(1, (_amount(period) if period else 0) or _DEFAULT_PERIOD)
        if cores or is_unset(quota):
            # The engine applies a quota after `cpus`, so a negative one lifts that cap.
            amounts = [(period if period and is_unset(period) else quota, cores)]
    amounts.sort(key=lambda each: (each[1] < capped.least, is_unset(each[0])))
    if not amounts:
        return _no_limit(service, capped, around, None)
    value, amount = amounts[0]
    if amount >= capped.least and not is_unset(value):
        reason = f"it has a {capped.name} limit ({shown(value)})"
        return Limit(capped.resource, amount, reason=reason, span=value.span)
    if amount >= capped.least or BLANK in value or (is_unset(value) and amount_in(value) is None):
        most = amount if amount >= capped.least else None
        return Limit(capped.resource, most, is_decisive=False, reason=unset_reason(value), span=value.span)
    return _no_limit(service, capped, around, value)


def _amount(value: Text) -> float:
    return (amount_in(value) or 0) if is_unset(value) else amount_of(value)


def _no_limit(service: Map, capped: _Capped, around: Surroundings, value: Text | None) -> Limit:
    def perhaps(amount: float | None, reason: str, node: Node) -> Limit:
        return Limit(capped.resource, amount, is_decisive=False, reason=reason, span=node.span)

    if capped is _CPU:
        for key in ("cpuset", "cpu_count", "cpu_percent"):
            if (partial := chosen(service, key)) is not None:
                return perhaps(
                    _cores(key, partial), f"the host decides whether `{key}` amounts to a cap", partial
                )
    if capped is _PROCESSES and value is None and around.is_podman:
        return perhaps(
            _PODMAN_PROCESSES, "Podman's default limit holds only where it can use cgroups", service
        )
    if (parent := chosen(service, "cgroup_parent")) is not None:
        return perhaps(None, "only its parent cgroup could set this limit", parent)
    if capped is _PROCESSES and (nproc := fields.get(fields.mapping(service, "ulimits"), "nproc")):
        return perhaps(None, "`nproc` counts by user across the host, and never binds root", nproc)
    if value is None:
        return Limit(capped.resource, None, reason=f"no {capped.name} limit is set", span=service.span)
    reason = f"{shown(value)} means no {capped.name} limit"
    return Limit(capped.resource, None, reason=reason, span=value.span, assumed=is_unset(value))


def _cores(key: str, value: Text) -> float | None:
    if key != "cpuset":
        return (amount_in(value) or 0) / (100 if key == "cpu_percent" else 1) or None
    ranges = re.findall("([0-9]{1,5})(?:-([0-9]{1,5}))?", value)
    return sum(abs(int(last or first) - int(first)) + 1 for first, last in ranges) or None


def _refuse_disagreement(amounts: list[tuple[Text, float]], capped: _Capped) -> None:
    certain = [amount for value, amount in amounts if not is_unset(value)]
    if len(certain) == 2 and certain[0] not in (0, certain[1]):
        raise InputError(
            f"`{capped.key}` and `deploy.resources.limits.{capped.deploy_key}` disagree",
            "Compose refuses that; keep one of them",
            amounts[1][0].span,
        )


def _swap(service: Map, memory: Limit) -> Iterator[Fact]:
    """`memswap_limit` counts memory and swap together. By default it is twice the memory."""
    written = chosen(service, "memswap_limit")
    total = 0 if written is None else _amount(written)
    if written is None or memory.amount is None or (total == 0 and not is_unset(written)):
        yield Limit("swap", memory.amount, span=memory.span)
        return
    amount = max(0, total - memory.amount) if total > 0 else None
    reason = unset_reason(written) if is_unset(written) else ""
    yield Limit("swap", amount, is_decisive=not is_unset(written), reason=reason, span=written.span)


def _deadline(service: Map) -> Limit:
    timeout = chosen(service, "timeout")
    if timeout is None or (seconds := _amount(timeout)) <= 0:
        reason = "the engine sets no time limit, so whatever starts the run decides"
        return Limit("deadline", None, is_decisive=False, reason=reason, span=service.span)
    reason = f"it has a time limit ({shown(timeout)} seconds)"
    return Limit("deadline", seconds, reason=reason, span=timeout.span, assumed=is_unset(timeout))


def _ulimits(service: Map) -> Iterator[Fact]:
    limits = {}
    for name, value in fields.mapping(service, "ulimits").items():
        if name.upper() in RLIMITS:
            limits[name.upper()] = _hard_limit(value), value.span
        else:
            yield unknown((), f"posture does not know the ulimit {shown(name)}", value.span, digest_of(value))
    yield from process_limits(limits, service.key_span("ulimits"))


def _hard_limit(written: Node) -> float:
    value = fields.text(written, "hard") if isinstance(written, Map) else fields.as_text(written, "a ulimit")
    amount = amount_in(value) if value else None
    return math.inf if amount is None or amount < 0 else amount
