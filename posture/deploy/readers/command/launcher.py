"""The commands of one script, and the sandboxes among them."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from posture.deploy.parsing import bounds
from posture.deploy.parsing.placeholders import Filled
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import beside
from posture.deploy.readers.command import table
from posture.deploy.readers.command.calls import Call, call_in
from posture.deploy.readers.command.effects import effect_of
from posture.deploy.readers.command.shell.commands import EXPORTED, Shell, Started, resplit
from posture.deploy.readers.command.shell.syntax import Script
from posture.deploy.readers.command.shell.values import (
    Value,
    combinations,
    constant,
    leading_items,
    leaves,
    samples,
    span_of,
    words_of,
)
from posture.deploy.readers.common.containers import repository_of
from posture.files.disk import is_absolute
from posture.findings import InputError, Span
from posture.syntax.tree import Text

MOST_CALLS = 256
MOST_WORDS = 500_000
"""In all the forms that the script's calls can take."""
_MOST_SCRIPTS_DEEP = 3

_TAKING_A_SCRIPT = re.compile(r"(?:.*/)?(?:(?:ba|da|z|k|s)?sh|su|sg|script|trap|flock|watch)")
_SHEBANG = re.compile(r"#!.*\b(?:ba|da|z|k)?sh\b")


@dataclass
class Site:
    """A call in the script, or several with one `--name`, in each form that it can take."""

    name: str | None
    forms: list[Call] = field(default_factory=list)
    images: set[str] = field(default_factory=set)

    @property
    def guards(self) -> list[str]:
        """The conditions that lead to it. Those that pick one of several calls are left out."""
        by_place: dict[object, dict[str, None]] = {}
        for call in self.forms:
            by_place.setdefault(call.started.place, {}).update(dict.fromkeys(call.started.guards))
        first, *others = by_place.values()
        return [each for each in first if all(each in own for own in others)]


