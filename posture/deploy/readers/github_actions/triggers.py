"""Who can start a job, and whose code it then runs."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Power, Privilege
from posture.deploy.model.grants.credentials import PULL_REQUEST_TRIGGERS, Trigger
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import as_written, shown
from posture.deploy.parsing.settings import unread
from posture.deploy.readers.command.watching import watched_list
from posture.deploy.readers.github_actions.conditions import watched_condition
from posture.deploy.readers.github_actions.jobs import Job, action_of, expressions_in, inputs_of
from posture.deploy.readers.github_actions.table import (
    FILTERS,
    PRIVILEGED_TRIGGERS,
    TRIGGERS,
)
from posture.syntax.tree import Map, Text, map_at, values_in
from posture.text import joined

_DEFAULT_TYPES = frozenset({"opened", "synchronize", "reopened"})
_FETCHES_A_PULL_REQUEST = re.compile(
    r"\bgh pr checkout|\bgit (?:fetch|checkout|pull|clone|switch|merge)\b[^\n]{0,300}?"
    r"(?:pull/|pull_request\.head|head_(?:ref|sha|branch))"
)
_BASE = re.compile(
    r"\s*github\.(sha|ref|ref_name|base_ref|repository|event\.(pull_request\.base\.\w+|repository\.default_branch))\s*"
)
_DESPITE_FAILURE = re.compile(r"(?i)\b(?:always|failure|cancelled)\(\)")
_OUTSIDERS_TEXT = re.compile(
    r"github\.head_ref|github\.event\.[\w.*]{1,100}\.(title|body|message|head_branch|head\.ref|head\.label)\b"
)


def trigger_facts(job: Job, *, is_hosted: bool, has_secrets: bool) -> Iterator[Fact]:
    events = _events(job.workflow)
    for event, filters in events.items():
        if event not in TRIGGERS:
            yield unread(
                f"on.{event}", filters, event.span, f"posture does not know the trigger {shown(event)}"
            )
        elif event in PULL_REQUEST_TRIGGERS:
            yield Trigger(
                Power.OTHER, f"the trigger {event}, which runs a pull request's code", event, span=event.span
            )
        elif event in PRIVILEGED_TRIGGERS:
            yield _privileged(event, filters)
            for key in (key for key in FILTERS if key in filters):
                yield protection(
                    f"`{key}` limits what starts `{event}`", filters.key_span(key), digest_of(filters[key])
                )

    privileged = next((event for event in events if event in PRIVILEGED_TRIGGERS), None)
    is_open_to_outsiders = privileged or (
        not is_hosted and not events.keys().isdisjoint(PULL_REQUEST_TRIGGERS)
    )
    if is_open_to_outsiders or has_secrets:
        reason = "it decides who can start the job, and so use its secrets and its runner"
        yield watched_condition(job.body, "the job's `if`", reason)
    if is_open_to_outsiders:
        names, reason = (
            sorted(values_in(job.body.get("needs"))),
            "an earlier job may keep outsiders from starting it",
        )
        yield watched_list("the job's `needs`", reason, names, job.body.span, only_takes=True)
        if names and not _DESPITE_FAILURE.search(fields.text(job.body, "if") or ""):
            yield protection("it starts only if the jobs in `needs` succeed", job.body.key_span("needs"))
    if privileged:
        for step in job.steps():
            yield from _outsiders_code(step, privileged)


def open_trigger(job: Job) -> str | None:
    """Return a trigger that outsiders can use. For `workflow_call`, the caller's triggers decide."""
    events = (each for each in _events(job.workflow) if each != "workflow_call")
    return next((event for event in events if event in PRIVILEGED_TRIGGERS), None)


def _events(workflow: Map) -> dict[Text, Map]:
    written = workflow.get("on")
    if not isinstance(written, Map):
        return {name: map_at(name.span) for name in values_in(written) if not name.is_null}
    return {
        name: filters if isinstance(filters, Map) else map_at(name.span)
        for name, filters in written.items()
        if isinstance(name, Text)
    }


def _privileged(event: Text, filters: Map) -> Trigger:
    types = frozenset(map(str, values_in(fields.get(filters, "types")))) or None
    if event == "pull_request_target":
        types = types or _DEFAULT_TYPES
    only = f" ({joined(sorted(types))})" if types and types != _DEFAULT_TYPES else ""
    return Trigger(Power.OTHER, f"the privileged trigger {event}{only}", event, types, span=event.span)


def _outsiders_code(step: Map, event: str) -> Iterator[Fact]:
    """Under a privileged trigger, whatever the job runs has the repository's token and cache."""
    inputs = inputs_of(step) if action_of(step) == "actions/checkout" else {}
    chosen = [inputs[key] for key in ("ref", "repository") if key in inputs]
    found = [
        value
        for value in chosen
        if "refs/pull/" in value or not all(map(_BASE.fullmatch, expressions_in(value)))
    ]
    if (unsafe := inputs.get("allow-unsafe-pr-checkout")) and unsafe.lower() != "false":
        yield Privilege(
            Power.OTHER, "checking out a fork's code under a privileged trigger", span=unsafe.span
        )
    script = fields.text(step, "run") or inputs_of(step).get("script")
    if script and _FETCHES_A_PULL_REQUEST.search(as_written(script)):
        found.append(script)
    for value in found:
        yield Privilege(
            Power.OTHER, "code that the event chooses, under a privileged trigger", span=value.span
        )
        reason = f"it checks out a pull request, or other code that the event chooses, under `{event}`"
        yield unknown(Field.SECRETS, f"{reason}, with the base repository's token and cache", value.span)
    prompts = (value for name, value in inputs_of(step).items() if name.endswith("prompt"))
    for text, what in ((script, "script"), *((each, "prompt") for each in prompts)):
        if text and any(map(_OUTSIDERS_TEXT.search, expressions_in(text))):
            yield Privilege(Power.OTHER, f"an outsider's text as part of a {what}", span=text.span)
