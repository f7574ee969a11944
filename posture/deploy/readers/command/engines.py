"""A `docker run` or `podman run` line, and the later commands that can change its container."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, PRIVILEGED_MODE, Field
from posture.deploy.model.grants import Limit, Power, Privilege
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.inherited import credential_arguments
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.flags import SYNTAX
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.findings import InputError

_CHANGES = {
    "update": (CGROUP_LIMITS, "the script updates a container's limits"),
    "network connect": (NETWORK, "the script connects a sandbox to a network after it is made"),
    "exec": (
        (Field.USER, *PRIVILEGED_MODE),
        "the script runs a command in a container with another user or more privileges",
    ),
}


def engine_facts(call: Call, around: Surroundings) -> list[Fact]:
    run, count = call.flags, call.setting_count
    image = call.texts[count] if count < len(call.words) else None
    if image is None and not run.is_partial and not any(word.splits for word in call.words):
        problem = f"this `{call.program} run` names no image"
        raise InputError(problem, "add one after the flags", call.name.span)
    # An image that starts with known text ends the flags, however many words follow from it.
    count += isinstance(image, Filled) and image.startswith(BLANK)
    splitting = list(call.splitting_doubts(count, SYNTAX["podman" if call.program == "podman" else "docker"]))
    is_partial = run.is_partial or not all(doubt.only_gives for doubt in splitting)
    facts = container_facts(run.service, around, is_partial=is_partial)
    # A word that could be a flag has one doubt, with quotes or without.
    places = {fact.span for fact in run.facts if isinstance(fact, Doubt) and fact.unread}
    own = [*(doubt for doubt in splitting if doubt.span not in places), *run.facts]
    if call.program == "podman" and call.is_root:
        own.append(Privilege(Power.OTHER, "an engine that runs as root", span=call.name.span))
    own += [*call.engine_variable_doubts(), *credential_arguments(call, run.command)]
    return [*own, *(_with_timeout(fact, call) for fact in facts)]


def _with_timeout(fact: Fact, call: Call) -> Fact:
    if call.timeout and isinstance(fact, Limit) and (fact.resource, fact.amount) == ("deadline", None):
        seconds, word = call.timeout
        reason = "`timeout` ends only the client, and the container may go on running"
        return replace(fact, amount=seconds, is_decisive=False, reason=reason, span=word.span)
    return fact


def later_change_doubts(change: Call, target: Call, name: str | None) -> Iterator[Doubt]:
    """Yield a doubt for a command such as `docker update`, unless it plainly names another container."""
    texts = change.texts if change.action in _CHANGES else []
    if change.action == "exec":
        marks = {n for n, text in enumerate(texts) if re.match(r"--privileged|--user|-[dit]*u", text)}
        texts = [text for index, text in enumerate(texts) if marks & {index, index - 1}]
    is_elsewhere = name and name not in change.texts and not any(BLANK in text for text in change.texts)
    if texts and change.is_engine == target.is_engine and not (change.is_engine and is_elsewhere):
        about, reason = _CHANGES[change.action]
        yield unknown(about, reason, change.name.span, digest_of(texts))
