"""A job's token, and the secrets that its steps are given."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Fact, follows, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Power, Privilege, Secret
from posture.deploy.model.grants.credentials import ANY_SCOPE, EVERY_SECRET, JobSecret, TokenScope
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import all_shown, as_written, display, is_unset
from posture.deploy.parsing.settings import unread
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.github_actions.jobs import Job, action_of, expressions_in, inputs_of
from posture.findings import Span
from posture.syntax.tree import Map, Node, Text, values_in

_JOB_TOKEN = "the job's token"
_TAKING_SECRETS = ("run", "with", "env", "shell", "working-directory")
_LEVELS = ("none", "read", "write")
_REFERENCE = re.compile(
    r"'[^']*+'|(?P<tested>[=!<>]=\s*+|[!<>]\s*+)?(?<![\w.-])"
    r"(?:secrets(?:\.(?P<name>[\w-]++)|\[\s*+'(?P<quoted>[^']*+)'\s*+\]|(?![\w-]))"
    r"|(?P<token>github(?:\.token\b|\[\s*+'token'\s*+\]|(?=\s*+\)))))"
    # What is compared, or stands before `&&`, gives only true, false or nothing.
    r"(?P<compared>\s*+(?:[=!]=|[<>]|&&))?",
    re.IGNORECASE,
)


def credential_facts(job: Job) -> Iterator[Fact]:
    yield from _token_facts(job)
    yield from _ambient_secrets(job)
    yield from _step_secrets(job)
    for holder in (job.workflow, job.body, job.container()):
        yield from _variables(holder, is_ambient=True)
    for step in job.steps():
        yield from _variables(step, is_ambient=False)
    yield from _environment_facts(job)
    yield from _cache_facts(job)


def _token_facts(job: Job) -> Iterator[Fact]:
    holder = job.holder_of("permissions")
    permissions, span = fields.get(holder, "permissions"), holder.key_span("permissions")
    if permissions is None:
        reason = "no `permissions` are set, so the repository's default decides what its token may do"
        yield TokenScope(Power.TOKEN_SCOPE, "the repository's default", level="default", span=job.body.span)
        yield follows(Field.TOKEN_SCOPES, reason, job.body.span)
        return
    if permissions == "write-all":
        yield TokenScope(
            Power.EVERY_SCOPE, level="write", reason="its token may write to every scope", span=span
        )
        return
    scopes = {ANY_SCOPE: "read"} if permissions == "read-all" else permissions
    if not isinstance(scopes, dict) or not all(level in _LEVELS for level in scopes.values()):
        yield unread("permissions", permissions, span, "`permissions` has a value that posture does not know")
        return
    for scope, level in scopes.items():
        if level != "none":
            detail = f"{level} {'everything' if scope == ANY_SCOPE else display(scope)}"
            yield TokenScope(
                Power.TOKEN_SCOPE,
                detail,
                scope,
                str(level),
                span=scope.span if isinstance(scope, Text) else span,
            )
    writable = all_shown(scope for scope, level in scopes.items() if level == "write")
    may = (
        f"may write {writable}, though a fork's pull request usually only reads"
        if writable
        else "cannot write"
    )
    reason = f"its token {may}; a person must judge whether that is the least that it needs"
    yield follows(Field.TOKEN_SCOPES, reason, span)


def _secrets_in(node: Node | None) -> Iterator[tuple[str, Span]]:
    for text in values_in(node):
        for found in (
            each for expression in expressions_in(text) for each in _REFERENCE.finditer(expression)
        ):
            if found[0].startswith("'") or found["tested"] or found["compared"]:
                continue
            name = (found["name"] or found["quoted"] or "").upper()
            if found["token"] or name == "GITHUB_TOKEN":
                yield _JOB_TOKEN, text.span
            else:
                yield f"secret {name}" if name else EVERY_SECRET, text.span


def secrets_of(step: Map) -> set[str]:
    return {name for key in _TAKING_SECRETS for name, _ in _secrets_in(step.get(key))}


def is_worth_stealing(fact: Fact) -> bool:
    """Tell whether a grant is a secret, or a token that may do more than read."""
    if isinstance(fact, TokenScope):
        return fact.level == "write"
    return isinstance(fact, JobSecret) and fact.name != _JOB_TOKEN


def _ambient_secrets(job: Job) -> Iterator[Fact]:
    container = job.container() or Map()
    for node in (
        job.workflow.get("env"),
        job.body.get("env"),
        container.get("env"),
        container.get("options"),
    ):
        for name, span in _secrets_in(node):
            yield JobSecret(name, reason="a secret is in the environment of every step", span=span)
    for step in job.steps():
        if action_of(step) == "actions/checkout":
            yield from _left_by_checkout(job, step)
        script = fields.text(step, "run")
        if script and "GITHUB_ENV" in script:
            reason = "a step that has a secret also sets variables for later steps"
            for name, span in (*_secrets_in(script), *_secrets_in(step.get("env"))):
                yield JobSecret(name, False, reason=reason, span=span)


def _left_by_checkout(job: Job, step: Map) -> Iterator[Fact]:
    inputs, span = inputs_of(step), step["uses"].span
    persists = inputs.get("persist-credentials")
    is_certain = not is_unset(persists) and not is_unset(step.get("with"))
    if is_certain and persists is not None and persists.lower() != "true":
        return
    own = [inputs[key] for key in ("token", "ssh-key") if inputs.get(key)]
    names = [name for value in own for name, _ in list(_secrets_in(value)) or [("a credential", span)]]
    has_scopes = fields.get(job.holder_of("permissions"), "permissions") != {}
    for name in names if "token" in inputs else [*names, _JOB_TOKEN]:
        if has_scopes or name != _JOB_TOKEN:
            leaves = "leaves" if is_certain else "may leave"
            reason = f"`actions/checkout` {leaves} {name} on disk, without `persist-credentials: false`"
            yield JobSecret(name, is_certain, reason=reason, span=span)


def _step_secrets(job: Job) -> Iterator[Fact]:
    takers: list[tuple[str, list[Node | None]]] = [
        (action_of(step), list(map(step.get, _TAKING_SECRETS))) for step in job.steps()
    ]
    takers.append(("the job's services", [job.body.get("services")]))
    takers.append(("the image's registry", [(job.container() or Map()).get("credentials")]))
    takers.append(("later jobs", [job.body.get("outputs")]))
    takers.append((action_of(job.body), [job.body.get("secrets"), job.body.get("with")]))
    secrets: dict[str, JobSecret] = {}
    for taker, nodes in takers:
        given = {name: span for node in nodes for name, span in _secrets_in(node)}
        if nodes[0] == "inherit" and taker:
            given[EVERY_SECRET] = job.body.key_span("secrets")
        for name, span in given.items():
            reason = f"a step is given {name}, and code in the same job may be able to take it"
            so_far = secrets.get(name) or JobSecret(name, False, reason=reason, span=span)
            actions = so_far.actions | {taker} - {""}
            secrets[name] = replace(so_far, actions=actions, scripts=so_far.scripts + (not taker), span=span)
    yield from secrets.values()


def _variables(holder: Map | None, *, is_ambient: bool) -> Iterator[Fact]:
    """Credentials that come from somewhere other than `secrets`, and control endpoints."""
    written = fields.get(holder, "env") if holder else None
    if written is not None and not isinstance(written, Map):
        yield unknown(
            Field.SECRETS, "an expression stands for all of an `env`", written.span, digest_of(written)
        )
        return
    for name, value in written.items() if written else ():
        if not isinstance(value, Text):
            continue
        expressions = expressions_in(value)
        names_a_secret = any(
            not found[0].startswith("'") for each in expressions for found in _REFERENCE.finditer(each)
        )
        for fact in variable_facts(name, str(as_written(value)), value.span):
            if not isinstance(fact, Secret):
                yield fact
            elif not names_a_secret:
                yield replace(fact, is_credential=is_ambient and not expressions)


def _environment_facts(job: Job) -> Iterator[Fact]:
    """An environment brings its own secrets, and may need someone's approval."""
    written = job.body.get("environment")
    name = fields.text(written, "name") if isinstance(written, Map) else written
    if isinstance(name, Text) and not name.is_null:
        yield Privilege(Power.OTHER, f"the secrets of the environment {display(name)}", span=name.span)
        yield protection("its `environment` may need someone's approval", name.span, digest_of(name))


def _cache_facts(job: Job) -> Iterator[Fact]:
    if not (mode := fields.text(job.holder_of("cache-mode"), "cache-mode")):
        return
    if mode in ("read", "none"):
        yield protection("`cache-mode` keeps it from writing to the cache", mode.span)
    else:
        yield Privilege(Power.OTHER, "writing to the cache", span=mode.span)
    if mode in ("write-only", "none"):
        yield protection("`cache-mode` keeps it from reading the cache", mode.span)
