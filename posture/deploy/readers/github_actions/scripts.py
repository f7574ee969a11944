"""Reads a job's `run` steps as one shell script, with the `command` reader."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from posture.deploy.model.facts import Doubt, Fact, Unpinned, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Grant, Mount
from posture.deploy.model.watched import Watched
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import as_written
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.launcher import Launcher, Site
from posture.deploy.readers.command.sandbox import described
from posture.deploy.readers.command.shell.commands import EXPORTED, Shell
from posture.deploy.readers.command.shell.syntax import Script
from posture.deploy.readers.command.shell.values import Known, ScriptOffset
from posture.deploy.readers.command.subcommands import identity
from posture.deploy.readers.github_actions.container import is_beyond_the_defaults
from posture.deploy.readers.github_actions.jobs import PLACEHOLDER, Job
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Text, values_in

_OTHER_LANGUAGE = re.compile(r"python|node|perl|ruby|pwsh|powershell|cmd|Rscript|julia")
_RESTRICTING = re.compile(
    r"--(?:net|network|read-only|cap-drop|security-opt|memory|pids-limit|runtime|cpus)\b(?![= ]host\b)"
)
_OF_THE_JOB = re.compile(r"(?i)\.|/tmp\b|/?\$\{(?:PWD|runner_temp|\$\(mktemp)")


@dataclass(frozen=True, slots=True)
class _Excerpt(Source):
    """A step's script. A place in it is a line of the workflow."""

    start: Span | None = None

    def span_at(self, offset: int, length: int = 1) -> Span:
        assert self.start
        own = Source.span_at(self, offset, length)
        line = self.start.line + own.line - 1
        written = self.start.source.line(line)
        indent = (
            self.start.column - 1
            if own.line == 1 and self.start.column > 1
            else len(written) - len(written.lstrip())
        )
        return Span(self.start.source, line, indent + own.column, length)


class _Steps(Shell):
    """Each step is a process of its own, with the variables of its `env`."""

    def __init__(self, job: Job, inputs: Inputs) -> None:
        super().__init__(Script(Source(job.body.source.path)), inputs)
        self.folder, self._job = "", job
        self.given = {_variable_name(name): value for name, value in inputs.variables.items()}

    def run_all(self) -> None:
        for index, step in enumerate(self._job.steps()):
            run = fields.text(step, "run")
            if not run or _OTHER_LANGUAGE.search(self._setting(step, "shell")):
                continue
            script = _script(run, self._setting(step, "working-directory"))
            place = ScriptOffset(script.source, 0)
            guards = tuple(map(as_written, values_in(step.get("if"))))
            with self.subshell(place), self.within(self.context._replace(guards=guards, step=index)):
                self._set_variables(step, place)
                self.run_script(script)

    def _setting(self, step: Map, key: str) -> str:
        defaults = (fields.mapping(each, "defaults", "run") for each in (self._job.body, self._job.workflow))
        return next((as_written(text) for each in (step, *defaults) if (text := fields.text(each, key))), "")

    def _set_variables(self, step: Map, place: ScriptOffset) -> None:
        self.variables["GITHUB_WORKSPACE"] = self.lookup("PWD", place)
        for holder in (self._job.workflow, self._job.body, step):
            written = holder.get("env")
            for name, value in written.items() if isinstance(written, Map) else ():
                if isinstance(value, Text):
                    at = ScriptOffset(_Excerpt(value.source.path, start=value.span), 0)
                    parts = re.split(r"\$\{(\w+)\}", _in_shell(value))
                    pieces = (
                        self.lookup(each, at) if n % 2 else (Known(each, at),) for n, each in enumerate(parts)
                    )
                    self.variables[name] = tuple(piece for own in pieces for piece in own)
                    self.variables[EXPORTED + name] = (Known(name, at),)


def _script(run: Text, folder: str) -> Script:
    written = as_written(run)
    is_block = written.source.line(written.line)[written.column - 1 : written.column] in ("|", ">")
    start = Span(written.source, written.line + 1) if is_block else written.span
    moves = f"cd {_in_shell(folder)}; " if posixpath.normpath(folder) != "." else ""
    return Script(_Excerpt(written.source.path, moves + _in_shell(run), start))


