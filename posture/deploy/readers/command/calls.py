"""Finds the program in a command line, behind wrappers such as `sudo` and `timeout`."""

import posixpath
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from posture.deploy.model.facts import Doubt
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.options import OptionSyntax, is_option
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    as_written,
    display,
    filled,
    is_unset,
    part_of,
    shown,
    unset_reason,
)
from posture.deploy.parsing.settings import blocking_doubt, blocks_confirmation, unread
from posture.deploy.readers.command import table
from posture.deploy.readers.command.shell.commands import EXPORTED, Started
from posture.deploy.readers.command.shell.values import (
    Known,
    Value,
    Word,
    leaves,
    rendered,
    samples,
    span_of,
    words_of,
)
from posture.deploy.readers.docker.flags import RunFlags, read_flags
from posture.findings import InputError, Span
from posture.syntax.tree import Map, Text, map_at, text_at

_WHICH_ENGINE = blocks_confirmation((), "chooses the engine, or where it keeps its files")
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_ASSIGNMENT = re.compile(r"\w+(?==)")
_SET_BY_A_BUILD = re.compile(r"@(\w+)@")
_ON_A_CONTAINER = ("run", "exec", "update", "network connect")


@dataclass
class Call:
    """One form of a command."""

    started: Started
    name: Text
    """The word that names the program."""
    program: str = ""
    action: str = ""
    """An engine's subcommand, or `run` for any call that makes a sandbox."""
    words: list[Word] = field(default_factory=list)
    """Those after the program and its subcommand."""
    doubts: list[Doubt] = field(default_factory=list)
    wrappers: dict[str, Text] = field(default_factory=dict)
    user: Text | None = None
    """The account that `sudo` or the like starts it as."""
    assigned: dict[str, Text | None] = field(default_factory=dict)
    """The variables that a wrapper sets, or unsets with None."""
    clears_environment: bool = False
    has_moved: bool = False
    timeout: tuple[float, Text] | None = None
    """The seconds after which a wrapper sends a signal that ends an ordinary process."""

    @property
    def texts(self) -> list[Text]:
        return [word.text for word in self.words]

    @property
    def line(self) -> str:
        return " ".join([self.program, *self.texts])

    @property
    def is_root(self) -> bool:
        return self.user in ("root", "#0")

    @property
    def is_engine(self) -> bool:
        return self.program in table.ENGINES

    @cached_property
    def flags(self) -> RunFlags:
        """Those of `docker run` or `podman run`. Raises InputError if they are not valid."""
        return read_flags(self.texts, self.name.span, "podman" if self.program == "podman" else "docker")

    @cached_property
    def service(self) -> Map:
        """What the flags set, or nothing if they are not valid. That is an error only for the target."""
        with suppress(InputError):
            if self.is_engine and self.action == "run":
                return self.flags.service
        return map_at(self.name.span)

    @property
    def setting_count(self) -> int:
        """How many of the words may configure the sandbox. The rest are the image and the code's command."""
        end = self.service.get("image", self.service.get("rootfs"))
        ends = (
            index
            for index, text in enumerate(self.texts)
            if (text is end if self.is_engine else text == "--")
        )
        return next(ends, len(self.words))

    def exported(self) -> Iterator[tuple[Text, Text | None]]:
        """Yield each value that the script may put in its environment. None means that it is unset."""
        for name, mark in ({} if self.clears_environment else self.started.inherited(EXPORTED)).items():
            place = next((each.place for each in leaves(mark) if each), None)
            if place and name in self.started.variables and name not in self.assigned:
                for value in dict.fromkeys(samples(self.started.variables[name])):
                    yield text_at(name, span_of(place)), next((word.text for word in words_of(value)), None)
        for name, text in self.assigned.items():
            yield text_at(name, (text or self.name).span), text

    def splitting_doubts(self, count: int, syntax: OptionSyntax) -> Iterator[Doubt]:
        """Yield a doubt for each of the first `count` arguments that the shell could split.

        An option's value, or the image, is not where a script keeps its restrictions. Such a word may give
        the code more, but it hides no restriction, and to put it in quotes is no weakening.
        """
        options, _ = syntax.split(self.texts[:count], anywhere=True)
        values = {each.span for option in options for each in option.values}
        for index, (text, splits) in enumerate(self.words[:count]):
            is_image = index == self.setting_count and re.search("(?i)image|img", as_written(text))
            if splits and isinstance(text, Filled) and (text.span in values or is_image):
                # It is the variable that can hold more words, wherever it stands.
                for name in text.unset:
                    alone = filled(text.template, BLANK, {}, [name], 0)
                    yield replace(any_words_doubt(alone), content=digest_of(name), only_gives=True)
            elif splits:
                yield any_words_doubt(text)

    def engine_variable_doubts(self) -> Iterator[Doubt]:
        """A variable that is not exported counts too, since the caller may have exported it already."""
        variables = self.started.variables
        found = {
            name: (rendered(variables[name], with_conditions=True), self._span_of(variables[name]))
            for name in variables.keys() & table.ENGINE_VARIABLES
        }
        found |= {name: (text, text.span) for name, text in self.assigned.items() if text is not None}
        for name, (content, span) in sorted(found.items()):
            if name in table.VARIABLES_THAT_CHOOSE_AN_ENGINE:
                yield blocking_doubt(name, [name, content], span, _WHICH_ENGINE)
            elif name in table.PODMAN_VARIABLES and self.program == "podman":
                yield unread(name, content, span, f"{shown(name)} changes Podman's own settings")

    def _span_of(self, value: Value) -> Span:
        return span_of(next((each for each in leaves(value) if isinstance(each, Known)), self.started).place)


