"""Finds the sandbox in a command line, behind wrappers such as `sudo` and `timeout`."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.grants import Grant
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, is_unset, shown, spelled, unset_reason
from posture.deploy.parsing.settings import clouded, clouds, unread
from posture.deploy.readers.command.values import Word
from posture.deploy.rules.judging import judge
from posture.findings import Span
from posture.syntax.tree import Text

ENGINES = ("docker", "podman")
PROGRAMS = (*ENGINES, "bwrap", "nsjail")
MENTION = re.compile("docker|podman|bwrap|nsjail|slirp4netns|pasta|engine|runtime|container", re.IGNORECASE)

# For each wrapper, its options that take a value.
_WRAPPERS = {
    "exec": "-a",
    "command": "",
    "sudo": "-u -g -C -D -h -p -r -t -T -U --user --group --chdir --host --prompt",
    "doas": "-u -C",
    "env": "-u -C --unset --chdir",
    "timeout": "-k -s --kill-after --signal",
    "nice": "-n --adjustment",
    "ionice": "-c -n --class --classdata",
    "stdbuf": "-i -o -e",
    "time": "-f -o --format --output",
    **dict.fromkeys(("nohup", "setsid", "winpty"), ""),
}
_ONLY_NAMING = frozenset(
    {"echo", "printf", "which", "type", "hash", "man", "grep", "pgrep", "logger", "test", "[", ":", "true"}
    | {"apt", "apt-get", "dnf", "yum", "apk", "brew", "pacman", "ls", "cp", "mv", "ln", "chmod", "install"}
)
_ENGINE_OPTIONS = (
    "-H --host -c --context --config -l --log-level --tlscacert --tlscert --tlskey --root --runroot --runtime"
    " --runtime-flag --storage-driver --storage-opt --url --connection --identity --cgroup-manager --conmon"
    " --events-backend --hooks-dir --tmpdir --module"
)
_LOGGING = ("-l", "--log-level", "-D", "--debug", "--events-backend", "--syslog", "--noout")
_WHICH_ENGINE = clouds((), "chooses the engine, or where it keeps its files")
_CHOOSING_AN_ENGINE = re.compile(
    r"-H|-c|--(?:host|context|config|tls\w*|url|connection|identity|remote|r\w*oot|storage-driver)"
)
_CHOOSING_VARIABLES = (
    "DOCKER_HOST DOCKER_CONTEXT DOCKER_CONFIG DOCKER_API_VERSION CONTAINER_HOST CONTAINER_CONNECTION"
    " CONTAINERS_STORAGE_CONF CONTAINERS_REGISTRIES_CONF STORAGE_DRIVER HOME XDG_CONFIG_HOME XDG_RUNTIME_DIR"
)
# These change the defaults of Podman's flags, or the programs that it starts.
_PODMAN_VARIABLES = (
    "CONTAINERS_CONF CONTAINERS_CONF_OVERRIDE CONTAINERS_HELPER_BINARY_DIR PODMAN_USERNS STORAGE_OPTS"
)
ENGINE_VARIABLES = frozenset(f"{_CHOOSING_VARIABLES} {_PODMAN_VARIABLES}".split())
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


class SetVariable(NamedTuple):
    content: object
    span: Span


@dataclass
class Call:
    program: str
    name: Text
    """The word that names the program."""
    action: str = "run"
    """For an engine, its subcommand."""
    words: list[Word] = field(default_factory=list)
    """Those after the program and its subcommand."""
    doubts: list[Doubt] = field(default_factory=list)
    is_root: bool = False
    """It is started through `sudo` or the like."""
    environment: dict[str, SetVariable] = field(default_factory=dict)
    """Those of `ENGINE_VARIABLES` that the script sets for it."""
    clears_environment: bool = False
    has_moved: bool = False
    timeout: tuple[float, Text] | None = None
    """The seconds after which a wrapper sends a signal that ends an ordinary process."""

    @property
    def texts(self) -> list[Text]:
        return [word.text for word in self.words]

    def splitting_doubts(self, count: int) -> Iterator[Doubt]:
        """For those of the first words that may turn into several."""
        for text, splits in self.words[:count]:
            if splits:
                yield any_words_doubt(text)

    def environment_doubts(self) -> Iterator[Doubt]:
        for name, (content, span) in sorted(self.environment.items()):
            if name in _CHOOSING_VARIABLES.split():
                yield clouded(name, [name, content], span, _WHICH_ENGINE)
            elif self.program == "podman":
                yield unread(name, content, span, f"{shown(name)} changes Podman's own settings")


def any_words_doubt(text: Text) -> Doubt:
    reason = f"{shown(text)} is not known, and could be any flags (put it in quotes if it is a flag's value)"
    return unread(spelled(text), text, text.span, reason)


def with_defaults_in_doubt(facts: Sequence[Fact], span: Span) -> Iterator[Fact]:
    """What is not read may set what the rest leaves out, so the defaults, at `span`, contradict nothing."""
    for fact in facts:
        verdicts = judge([fact], span, always=()).values() if fact.span == span else ()
        if isinstance(fact, Grant) and any(each.outcome == "contradicted" for each in verdicts):
            reason = f"unless what is not read says otherwise, it is given {fact.value}"
            yield unknown(fact.controls, reason, span, digest_of(fact.value))
        else:
            yield fact


def call_in(words: Sequence[Word], environment: Mapping[str, SetVariable]) -> Call | None:
    if not words:
        return None
    call, at = Call("", words[0].text, environment=dict(environment)), 0
    while at < len(words) and (wrapper := posixpath.basename(words[at].text)) in _WRAPPERS:
        if wrapper == "command" and words[at + 1 : at + 2] and words[at + 1].text in ("-v", "-V"):
            return None
        at = _unwrap(call, wrapper, words, at + 1)
    if at >= len(words) or posixpath.basename(words[at].text) in _ONLY_NAMING:
        return None
    call.doubts += [any_words_doubt(word.text) for word in words[:at] if word.splits]
    for start in range(at, len(words)):
        if _starts_a_sandbox(call, words[start:], is_certain=start == at):
            if start > at:
                first, before = words[at].text, [word.text for word in words[at:start]]
                reason = "it is started through a program that posture does not know"
                call.doubts.append(unread("a wrapper", before, first.span, reason))
            return call
    return None


def _unwrap(call: Call, wrapper: str, words: Sequence[Word], at: int) -> int:
    options: dict[str, str] = {}
    while at < len(words) and re.match(r"-|\w+=", word := words[at].text):
        takes_value = word in _WRAPPERS[wrapper].split()
        name, _, value = word.partition("=")
        options[name] = words[at + 1].text if takes_value and at + 1 < len(words) else value
        if name in ENGINE_VARIABLES:
            call.environment[name] = SetVariable(word, word.span)
        at += 1 + takes_value
    if wrapper in ("sudo", "doas"):
        call.is_root = options.get("-u", options.get("--user", "root")) in ("root", "#0")
    call.has_moved |= bool({"-C", "-D", "--chdir"} & options.keys())
    if wrapper == "env":
        sets_some = any(not name.startswith("-") for name in options)
        call.clears_environment = bool({"-i", "-", "--ignore-environment"} & options.keys()) and not sets_some
    if wrapper == "timeout" and at < len(words):
        found = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,9})?)([smhd]?)", words[at].text)
        signals = [value or name[2:] for name, value in options.items() if name.startswith(("-s", "--s"))]
        if (
            found
            and float(found[1])
            and all(re.fullmatch("(SIG)?(KILL|TERM)|9|15", each) for each in signals)
        ):
            call.timeout = float(found[1]) * _SECONDS[found[2]], words[at].text
        return at + 1
    return at


def _starts_a_sandbox(call: Call, words: Sequence[Word], *, is_certain: bool) -> bool:
    """Fills in the call if the first word names one of the programs."""
    name, doubts = words[0].text, list[Doubt]()
    program = posixpath.basename(name).removesuffix(".exe")
    if isinstance(name, Filled) and BLANK in program:
        variables = " ".join(name.unset).lower()
        guess = "docker" if MENTION.search(variables) else ""
        program = next((each for each in PROGRAMS if each in variables), guess)
        doubts.append(
            unread(spelled(name), name, name.span, f"the program is not known: {unset_reason(name)}")
        )
    at, action = 1, "run"
    if program in ENGINES:
        at, action = _subcommand(words, doubts)
        if action not in ("run", "create", "exec", "update", "network connect"):
            return False
    elif program in ("slirp4netns", "pasta") and is_certain:
        action = "network connect"
    elif program not in PROGRAMS or len(words) < 2 or not (is_certain or words[1].text.startswith("-")):
        return False
    if len(words) == at + 1 and words[at].text in ("--help", "--version", "-h"):
        return False
    call.program, call.name, call.words = program, name, list(words[at:])
    call.action = "run" if action == "create" else action
    call.doubts += doubts
    return True


def _subcommand(words: Sequence[Word], doubts: list[Doubt]) -> tuple[int, str]:
    """Where its arguments start, and its name. The engine's own options come before it."""
    at = 1
    while at + 1 < len(words) and ((word := words[at].text).startswith("-") or BLANK in word[:1]):
        end = at + 1 + (word in _ENGINE_OPTIONS.split())
        name, written = word.partition("=")[0], [each.text for each in words[at:end]]
        if any(each.splits for each in words[at:end]) or (is_unset(word) and BLANK in name):
            doubts.append(any_words_doubt(written[-1]))
        elif _CHOOSING_AN_ENGINE.fullmatch(name):
            doubts.append(clouded(name, written, word.span, _WHICH_ENGINE))
        elif name not in _LOGGING:
            doubts.append(
                unread(
                    "an option of the engine",
                    written,
                    word.span,
                    "the engine has an option that posture does not read",
                )
            )
        at = end
    names = [str(word.text) for word in words[at : at + 2]]
    if names[:1] == ["container"]:
        return at + 2, "".join(names[1:])
    return (at + 2, " ".join(names)) if names[:1] == ["network"] else (at + 1, "".join(names[:1]))
