"""A `docker run` or `podman run` line, and the later commands that can change its container."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.grants import Limit, Power, Privilege
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled
from posture.deploy.reader import Inputs
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.flags import RunFlags, read_flags
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.findings import InputError

_CHANGES = {
    "update": ((c.MEMORY, c.CPU, c.PROCESSES), "the script updates a container's limits"),
    "network connect": (c.NETWORK, "the script connects a sandbox to a network after it is made"),
    "exec": (
        (c.NON_ROOT, *c.LOST_WHEN_PRIVILEGED),
        "the script runs a command in a container with another user or more privileges",
    ),
}


def flags_of(call: Call) -> RunFlags:
    return read_flags(call.texts, call.name.span, "podman" if call.program == "podman" else "docker")


def engine_facts(call: Call, inputs: Inputs, folder: str | None) -> list[Fact]:
    run, texts = flags_of(call), call.texts
    image = run.service.get("image", run.service.get("rootfs"))
    if image is None and not run.is_partial and not any(word.splits for word in call.words):
        raise InputError(
            f"this `{call.program} run` names no image", "add one after the flags", call.name.span
        )
    count = next((index for index, text in enumerate(texts) if text is image), len(texts))
    # An image that starts with known text ends the flags, however many words follow from it.
    splitting = list(call.splitting_doubts(count + (isinstance(image, Filled) and image.startswith(BLANK))))
    around = Surroundings(inputs, folder, is_podman=call.program == "podman")
    facts = container_facts(run.service, around, is_partial=run.is_partial or bool(splitting))
    places = {doubt.span for doubt in splitting}
    own = [fact for fact in run.facts if not (isinstance(fact, Doubt) and fact.span in places)]
    if call.program == "podman" and call.is_root:
        own.append(Privilege(Power.OTHER, "an engine that runs as root", span=call.name.span))
    return [*splitting, *own, *call.environment_doubts(), *(_with_timeout(fact, call) for fact in facts)]


def _with_timeout(fact: Fact, call: Call) -> Fact:
    if call.timeout and isinstance(fact, Limit) and (fact.resource, fact.amount) == ("deadline", None):
        reason = "`timeout` ends only the client, and the container may go on running"
        return replace(
            fact, amount=call.timeout[0], is_decisive=False, reason=reason, span=call.timeout[1].span
        )
    return fact


def later_change_doubts(change: Call, target: Call, name: str | None) -> Iterator[Doubt]:
    """For a command such as `docker update`, unless it plainly names another container."""
    texts = change.texts
    if change.action == "exec":
        texts = [
            text
            for index, text in enumerate(texts)
            if any(
                re.match(r"--privileged|--user|-[dit]*u", each)
                for each in texts[max(0, index - 1) : index + 1]
            )
        ]
    is_elsewhere = name and name not in change.texts and not any(BLANK in text for text in change.texts)
    is_engine = change.program in ("docker", "podman")
    if texts and is_engine == (target.program in ("docker", "podman")) and not (is_engine and is_elsewhere):
        about, reason = _CHANGES[change.action]
        yield unknown(about, reason, change.name.span, digest_of(texts))
