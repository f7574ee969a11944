"""The machine that runs a job: what its label shows, its network and its deadline."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.addresses import EVERY_ADDRESS, INTERNAL
from posture.deploy.model.facts import Doubt, Fact, follows
from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, Field
from posture.deploy.model.grants import Capability, Egress, Limit, Power, Privilege, Resource, Runtime
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    as_written,
    display,
    is_unset,
    shown,
    unset_reason,
)
from posture.deploy.readers.github_actions.firewall import ON_THE_INTERNET
from posture.deploy.readers.github_actions.jobs import Job, action_of, inputs_of
from posture.deploy.readers.github_actions.table import HARDEN_RUNNER
from posture.syntax.tree import Map, Node, Seq, Text, values_in
from posture.text import joined

OF_THE_RUNNER = (
    Field.USER, Field.CAPABILITIES, Field.ESCALATION, Field.NAMESPACES, Field.CALLS, Field.ROOT, Field.MOUNTS,
    *NETWORK, *CGROUP_LIMITS,
)  # fmt: skip

_HOSTED = re.compile(
    r"(ubuntu|windows|macos)-(latest|slim|[0-9][0-9.]*)(-arm|-intel|-x?large)?", re.IGNORECASE
)
_DEFAULT_MINUTES = 360
_RESOURCES: tuple[Resource, ...] = ("memory", "cpu", "processes")
_UNDESCRIBED = "the runner's machine decides, and a workflow does not describe it"


class Runner:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._span = job.body.key_span("runs-on")
        self._choices = _choices(job)
        self._hosted = [label for label in map(_hosted_label, self._choices) if label]
        self.is_hosted = len(self._hosted) == len(self._choices)
        """Whether every run is on one of GitHub's standard runners."""
        self.is_computed = any(is_unset(label) for choice in self._choices for label in values_in(choice))

    def facts(self, *, has_a_firewall: bool) -> Iterator[Fact]:
        """Those that are true with or without a job container."""
        for choice in self._choices:
            if choice is not None and not _hosted_label(choice):
                labels = sorted({display(as_written(label)).lower() for label in values_in(choice)})
                yield Privilege(Power.OTHER, f"a runner labelled {joined(labels)}", span=choice.span)
        if self._hosted and not has_a_firewall:
            reason = "GitHub's runners can reach the whole internet"
            yield Egress(
                EVERY_ADDRESS, INTERNAL, "the internet", ON_THE_INTERNET, reason=reason, span=self._span
            )
        yield self.undescribed(NETWORK)
        deadline = self._deadline()
        if self.is_hosted or deadline.amount is None:
            yield replace(deadline, is_beyond_the_host=self.is_hosted)
        else:
            reason = f"{deadline.reason}, but on a runner of your own a process can outlive its job"
            yield replace(deadline, is_decisive=False, reason=reason)

    def machine_facts(self) -> Iterator[Fact]:
        """For steps that run on the machine itself."""
        span = self._span
        if self._hosted:
            yield Runtime("a runner that GitHub hosts", span=span)
        if any(label.lower().startswith("ubuntu") for label in self._hosted) and not self._gives_up_sudo():
            reason = "its steps have passwordless sudo on GitHub's runner"
            yield Capability("ALL", over_host=False, reason=reason, span=span)
            yield Privilege(Power.ESCALATION, reason=reason, span=span)
            yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=span)
        for resource in _RESOURCES:
            yield Limit(resource, None, is_decisive=False, reason=_UNDESCRIBED, span=span)
        yield self.undescribed(OF_THE_RUNNER)

    def undescribed(self, about: tuple[Field, ...]) -> Doubt:
        return follows(about, _UNDESCRIBED, self._span)

    def _gives_up_sudo(self) -> bool:
        inputs = (inputs_of(step) for step in self._job.steps() if action_of(step) == HARDEN_RUNNER)
        return any(
            each.get(key) == "true"
            for each in inputs
            for key in ("disable-sudo", "disable-sudo-and-containers")
        )

    def _deadline(self) -> Limit:
        minutes = fields.text(self._job.body, "timeout-minutes")
        if minutes is None:
            reason = f"GitHub cancels a job after {_DEFAULT_MINUTES} minutes by default"
            return Limit("deadline", _DEFAULT_MINUTES * 60, reason=reason, span=self._job.body.span)
        if is_unset(minutes) or not re.fullmatch(r"(?=[0.]*[1-9])[0-9]{1,9}(\.[0-9]{1,9})?", minutes):
            reason = (
                unset_reason(minutes)
                if is_unset(minutes)
                else f"{shown(minutes)} is not a positive number of minutes"
            )
            return Limit("deadline", None, is_decisive=False, reason=reason, span=minutes.span)
        reason = f"GitHub cancels it at its `timeout-minutes` ({shown(minutes)})"
        return Limit("deadline", float(minutes) * 60, reason=reason, span=minutes.span)


def _choices(job: Job) -> list[Node | None]:
    """Each value that `runs-on` takes."""
    written = job.body.get("runs-on")
    if isinstance(written, Seq) and len(written) == 1:
        written = written[0]
    if isinstance(written, Filled) and written == BLANK and "".join(written.unset).startswith("matrix."):
        return [*(job.matrix_values(written.unset[0].removeprefix("matrix.")) or [written])]
    return [written]


def _hosted_label(written: Node | None) -> Text | None:
    """The label of one of GitHub's standard runners, if the job asks for nothing more."""
    if isinstance(written, Map) and "group" not in written:
        written = written.get("labels")
    if isinstance(written, Seq) and len(written) == 1:
        written = written[0]
    return written if isinstance(written, Text) and _HOSTED.fullmatch(written) else None