def any_words_doubt(text: Text) -> Doubt:
    reason = f"{shown(text)} is not known, and could be any flags (put it in quotes if it is a flag's value)"
    return unread(display(text), text, text.span, reason)


def call_in(words: Sequence[Word], started: Started) -> Call | None:
    """Return the sandbox or the engine that the words start, or else their first program."""
    if not words:
        return None
    call = Call(started, words[0].text, doubts=list(started.doubts), has_moved=started.has_moved)
    at = _past_wrappers(call, words)
    call.name, call.words = words[at].text, list(words[at + 1 :])
    call.program = posixpath.basename(call.name).removesuffix(".exe")
    if call.program in table.ONLY_NAMING or call.program in table.WRAPPERS:
        return call
    call.doubts += [any_words_doubt(word.text) for word in words[:at] if word.splits]
    for start in range(at, len(words)):
        if _is_known_program(call, words[start:], is_first=start == at):
            if start > at:
                first, before = words[at].text, [word.text for word in words[at:start]]
                reason = "it is started through a program that posture does not know"
                call.doubts.append(unread("a wrapper", before, first.span, reason))
            return call
    is_sudo = BLANK in call.name and "sudo" in as_written(call.name).lower() and call.words
    _is_known_program(call, words[at + 1 :] if is_sudo else words[at:], is_first=True, any_action=True)
    return call


def _past_wrappers(call: Call, words: Sequence[Word]) -> int:
    """Note what each wrapper does, and return where the program stands. The last word is never a wrapper."""
    at = 0
    while syntax := table.WRAPPERS.get(wrapper := posixpath.basename(words[at].text)):
        rest, options = deque(word.text for word in words[at + 1 :]), dict[str, Text | None]()
        assigned: dict[str, Text | None] = {}
        while rest and (rest[0].startswith("-") or _ASSIGNMENT.match(rest[0])):
            if is_option(rest[0]):
                for option in syntax.take(rest):
                    options[option.name] = option.value
                    if option.name == "--unset" and option.value:
                        assigned[option.value] = None
            elif found := _ASSIGNMENT.match(word := rest.popleft()):
                assigned[found[0]] = part_of(word, found.end() + 1)
            else:
                options[word] = None
        if wrapper == "timeout" and rest:
            call.timeout = _timeout(rest.popleft(), options.get("--signal")) or call.timeout
        if not rest or (wrapper == "command" and options.keys() & {"-v", "-V"}):
            break
        if wrapper in ("sudo", "doas"):
            call.user = options.get("--user") or text_at("root", words[at].text.span)
        if wrapper == "env" and options.keys() & {"-i", "-", "--ignore-environment"}:
            call.clears_environment, call.assigned = True, {}
        call.assigned |= assigned
        call.has_moved |= "--chdir" in options
        call.wrappers[wrapper], at = words[at].text, len(words) - len(rest)
    return at