class Launcher:
    def __init__(self, shell: Shell, depth: int = 0) -> None:
        self.shell, self._depth = shell, depth
        self.sites: dict[str, Site] = {}
        self.aliases: dict[str, str] = {}
        """The target that each name of the form `PROGRAM-N` stands for."""
        self.dockerfiles: set[str] = set()
        """Those that were read, which the digest leaves out."""
        self._words = 0
        self._scripts: dict[int, Launcher | None] = {}
        try:
            self.calls = [call for started in shell.follow() for call in self._forms(started)]
        except RecursionError:
            span = Span(shell.script.source)
            raise InputError("the script nests too deeply to follow", "simplify it", span) from None
        self._find_sites()

    def reached(self) -> Iterator[tuple["Launcher", Call]]:
        """Yield each call with the script that makes it. Those of a script that this one runs come too."""
        for call in self.calls:
            yield self, call
            if inner := self.script_run_by(call):
                yield from inner.reached()

    def local_paths(self, name: str) -> list[str]:
        """Return what a relative name may mean in the repository: beside the script, or at the top."""
        name = re.sub(r"^/?\$\{PWD\}", ".", name)
        if not re.fullmatch(r"[\w./@+-]+", name) or is_absolute(name):
            return []
        near = dict.fromkeys([beside(f"{self.shell.folder or '.'}/", name), posixpath.normpath(name)])
        return [each for each in near if not each.startswith("..") and self.shell.inputs.files.exists(each)]

    def local_file(self, name: str) -> str | None:
        return next(
            (each for each in self.local_paths(name) if not self.shell.inputs.files.is_dir(each)), None
        )

    @cached_property
    def engine_calls(self) -> list[Call]:
        return [each for _, each in self.reached() if each.is_engine and each.action]

    @cached_property
    def may_set_a_firewall(self) -> bool:
        return any(effect_of(each) == "shapes" for _, each in self.reached())

    def script_path(self, call: Call) -> tuple[str, Text] | None:
        """Return the file of the repository that the call runs, and the word that names it."""
        is_shell = table.SHELLS.fullmatch(call.program) or call.program == "source"
        words = [each for each in call.texts if not each.startswith("-")] if is_shell else [call.name]
        if not words or call.action or not (is_shell or "/" in words[0]):
            return None
        path = self.local_file(words[0].template if isinstance(words[0], Filled) else words[0])
        return (path, words[0]) if path else None

    def script_run_by(self, call: Call) -> "Launcher | None":
        """Follow a shell script of the repository that the call runs. None if that cannot be done."""
        if id(call) not in self._scripts:
            try:
                self._scripts[id(call)] = self._follow(call)
            except InputError:
                self._scripts[id(call)] = None  # The file is then watched as text.
        return self._scripts[id(call)]

    def _follow(self, call: Call) -> "Launcher | None":
        if self._depth >= _MOST_SCRIPTS_DEEP or not (found := self.script_path(call)):
            return None
        source, started = self.shell.inputs.read(found[0]), call.started
        if found[1] is call.name and not (_SHEBANG.match(source.text) or source.path.endswith(".sh")):
            return None
        shell = Shell(Script(source), self.shell.inputs)
        exported = started.inherited(EXPORTED)
        shell.variables = {k: v for k, v in started.variables.items() if " " in k or k in exported}
        shell.context = started.context._replace(guards=tuple(started.guards))
        shell.steps = self.shell.steps
        launcher = Launcher(shell, self._depth + 1)
        self.shell.steps = shell.steps
        return launcher

    def _forms(self, started: Started) -> Iterator[Call]:
        arguments, span = started.arguments, span_of(started.place)
        may_be_a_sandbox = any(each and table.MENTION.search(each[0]) for each in leaves(arguments))
        forms, is_whole = combinations(arguments) if may_be_a_sandbox else (samples(arguments), True)
        programs = [constant(each) or "" for each in leading_items(arguments)[0][:3]]
        for form in dict.fromkeys(self._counted(forms, span)):
            call = call_in(words_of(form), started)
            if (
                call
                and not call.action
                and may_be_a_sandbox
                and any(map(_TAKING_A_SCRIPT.fullmatch, programs))
            ):
                inner = call_in(words_of(resplit(form)), started)
                call = inner if inner and inner.action else call
            if call and not is_whole:
                reason = "too many conditions shape this command for posture to try them all"
                # Each option is still tried, and `diff` compares what they give.
                call.doubts.append(
                    replace(unread("its conditions", None, span, reason), is_summary=True, only_gives=True)
                )
            if call:
                yield call

    def _counted(self, forms: Iterator[Value], span: Span) -> Iterator[Value]:
        for form in forms:
            self._words += form.count(None)
            bounds.at_most(MOST_WORDS, self._words, "words in all the forms of its commands", span)
            yield form

    def _find_sites(self) -> None:
        places: dict[tuple[int, int, str], list[Call]] = {}
        for call in self.calls:
            if call.action == "run":
                # Behind a function that runs its arguments, only the words tell one call from another.
                place = span_of(call.started.place)
                place = place if call.name.span.line <= place.line else call.name.span
                places.setdefault((place.line, place.column, place.path), []).append(call)
        bounds.at_most(MOST_CALLS, len(places), "calls that start a sandbox", None)
        counts: dict[str, int] = {}
        for _, calls in sorted(places.items(), key=lambda each: each[0]):
            program = min(call.program for call in calls)
            counts[program] = counts.get(program, 0) + 1
            self._add(f"{program}-{counts[program]}", calls)

    def _add(self, numbered: str, calls: list[Call]) -> None:
        names = [_name_and_image(call) for call in calls]
        # Forms of one command belong together, even if its name is not the same in all.
        by_command: dict[int, set[str | None]] = {}
        for call, (name, _) in zip(calls, names, strict=True):
            by_command.setdefault(id(call.started), set()).add(name)
        is_named = all(len(each) == 1 for each in by_command.values())
        for call, (name, image) in zip(calls, names, strict=True):
            name = name if is_named else None
            site = self.sites.setdefault(name or numbered, Site(name))
            site.forms.append(call)
            site.images.add(image)
            self.aliases.setdefault(numbered, name or numbered)


def _name_and_image(call: Call) -> tuple[str | None, str]:
    """A sandbox with no image has its program in that place."""
    if not call.is_engine:
        return None, call.program
    name, image = call.service.get("container_name"), call.service.get("image")
    is_plain = (
        isinstance(name, str) and not isinstance(name, Filled) and re.fullmatch(r"\w[\w.-]{0,200}", name)
    )
    repository = repository_of(image) if isinstance(image, str) else ""
    return str(name) if is_plain else None, repository
