"""A job's container and services. The runner uses `docker create`, so Docker's rules judge them."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, Known, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import (
    Capability,
    Device,
    Egress,
    Grant,
    Ingress,
    Limit,
    Mount,
    Peer,
    Power,
    Privilege,
    Syscalls,
)
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, filled, is_unset, unset_reason
from posture.deploy.parsing.settings import audit, unread
from posture.deploy.reader import Inputs
from posture.deploy.readers.common.containers import ENGINE_IMAGE
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.flags import read_flags
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.github_actions.jobs import Job
from posture.deploy.readers.github_actions.table import SERVICE
from posture.findings import InputError
from posture.syntax.tree import Map, Text, seq_at, text_at

LONGEST_OPTIONS = 1 << 16

_USUAL_POWERS = (Power.ESCALATION, Power.WRITABLE_ROOT)


def job_container_facts(container: Map, inputs: Inputs) -> Iterator[Fact]:
    span = container["image"].span
    yield Privilege(
        Power.CONTROL_SOCKET, reason="the runner mounts the Docker socket into every job container", span=span
    )
    reason = "the runner mounts its work folders into a job container, writable"
    yield Mount(text_at("_work", span), True, reason=reason, span=span)
    yield from _docker_facts(container, inputs)


def service_facts(job: Job, inputs: Inputs) -> Iterator[Fact]:
    written = fields.get(job.body, "services")
    if written is not None and not isinstance(written, Map):
        reason = "an expression stands for all of its services"
        yield unknown((Field.CONTROL_SOCKETS, Field.IMAGES), reason, written.span, digest_of(written))
    for name, service in job.services().items():
        yield from audit(service, SERVICE, "services")
        facts = list(_docker_facts(service, inputs, is_service=True))
        reaches = frozenset(
            fact.value for fact in facts if isinstance(fact, Grant) and is_beyond_the_defaults(fact)
        )
        yield Peer(f"service {name}", "network", reaches, span=service.span)
        yield from (fact for fact in facts if isinstance(fact, Ingress))
        for doubt in (fact for fact in facts if isinstance(fact, Doubt) and fact.content):
            about = doubt.about if doubt.unread else (Field.CONTROL_SOCKETS,)
            yield replace(doubt, about=about, reason=f"in a service, {doubt.reason}")
        if ENGINE_IMAGE.search(fields.text(service, "image") or ""):
            yield unknown(
                Field.CONTROL_SOCKETS,
                "a service looks like a container engine",
                service.span,
                digest_of(name),
            )


def is_beyond_the_defaults(fact: Fact) -> bool:
    match fact:
        case Privilege(power=power):
            return power not in _USUAL_POWERS
        case Capability(is_chosen=True) | Device() | Mount() | Syscalls(filter="none"):
            return True
    return False


def _docker_facts(container: Map, inputs: Inputs, *, is_service: bool = False) -> Iterator[Fact]:
    options = fields.text(container, "options")
    run = read_flags(_words(options) if options else [], container.span, has_image=False)
    doubts = list(run.facts)
    # The runner pastes these into one command line, so they can hold any flag.
    if options and is_unset(options):
        doubts = [
            unread(
                "options",
                options,
                options.span,
                f"`options` can hold any flag, since {unset_reason(options)}",
            )
        ]
    for key in ("ports", "volumes"):
        entries = seq_at(container.span)
        entries += fields.items(run.service, key)
        for entry in _entries(container, key):
            if '"' in entry or (key == "ports" and len(entry.split()) > 1):
                doubts.append(
                    unread(key, entry, entry.span, f"an entry of `{key}` can hold flags for Docker")
                )
            elif entry == BLANK:
                about = (Field.MOUNTS, Field.NAMESPACES) if key == "volumes" else Field.INGRESS
                doubts.append(unknown(about, unset_reason(entry), entry.span, digest_of(entry)))
            else:
                entries.append(entry)
        run.service[key] = entries
    is_unread = run.is_partial or any(isinstance(each, Doubt) and each.unread for each in doubts)
    is_partial = is_unread and not is_service  # A service's defaults bear on no verdict.
    is_on_host = run.service.get("network_mode") == "host"
    for fact in (*doubts, *container_facts(run.service, Surroundings(inputs), is_partial=is_partial)):
        if adapted := _on_a_runner(fact, is_on_host):
            yield adapted


def _on_a_runner(fact: Fact, is_on_host: bool) -> Fact | None:
    """The runner decides the deadline and the network, and caps what Docker leaves unlimited."""
    match fact:
        case Limit(resource="deadline") | Peer():
            return None
        case Limit(resource="memory" | "cpu" | "processes", amount=None, is_decisive=True):
            return replace(
                fact,
                is_decisive=False,
                reason="its options set no such limit, so the runner's machine decides",
            )
        case Egress():
            return replace(fact, networks=(), name="the runner's network") if is_on_host else None
        case Ingress():
            return replace(fact, networks=(), name="whatever reaches the runner", reason="")
        case Known() if Field.EGRESS in fact.about:
            return None
    return fact


def _entries(container: Map, key: str) -> list[Text]:
    """One expression can stand for a whole list."""
    written = container.get(key)
    return [written] if isinstance(written, Filled) else fields.texts(container, key)


def _words(options: Text) -> list[Text]:
    """No shell reads the options, so only double quotes group words and only they can be escaped."""
    if len(options) > LONGEST_OPTIONS:
        raise InputError("`options` is longer than 64 KiB", "shorten it", options.span)
    lexer = shlex.shlex(options.replace('\\"', "'"), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.commenters, lexer.escape = True, '"', "", ""
    try:
        words = list(lexer)
    except ValueError:
        raise InputError("a quote in `options` is never closed", "close it", options.span) from None
    if not isinstance(options, Filled):
        return [text_at(word, options.span, plain=False) for word in words]
    return [
        options.like(word) if BLANK in word else filled(options.template, word, options.given, (), len(word))
        for word in words
    ]