def _timeout(duration: Text, signal: Text | None) -> tuple[float, Text] | None:
    found = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,9})?)([smhd]?)", duration)
    if found and float(found[1]) and re.fullmatch("(SIG)?(KILL|TERM)|9|15", signal or "TERM"):
        return float(found[1]) * _SECONDS[found[2]], duration
    return None


def _is_known_program(call: Call, words: Sequence[Word], *, is_first: bool, any_action: bool = False) -> bool:
    """Fill in the call if the first word names an engine, a sandbox, or a tool that gives one a network."""
    name, doubts = words[0].text, list[Doubt]()
    program = posixpath.basename(name).removesuffix(".exe")
    if isinstance(name, Filled) and BLANK in program:
        variables = " ".join(name.unset).lower()
        guess = "docker" if table.MENTION.search(variables) else ""
        program = next((each for each in table.SANDBOXES if each in variables), guess)
        reason = f"the program is not known: {unset_reason(name)}"
        doubts.append(unread(display(name), name, name.span, reason))
    elif (found := _SET_BY_A_BUILD.fullmatch(program)) and found[1].lower() in table.SANDBOXES:
        program = found[1].lower()
        doubts.append(unread(name, name, name.span, "the program is not known until a build fills it in"))
    at, action = 1, "run"
    if program in table.ENGINES:
        at, action = _subcommand(words, doubts)
        if action not in _ON_A_CONTAINER and not (any_action and (action or BLANK not in name)):
            return False
    elif program in ("slirp4netns", "pasta") and is_first:
        action = "network connect"
    elif program not in table.SANDBOXES or len(words) < 2 or not (is_first or words[1].text.startswith("-")):
        return False
    if len(words) == at + 1 and words[at].text in ("--help", "--version", "-h"):
        return False
    call.program, call.name, call.action, call.words = program, name, action, list(words[at:])
    call.doubts += doubts
    return True


def _subcommand(words: Sequence[Word], doubts: list[Doubt]) -> tuple[int, str]:
    """Return where its arguments start, and its name. The engine's own options come before it."""
    rest = deque(word.text for word in words[1:])
    while len(rest) > 1 and (word := rest[0]).startswith(("-", BLANK)):
        start = len(words) - len(rest)
        names = (
            [each.name for each in table.ENGINE_OPTIONS.take(rest)] if is_option(word) else [rest.popleft()]
        )
        taken = words[start : len(words) - len(rest)]
        written = [each.text for each in taken]
        if any(each.splits for each in taken) or (is_unset(word) and BLANK in "".join(names)):
            doubts.append(any_words_doubt(written[-1]))
        elif table.OPTION_THAT_CHOOSES_AN_ENGINE.fullmatch(names[-1]) and len(names) == 1:
            doubts.append(blocking_doubt(names[0], written, word.span, _WHICH_ENGINE))
        elif not table.ENGINE_LOGGING.issuperset(names):
            reason = "the engine has an option that posture does not read"
            doubts.append(unread("an option of the engine", written, word.span, reason))
    if rest and rest[0] in ("container", "image"):
        rest.popleft()
    count = 2 if rest and rest[0] in table.ENGINE_GROUPS else 1
    action = " ".join(list(rest)[:count])
    return len(words) - len(rest) + count, {"create": "run", "buildx build": "build"}.get(action, action)
