"""The sandboxes that a shell script starts. The script is parsed, and never run."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from posture.deploy.model.facts import Fact
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.command.bwrap import bwrap_facts
from posture.deploy.readers.command.calls import ENGINES, MENTION, Call, call_in
from posture.deploy.readers.command.engines import engine_facts, flags_of, later_change_doubts
from posture.deploy.readers.command.forms import in_any_form
from posture.deploy.readers.command.nsjail import nsjail_facts
from posture.deploy.readers.command.shell import Shell, Started, resplit
from posture.deploy.readers.command.syntax import Script
from posture.deploy.readers.command.values import (
    Choice,
    Value,
    combinations,
    conditions_in,
    constant,
    leading_items,
    leaves,
    span_of,
    words_of,
)
from posture.deploy.readers.common.containers import repository_of
from posture.findings import InputError, Source, Span

MOST_CALLS = 256
MOST_WORDS = 500_000
"""In all the forms that the script's calls can take."""

_CALL = re.compile(r"(?:docker|podman) +(?:run|create)|(?:bwrap|nsjail) ")
_TAKING_A_SCRIPT = re.compile(r"(?:.*/)?(?:(?:ba|da|z|k|s)?sh|su|sg|script|trap|flock|watch)")


@dataclass
class Site:
    """A call in the script, or several with one `--name`, in each form that it can take."""

    name: str | None
    forms: list[Call] = field(default_factory=list)
    images: set[str] = field(default_factory=set)
    choices: dict[int, list[Choice]] = field(default_factory=dict)
    """For each time that the script reaches it."""


class CommandReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        source = inputs.only_source("a script")
        self._folder = posixpath.dirname(source.path)
        self._sites: dict[str, Site] = {}
        self._aliases: dict[str, str] = {}
        self._changes: list[Call] = []
        self._words = 0
        script = Script(source)
        try:
            if MENTION.search(source.text) or re.search(r"(?:^|\s)(?:source|\.)\s", source.text):
                self._collect(Shell(script, inputs).follow())
        except RecursionError:
            raise InputError("the script nests too deeply to follow", "simplify it", Span(source)) from None
        for error in script.errors:
            if _CALL.search(script.written(error) if self._sites else source.text):
                fix = "check it with `bash -n`; if it is valid, simplify this part or bind it as `opaque`"
                raise InputError(
                    "posture cannot parse the script from here", fix, span_of(script.place(error))
                )
        if not self._sites:
            what = (
                "has no `docker run`, `podman run`, `bwrap` or `nsjail` call"
                if source.text.strip()
                else "is empty"
            )
            raise InputError(f"{source.path} {what}", "name the script that starts the sandbox", Span(source))

    def _collect(self, commands: list[Started]) -> None:
        places: dict[tuple[int, int, str], list[tuple[Call, Started]]] = {}
        for started in commands:
            for call in self._calls(started):
                if call.action != "run":
                    self._changes.append(call)
                    continue
                # Behind a function that runs its arguments, only the words tell one call from another.
                is_direct = call.name.span.line <= span_of(started.place).line
                place = span_of(started.place) if is_direct else call.name.span
                places.setdefault((place.line, place.column, place.path), []).append((call, started))
        bounds.at_most(MOST_CALLS, len(places), "calls that start a sandbox", None)
        counts: dict[str, int] = {}
        for _, calls in sorted(places.items(), key=lambda each: each[0]):
            program = min(call.program for call, _ in calls)
            counts[program] = counts.get(program, 0) + 1
            self._add(f"{program}-{counts[program]}", calls)

    def _add(self, numbered: str, calls: list[tuple[Call, Started]]) -> None:
        names = [_name_and_image(call) for call, _ in calls]
        # Forms of one command belong together, even if its name is not the same in all.
        by_command: dict[int, set[str | None]] = {}
        for (_, started), (name, _) in zip(calls, names, strict=True):
            by_command.setdefault(id(started), set()).add(name)
        is_named = all(len(each) == 1 for each in by_command.values())
        for (call, started), (name, image) in zip(calls, names, strict=True):
            name = name if is_named else None
            site = self._sites.setdefault(name or numbered, Site(name))
            site.forms.append(call)
            site.images.add(image)
            if id(started) not in site.choices:
                site.choices[id(started)] = list(conditions_in(started.arguments))
            self._aliases.setdefault(numbered, name or numbered)

    def _calls(self, started: Started) -> Iterator[Call]:
        arguments, doubts = started.arguments, list(started.doubts)
        if not any(each and MENTION.search(each[0]) for each in leaves(arguments)):
            return
        span, programs = (
            span_of(started.place),
            [constant(each) or "" for each in leading_items(arguments)[0][:3]],
        )
        forms, is_whole = combinations(arguments)
        if not is_whole:
            reason = "too many conditions shape this command for posture to try them all"
            doubts.append(unread("its conditions", None, span, reason))
        for form in dict.fromkeys(self._counted(forms, span)):
            call = call_in(words_of(form), started.environment)
            if call is None and any(map(_TAKING_A_SCRIPT.fullmatch, programs)):
                call = call_in(words_of(resplit(form)), started.environment)
            if call:
                yield replace(
                    call, doubts=doubts + call.doubts, has_moved=call.has_moved or started.has_moved
                )

    def _counted(self, forms: Iterator[Value], span: Span) -> Iterator[Value]:
        for form in forms:
            self._words += form.count(None)
            bounds.at_most(MOST_WORDS, self._words, "words in all the forms of its commands", span)
            yield form

    def targets(self) -> list[str]:
        return list(self._sites)

    def spellings(self) -> list[str]:
        return [*self._sites, *self._aliases]

    def find(self, target: str) -> str | None:
        return target if target in self._sites else self._aliases.get(target)

    def twins(self, target: str) -> list[str]:
        images = self._sites[target].images
        return [name for name, each in self._sites.items() if name != target and each.images & images]

    def read(self, target: str) -> Reading:
        site = self._sites[target]
        first, opened = site.forms[0], dict[str, Source]()
        readings, errors = list[list[Fact]](), list[InputError]()
        for call in site.forms:
            with self._inputs.for_one_target():
                try:
                    readings.append([*call.doubts, *self._facts(call)])
                except InputError as error:
                    errors.append(error)
                opened |= self._inputs.opened
        if not readings:
            raise errors[0]
        neighbours = [each.text.split() for path, each in opened.items() if path not in self._inputs.opened]
        self._inputs.opened |= opened
        span = first.name.span
        facts, parts = in_any_form(readings, [each for own in site.choices.values() for each in own], span)
        if errors:
            facts.append(
                unread(
                    "one form of the command",
                    None,
                    errors[0].span or span,
                    "under some conditions the command is not valid",
                )
            )
        for change in self._changes:
            facts += later_change_doubts(change, first, site.name)
        meaning = sorted({digest_of([call.program, call.is_root, call.texts]) for call in site.forms})
        kind = "container" if all(call.program in ENGINES for call in site.forms) else "process"
        return Reading(span, facts, [meaning, neighbours], kind, parts)

    def _facts(self, call: Call) -> list[Fact]:
        if call.program == "bwrap":
            return bwrap_facts(call)
        folder = None if call.has_moved else self._folder
        return (engine_facts if call.program in ENGINES else nsjail_facts)(call, self._inputs, folder)


def _name_and_image(call: Call) -> tuple[str | None, str]:
    """A sandbox with no image has its program in that place."""
    if call.program not in ENGINES:
        return None, call.program
    try:
        service = flags_of(call).service
    except InputError:
        return None, ""  # It is raised again if this call is the target.
    name, image = service.get("container_name"), service.get("image")
    is_plain = (
        isinstance(name, str) and not isinstance(name, Filled) and re.fullmatch(r"\w[\w.-]{0,200}", name)
    )
    repository = repository_of(image) if isinstance(image, str) else ""
    return str(name) if is_plain else None, repository
