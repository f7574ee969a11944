"""What `diff` watches in a job beside its grants: who gets a secret and when, inputs, and other code."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from posture.deploy.model.facts import Fact
from posture.deploy.model.watched import PROSE_NAME, WatchedFiles, WatchedText, WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written, shown, with_value
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.effects import condition_note, effect_of, text_of
from posture.deploy.readers.command.shell.commands import ULIMIT
from posture.deploy.readers.command.shell.values import rendered
from posture.deploy.readers.command.watching import name_of, watched_list, watched_tasks, watched_text
from posture.deploy.readers.common.commands import TAKES_ROOT, is_harmless, without_messages
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.common.guards import QUIET_VARIABLES
from posture.deploy.readers.github_actions import table
from posture.deploy.readers.github_actions.conditions import watched_condition
from posture.deploy.readers.github_actions.credentials import secrets_of
from posture.deploy.readers.github_actions.jobs import Job, action_of, expressions_in, inputs_of, steps_in
from posture.deploy.readers.github_actions.scripts import StepScripts
from posture.findings import InputError
from posture.syntax.tree import Map, Node, Text, map_of, seq_of, text_at, values_in
from posture.syntax.yaml_tree import load_documents
from posture.text import Plural

_STARTS_A_SANDBOX = re.compile(r"(?:docker|podman)\W+(?:run|create)|bwrap|nsjail")
_TOOL = re.compile(r"""(?>\$\{\{[^{}]*+\}\}|\([^()]*+\)|[^\s,"'])++""")
_TOOLS = re.compile(
    r"""--((?:dis)?allowed)-?[Tt]ools[= ]+("[^"]*+"|'[^']*+'|(?>\([^()]*+\)|[^\s"'$])++)(?=\s*(?:--|\Z))"""
)
_TOOL_LISTS: dict[str, Any] = {"allows": ("with.allowed_tools",), "denies": ("with.disallowed_tools",)}
# An agent's model, the words that it is given, an image's or a package's version, and the job's own token.
_NO_SETTING = re.compile(
    r"""--(?:(?:fallback-)?model|effort)[= ][\w.:/@\[\]"'-]+|--verbose\b|"model": *"[^"]*",?"""
    r"""|--(?:append-)?system-prompt[= ](?:"[^"$]*"|'[^'$]*')"""
    r"""|(?<=[a-z])(?::v\d+|[:@]v?\d+\.\d+)(?:\.\d+)?(?=["'\s]|$)|@sha256:\w{64}"""
    r"|^\$\{\{ *(?:github\.token|secrets\.GITHUB_TOKEN) *\}\}$"
)
# GitHub makes these up, so they can hold no code and steer no agent.
_MADE_BY_GITHUB = re.compile(
    r"github\.(?:repository(?:_owner)?|sha|run_\w+|event_name|server_url|workspace"
    r"|event\.(?:number|(?:issue|pull_request|comment|review)\.(?:number|id|html_url|\w+\.sha)))"
)
_NO_PROSE = re.compile(r"[{\[]|[\w.-]+\Z")
_SETS_UP_A_TOOL = re.compile(r"actions/setup-[\w-]+|astral-sh/setup-uv|pnpm/action-setup|oven-sh/setup-bun")
# Unlike `npm install`, these run nothing from the checkout.
_PREPARING = re.compile(
    r"(?m)(?<!\\\n)^[ \t]*+(?:(?:sudo )?(?:apt|apt-get|apk|dnf|yum)(?: -[-\w]++)*+ (?:install|add|update)"
    r"(?: (?!-[oc])[\w+-][\w.=+-]*+(?<!\.deb|\.rpm|\.apk))*+(?: && |[ \t]*+$))++$"
)
_CONTEXT = re.compile(r"\$\{\{ *((?:github|inputs|matrix|needs|steps|vars)\.[\w.]+) *\}\}")
_LINE = re.compile(r"(?:\$\{\{[^{}]*+\}\}|.)+")
_PRINTS = re.compile(r"\s*(?:echo|printf)\b")
_VARIABLE = re.compile(r"(?<!\\)\$(?:(\w+)|\{(\w+)\})")
_SHELL_PART = re.compile(r"""#.*|'[^']*+'|"(?:[^"\\]|\\.)*+"|(?:[^"'#\\]|\\.)++""")
_ONLY_DESCRIBING = ("name", "run-name", "description", "author", "branding", "timeout-minutes", "concurrency")


def watched_steps(job: Job, scripts: StepScripts) -> Iterator[Fact]:
    """These are the parts of a step that matter where the steps are not watched in full."""
    uses, takers = Counter[str](), dict[str, set[Text]]()
    for index, step in enumerate(job.steps()):
        calls, action = [call for _, call in scripts.of_step(index)], action_of(step)
        secrets = secrets_of(step)
        for secret in secrets:
            takers.setdefault(secret, set()).update(() if action else starts_of_commands(step, calls))
        if secrets:
            first = next((name_of(each) for each in calls if effect_of(each) != "none"), "a command")
            label = f"the `if` of the step with {shown(action) if action else first}"
            yield watched_condition(step, label, f"it decides when the step gets {min(secrets)}")
        if action and not (
            table.PLAIN_ACTION.fullmatch(action) or action.startswith(("./", table.HARDEN_RUNNER))
        ):
            uses[action] += 1
            yield _inputs(
                step, f"the step {shown(action)}" + (f" (use {uses[action]})" if uses[action] > 1 else "")
            )
        yield from _confinement(step, calls)
        yield from (task for owner, call in scripts.of_step(index) for task in watched_tasks(owner, call))
    for secret, commands in takers.items():
        # A grant names the actions that get a secret, and only counts the scripts.
        label, reason = (
            Plural(f"the commands that get {secret}"),
            "they may run the code, which can then read it",
        )
        yield watched_list(label, reason, sorted(commands), job.body.span, only_gives=True)


def starts_of_commands(step: Map, calls: list[Call]) -> Iterator[Text]:
    """Yield the start of each command that may run the repository's code, such as `npm test`."""
    if not calls and (run := fields.text(step, "run")) and not is_harmless(run):
        yield text_at(" ".join(as_written(run).split()[:2]), run.span)
    for call in calls:
        is_code = effect_of(call) == "unknown" or table.RUNNING_CHECKS.fullmatch(call.program)
        if (is_code and call.program not in table.CLIENTS) or call.action == "run":
            operands = (
                [] if call.action else [as_written(each) for each in call.texts if not each.startswith("-")]
            )
            count = 2 if operands[:1] in (["run"], ["exec"]) else 1
            words = [each.partition("@")[0] for each in operands[:count] if re.match(r"\.?/?[A-Za-z]", each)]
            yield text_at(" ".join([as_written(call.name), *words]), call.name.span)


def _inputs(step: Map, label: str) -> WatchedTree:
    """A new action is only more code in the job, but the inputs of one that is there may be its sandbox."""
    tree = map_of(step.span, {"uses": text_at(action_of(step), step.span), "with": _telling_inputs(step)})
    reason = "posture does not know this action, and its inputs may decide what the code can do"
    return WatchedTree(
        label=label, tree=tree, is_protection=True, may_go=True, reason=reason, span=step.span, **_TOOL_LISTS
    )


def _telling_inputs(step: Map) -> Node | None:
    """Leave out versions, names and the like, and the job's token, which every action can read anyway."""
    if not isinstance(written := step.get("with"), Map):
        return written
    inputs: dict[str, Node] = {}
    tools: dict[str, list[Text]] = {}
    for name, value in inputs_of(step).items():
        text = _NO_SETTING.sub("", as_written(value))
        if action_of(step).startswith("anthropics/"):
            text, found = _without_tools(name, text)
            for key, tool in found:
                tools.setdefault(key, []).append(text_at(tool, value.span))
        text = text.strip()
        if PROSE_NAME.fullmatch(name) and not _NO_PROSE.match(text):
            # Its wording is no sandbox, but what is pasted into it may steer an agent or be published.
            text = ", ".join(sorted(set(_pasted(value))))
        if text and not any(fnmatchcase(name, each) for each in table.QUIET_INPUTS):
            name = "script.js" if (name, action_of(step)) == ("script", "actions/github-script") else name
            inputs[name] = text_at(text, value.span, plain=False)
    inputs |= {key: seq_of(own[0].span, own) for key, own in tools.items()}
    return map_of(written.span, inputs) or None


def _pasted(text: Text) -> list[str]:
    expressions = (" ".join(each.split()) for each in expressions_in(text))
    return [each for each in expressions if not _MADE_BY_GITHUB.fullmatch(each)]


def _without_tools(name: str, text: str) -> tuple[str, list[tuple[str, str]]]:
    """Take an agent's lists of tools out of an input. Return the rest, and each tool with its list's key."""
    if name in ("allowed_tools", "disallowed_tools"):
        rest, lists = "", [(name.removesuffix("_tools"), text)]
    else:
        rest, lists = (_TOOLS.sub("", text), _TOOLS.findall(text)) if name == "claude_args" else (text, [])
    return rest, [(f"{kind}_tools", each) for kind, own in lists for each in _TOOL.findall(own)]


def _confinement(step: Map, calls: list[Call]) -> Iterator[Fact]:
    """Watch the commands that run something with less than the job has, or that take sudo away."""
    pieces = []
    for call in calls:
        if effect_of(call) == "none":
            continue
        if table.CONFINING.fullmatch(call.program) or TAKES_ROOT.search(call.line):
            pieces.append(text_of(call.started, *condition_note("if", call.started.guards)))
        elif call.user and not call.is_root:
            pieces.append(text_at(f"sudo -u {as_written(call.user)} {call.program}", call.name.span))
        for letter, value in call.started.inherited(ULIMIT).items():
            pieces.append(text_at(f"ulimit -{letter} {rendered(value)}", call.name.span))
    reason = "it gives the code less than the job has"
    yield from watched_text("a command that confines a step", reason, dict.fromkeys(pieces), only_takes=True)
    # What is not followed is watched as text, if it speaks of a sandbox.
    if not calls and (run := fields.text(step, "run")) and _STARTS_A_SANDBOX.search(run):
        reason = "posture cannot follow it, and it may start a sandbox"
        yield WatchedText(label="a step's script", pieces=(as_written(run),), reason=reason, span=run.span)


def watched_in_full(job: Job, event: str) -> Iterator[Fact]:
    """Under a privileged trigger, any step or earlier job may check who asks, or run what they send."""
    reason = f"under `{event}`, outsiders can start it with the repository's token and secrets"
    yield from _definition(
        "the job",
        reason,
        map_of(job.body.span, {key: job.body.get(key) for key in ("env", "outputs", "defaults")}),
        is_protection=True,
    )
    yield from _steps("the job", reason, job.body)
    jobs, names = fields.mapping(job.workflow, "jobs"), list(values_in(job.body.get("needs")))
    for name in names:
        if isinstance(other := jobs.get(name), Map):
            names += (each for each in values_in(other.get("needs")) if each not in names)
            reason = f"under `{event}`, it may decide who starts this job and what the job runs"
            kept = map_of(
                other.span,
                {
                    key: other.get(key)
                    for key in ("if", "needs", "outputs", "environment", "env", "uses", "with")
                },
            )
            yield from _definition(f"the job {shown(name)}", reason, kept, is_protection=True)
            yield from _steps(f"the job {shown(name)}", reason, other)


def watched_local_actions(steps: Iterable[Map], inputs: Inputs, seen: set[str]) -> Iterator[Fact]:
    for uses in filter(None, (fields.text(each, "uses") for each in steps)):
        folder = posixpath.normpath(as_written(uses)[2:])
        if not uses.startswith(("./", "$/")) or folder in seen or folder.startswith(".."):
            continue
        seen.add(folder)
        label, reason = f"the action {shown(f'./{folder}')}", "the job runs it, with the job's token"
        near = (posixpath.normpath(f"{folder}/action.{each}") for each in ("yml", "yaml"))
        for path in filter(inputs.files.exists, near):
            try:
                [tree] = load_documents(inputs.read(path))
                yield from list(_action(label, reason, fields.as_mapping(tree, "an action"), inputs, seen))
            except (InputError, ValueError):
                yield WatchedFiles(label=label, patterns=(path,), reason=reason, span=uses.span)


def _action(label: str, reason: str, action: Map, inputs: Inputs, seen: set[str]) -> Iterator[Fact]:
    runs = fields.mapping(action, "runs")
    yield from _definition(label, reason, _without(action, "runs"))
    yield from _definition(label, reason, _without(runs, "steps", "using"))
    yield from _steps(label, reason, runs)
    programs = filter(None, (fields.text(runs, key) for key in ("main", "pre", "post", "image")))
    paths = tuple(beside(action.source.path, each) for each in programs if "://" not in each)
    yield WatchedFiles(label=label, patterns=paths, reason=reason, span=action.span)
    yield from watched_local_actions(steps_in(runs), inputs, seen)


def _steps(label: str, reason: str, holder: Map) -> Iterator[Fact]:
    for step in steps_in(holder):
        if _only_installs_a_tool(step):
            continue
        run, rest = fields.text(step, "run"), _without(step, "run", "parallel", "id", "shell")
        run = run and with_value(as_written(run), _PREPARING.sub("", as_written(run)))
        if run is None or without_messages(as_written(run)).strip() or "${{" in as_written(run):
            yield from _definition(label, reason, rest)
        if run:
            yield from _script(label, reason, step, as_written(run))


def _only_installs_a_tool(step: Map) -> bool:
    """To find its cache, such an action may start a package manager, which obeys the checkout."""
    has_more = _telling_inputs(step) or step.get("env") or any("cache" in each for each in inputs_of(step))
    return bool(_SETS_UP_A_TOOL.fullmatch(action_of(step))) and not has_more


def _script(label: str, reason: str, step: Map, run: Text) -> Iterator[Fact]:
    """To move an expression into `env` is harmless, but one that is pasted into the script is code."""
    env = step.get("env")
    variables = {
        name: _as_variable(found[1])
        for name, value in (env.items() if isinstance(env, Map) else ())
        if isinstance(value, Text) and (found := _CONTEXT.fullmatch(as_written(value)))
        if not re.search(rf"(?<![\w$])(?<!\$\{{){re.escape(name)}\b", _CONTEXT.sub("", run))
    }

    def filled_in(part: re.Match[str]) -> str:
        if part[0].startswith(("'", "#")):
            return part[0]
        return _VARIABLE.sub(lambda found: variables.get(found[1] or found[2], found[0]), part[0])

    text = _CONTEXT.sub(lambda found: _as_variable(found[1]), _SHELL_PART.sub(filled_in, run))
    yield WatchedText(label=label, pieces=(text_at(text, run.span),), reason=reason, span=run.span)
    # The script's text leaves messages out, so their quoting is compared here.
    pasted = sorted(
        text_at(line.strip() if _PRINTS.match(line) else f"${{{{ {each} }}}}", run.span)
        for line in _LINE.findall(run)
        for each in _pasted(text_at(line, run.span))
    )
    yield from watched_text(f"an expression that is pasted into {label}", reason, pasted, only_gives=True)


def _as_variable(context: str) -> str:
    return "${" + context.replace(".", "__") + "}"


def _definition(label: str, reason: str, holder: Map, *, is_protection: bool = False) -> Iterator[Fact]:
    """A new variable is harmless, unless it holds a secret or is one that programs obey."""
    span, variables = holder.span, holder.get("env")
    if isinstance(variables, Map):
        own = {
            key: value
            for key, value in variables.items()
            if not any(fnmatchcase(key, each) for each in QUIET_VARIABLES)
        }
        plain = {
            key: text_at(f"{key}={as_written(value)}", value.span)
            for key, value in own.items()
            if isinstance(value, Text)
            and not (table.OBEYED_VARIABLE.search(key) or secrets_of(map_of(span, {"env": value})))
        }
        variables = map_of(span, {key: value for key, value in own.items() if key not in plain}) or None
    else:
        plain = {}
    listed = watched_list(
        Plural(f"the variables in {label}"), reason, sorted(plain.values()), span, only_takes=True
    )
    yield replace(listed, pieces=listed.pieces[1:], is_secret=True)
    action = action_of(holder)
    uses = (
        text_at(repository_of(action) if "://" in action else action, holder["uses"].span) if action else None
    )
    tree = map_of(
        span,
        {
            **_without(holder, *_ONLY_DESCRIBING),
            "uses": uses,
            "with": _telling_inputs(holder),
            "env": variables,
        },
    )
    inert = ("inputs.*.description", "outputs.*.description")
    yield WatchedTree(
        label=label,
        tree=tree,
        inert=inert,
        **_TOOL_LISTS,
        is_protection=is_protection,
        may_go=True,
        reason=reason,
        span=span,
    )


def _without(holder: Map, *keys: str) -> Map:
    return map_of(holder.span, {key: value for key, value in holder.items() if key not in keys})
