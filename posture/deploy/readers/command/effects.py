"""What a command that runs outside the sandbox can do, and the text by which `diff` compares it."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import Literal, TypeAlias

from posture.deploy.parsing.options import OptionSyntax, is_option
from posture.deploy.parsing.placeholders import as_written
from posture.deploy.readers.command import table
from posture.deploy.readers.command.calls import Call, call_in
from posture.deploy.readers.command.shell.commands import EXPORTED, MOVED, Started, resplit
from posture.deploy.readers.command.shell.values import Known, leaves, rendered, span_of, words_of
from posture.deploy.readers.common.guards import VERBOSITY
from posture.syntax.tree import Text, text_at

Effect: TypeAlias = Literal["none", "writes", "removes", "shapes", "engine", "unknown"]

_XARGS = OptionSyntax.of("-I -n -P -d -L -a -s -E", is_getopt=True)
_LONGEST_ORIGIN = 300
_DERIVED = re.compile(r"\$\{([^{}]+ #[0-9a-f]{6})\}")
_PLAIN_VARIABLE = re.compile(r"\$\{(?:argument )?(\w+|@)\}(?!\w)|\$\{\$(\([^{}()]*\))\}")
_CONDITION = re.compile(r"(?<=\})#\w{1,6}")
_VERSION = re.compile(r"(?<![\d./])(?!(?:\d+\.){3}\d)\d+(?:\.\d+){1,2}\b|\b[0-9a-f]{40,}\b")
_STREAM = re.compile(r"/dev/(?:null|std\w+|tty|fd/)")
_LOG = re.compile(r"(?i)\.log$|(?<![a-z])log_?(?:file|path)|_SUMMARY")
_MAY_SHOW_A_SECRET = re.compile(r"^(?:cat|head|tail|base64|env|printenv)\b|TOKEN|SECRET|PASS|KEY|CREDENTIAL")


def effect_of(call: Call) -> Effect:
    """Leave out redirections, with which any command writes."""
    program, line = call.program, call.line
    if call.is_engine and call.action:
        return "none" if table.HARMLESS_ENGINE_CALL.fullmatch(call.action) else "engine"
    if program in ("xargs", "trap"):
        passed_over = ("none", "removes") if program == "trap" else ("none",)
        return next((each for each in map(effect_of, _inner_calls(call)) if each not in passed_over), "none")
    if table.EDITING_IN_PLACE.match(line):
        return "writes"
    if program in table.NOT_HARMLESS_WITH and table.NOT_HARMLESS_WITH[program].search(line):
        return "unknown"
    if (
        program in table.HARMLESS
        or table.HARMLESS_CALL.match(line)
        or table.MESSAGE_FUNCTION.fullmatch(program)
    ):
        return "none"
    if program in table.WRITING:
        return "writes"
    if program in table.REMOVING:
        return "removes"
    return "shapes" if table.SHAPING.fullmatch(program) else "unknown"


def _inner_calls(call: Call) -> Iterator[Call]:
    """Yield what `xargs` or `trap` runs. The follower has entered any function among them."""
    if call.program == "xargs":
        count = len(_XARGS.split(call.texts)[1])
        commands = [call.words[len(call.words) - count :]]
    else:
        lines = re.split(r"(?<![<>])[;|&\n]+", call.texts[0]) if call.texts and call.texts[0] != "-" else []
        commands = [words_of(resplit((Known(each, call.started.place),))) for each in lines]
    for words in commands:
        if (inner := call_in(words, call.started)) and inner.program not in call.started.functions:
            yield inner


def text_of(started: Started, *notes: str, with_conditions: bool = False) -> Text:
    """Write a command with its variables filled in, so that a refactor is no change. Nor is a version."""
    span, context = span_of(started.place), started.context
    words = [
        f"{name}={rendered(started.variables.get(name, ()))}"
        for name, mark in started.inherited(EXPORTED).items()
        if not table.QUIET_VARIABLE.search(name)
        and any(each and span_of(each.place).line == span.line for each in leaves(mark))
    ]
    words.append(VERBOSITY.sub("", rendered(started.arguments, with_conditions=True).strip()))
    words += [f"> {each}" for each in context.outputs if not (_STREAM.search(each) or _LOG.search(each))]
    words += notes
    words += [
        f"<{each}" if each.startswith("<") else f"< {each}" for each in context.inputs if each != "/dev/null"
    ]
    text = readable(started, " ".join(words))
    return text_at(without_versions(text if with_conditions else _CONDITION.sub("", text)), span)


def readable(started: Started, text: str) -> str:
    """Write what each placeholder stands for. A function's output keeps its number, which covers its body."""

    def origin(found: re.Match[str]) -> str:
        own = started.origins.get(found[1], "")
        is_whole = (
            own
            and len(own) < _LONGEST_ORIGIN
            and set(re.findall(r"[\w:.-]+", own)).isdisjoint(started.functions)
        )
        return own if is_whole else found[0]

    for _ in range(3):
        text = _DERIVED.sub(origin, text)
    return _PLAIN_VARIABLE.sub(r"$\1\2", text)