def _in_shell(text: str) -> str:
    """Turn each expression into a variable."""

    def variable(found: re.Match[str]) -> str:
        name = _variable_name(found[1] or f"expression.{digest_of(found[0].split())[:6]}")
        return f"${{{name}}}" + "\\\n" * found[0].count("\n")

    return PLACEHOLDER.sub(variable, as_written(text) if isinstance(text, Text) else text)


def _variable_name(reference: str) -> str:
    return "PWD" if reference == "github.workspace" else re.sub(r"\W", "_", reference.removeprefix("env."))


class StepScripts:
    """The commands of a job. A sandbox that a step starts settles none of the job's controls."""

    def __init__(self, job: Job, inputs: Inputs) -> None:
        self._job = job
        try:
            self._launcher: Launcher | None = Launcher(_Steps(job, inputs))
        except InputError:
            self._launcher = None
        self._calls: dict[int, list[tuple[Launcher, Call]]] = {}
        for owner, call in self._launcher.reached() if self._launcher else ():
            self._calls.setdefault(call.started.context.step, []).append((owner, call))

    def of_step(self, index: int) -> list[tuple[Launcher, Call]]:
        """Return the step's calls and the script that makes each. One that is not followed has none."""
        return self._calls.get(index, [])

    def sandboxes(self) -> tuple[list[Fact], dict[str, list[Fact]]]:
        """Return the job's own facts, and each sandbox under the names by which `diff` may pair it."""
        facts, powers, parts = list[Fact](), list[Fact](), dict[str, list[Fact]]()
        counts, restricted = Counter[str](), list[list[Fact]]()
        owners = {id(owner): owner for calls in self._calls.values() for owner, _ in calls}
        for owner, site in [(each, site) for each in owners.values() for site in each.sites.values()]:
            first = site.forms[0]
            try:
                own, conditional, _ = described(owner, site)
            except InputError as error:
                own, conditional = [unread("a step's call", first.texts, first.name.span, error.message)], {}
            counts[image := min(site.images)] += 1
            name = f"{image} {counts[image]}"
            parts[name] = own
            parts |= {f"{name}, {key}": each for key, each in conditional.items()}
            facts += _pins(own)
            powers += filter(_reaches_past_the_job, own if first.is_engine else ())
            if _is_restricted(site):
                restricted.append(own)
                facts += (each for each in own if isinstance(each, Watched))
                count = f"{len(restricted)} steps run" if restricted[1:] else "a step runs"
                facts.append(protection(f"{count} code in a sandbox of its own", first.name.span))
        if len(restricted) == 1:
            parts["the one sandbox"] = restricted[0]  # It is the same one under another image, too.
        for calls in self._calls.values():
            for _, call in calls:
                if call.is_engine and re.match("build|compose (?:up|run|build)", call.action):
                    reason = "a step builds or starts images that the workflow does not name"
                    facts.append(unknown(Field.IMAGES, reason, call.name.span))
        return facts, {**parts, "every container": powers}


def _is_restricted(site: Site) -> bool:
    """Tell a sandbox from a container that only supplies a tool."""
    call = site.forms[0]
    return not call.is_engine or _RESTRICTING.search(" ".join(call.texts[: call.setting_count])) is not None


def _pins(facts: list[Fact]) -> Iterator[Fact]:
    for fact in facts:
        if isinstance(fact, Unpinned):
            yield fact
        elif isinstance(fact, Doubt) and not {Field.IMAGES, Field.ANYTHING}.isdisjoint(fact.about):
            yield unknown(Field.IMAGES, "the files do not show which image a step runs", fact.span)


def _reaches_past_the_job(fact: Fact) -> bool:
    """A new container that is given only the job's own files, such as a linter, gains nothing."""
    if isinstance(fact, Mount):
        return _OF_THE_JOB.match(identity(fact.source)) is None
    return isinstance(fact, Grant) and is_beyond_the_defaults(fact)