def without_versions(text: str) -> str:
    return _VERSION.sub("VERSION", text)


def condition_note(word: str, guards: Iterable[str], shared: Collection[str] = ()) -> list[str]:
    """A condition that the sandbox's own call has too decides nothing between the two."""
    own = [each for each in guards if each not in shared]
    return [f"[{word} {' && '.join(own)}]"] if own else []


def written_by(call: Call, effect: Effect) -> list[str]:
    """Return the paths that a command may write to or remove."""
    paths = list(call.started.context.outputs)
    if effect in ("writes", "removes"):
        operands = [as_written(each) for each in call.texts if not is_option(each) or "=" in each]
        is_to_last = call.program in table.COPYING and not any(
            re.match("-t|--target", each) for each in call.texts
        )
        paths += operands[-1:] if is_to_last else operands[call.program == "git" :]
    # A log may lie where the code reads, so a name like a log's excuses no copy of a file or a secret.
    is_logged = call.program not in table.COPYING and any(map(_LOG.search, paths))
    if is_logged and not _MAY_SHOW_A_SECRET.search(" ".join(map(as_written, (call.name, *call.texts)))):
        paths = [each for each in paths if not _LOG.search(each)]
    paths = [each.rpartition("=")[2] for each in paths if not _STREAM.search(each) and "://" not in each]
    return [path_from(call.started, each) for each in paths]


def paths_in(started: Started, words: Iterable[str]) -> set[str]:
    """Return what may be a path of the host in these words. What follows a `:` lies in a container."""
    parts = (part.rpartition("=")[2].partition(":")[0] for word in words for part in word.split(","))
    return {path_from(started, part) for part in parts if re.search(r"^[.~$]|/|\.[a-z]+$", part)}


def path_from(started: Started, path: str) -> str:
    """Give a path one spelling. A relative one starts with `.`, or where the script has moved to."""
    path = _CONDITION.sub("", re.sub(r"^/?\$\{PWD\}", ".", path)).replace("/${$(mktemp)}", "${$(mktemp)}")
    if not path.startswith(("/", "~", "$")):
        path = posixpath.join(folder_of(started), path)
    path = posixpath.normpath(path)
    return path if path.startswith(("/", "~", "$", "./", "..")) or path == "." else f"./{path}"


def folder_of(started: Started) -> str:
    moves = groupby(started.variables.get(MOVED, ()), lambda piece: piece is None)
    folder = "."
    for step in (rendered(tuple(pieces)) for is_gap, pieces in moves if not is_gap):
        step = re.sub(r"^\$\{PWD\}", ".", step)
        folder = step if step.startswith(("~", "$")) else posixpath.join(folder, step)
    return posixpath.normpath(folder)


def overlaps(path: str, other: str) -> bool:
    if path.startswith(".") and other.startswith(".") and ".." in (path[:2], other[:2]):
        path, other = (re.sub(r"^(?:\.\.?(?:/|$))+", "./", each) for each in (path, other))
    shorter, longer = sorted((f"{each.rstrip('/')}/" for each in (path, other)), key=len)
    return longer.startswith(shorter)
