"""What a script's simple commands do: they set variables, call functions, and start programs."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from posture.deploy.model.facts import Doubt
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.command.shell.flow import Context, Follower, negated
from posture.deploy.readers.command.shell.syntax import (
    ArrayItems,
    Chunk,
    Parts,
    Script,
    SimpleCommand,
    Substitution,
)
from posture.deploy.readers.command.shell.values import (
    Known,
    ScriptOffset,
    Unsettled,
    Value,
    constant,
    derived,
    either,
    fingerprint,
    leading_items,
    leaves,
    listed_items,
    rendered,
    span_of,
    split,
    with_each_leaf,
)
from posture.deploy.readers.command.table import MENTION
from posture.files.disk import is_absolute
from posture.findings import InputError, Span

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\[[^=]*)?(\+?=)?", re.ASCII)
_DECLARING = ("declare", "typeset", "local", "export", "readonly")
_READING = {
    "read": "REPLY",
    "mapfile": "MAPFILE",
    "readarray": "MAPFILE",
    "getopts": "OPTARG",
    "wait": "REPLY",
}
_EXISTS = re.compile(r"(?:! )?\[ (?:! )?-[defrxSLbc] (.+) \]")
_PRINTS_AN_ID = re.compile(
    r"(?s)\W*(?:sudo )?(?:docker|podman) (?:create|run\b.*\s(?:-[it]*d[it]*|--detach))\s"
)
_SYNTAX = re.compile(r"""[;&|<>()`$'"\\#{}\n]""")
# What a command inherits is kept among the variables, so that a subshell or a branch scopes it.
# No real name has a space.
MOVED = "cd "
EXPORTED = "export "
ULIMIT = "ulimit "
UMASK = "umask "
STOPS_ON_ERROR = "set -e"
_EXPORTS_ALL = "set -a"


class Started(NamedTuple):
    """A program that the script starts, or a builtin whose effect the follower does not work out."""

    arguments: Value
    place: ScriptOffset
    doubts: tuple[Doubt, ...]
    variables: Mapping[str, Value]
    """Those that are set as it starts, and what else it inherits."""
    context: Context
    skips: tuple[str, ...]
    functions: Collection[str]
    origins: Mapping[str, str]
    """The text behind each placeholder that stands for what a command prints or reads."""

    @property
    def has_moved(self) -> bool:
        """Whether the script has changed folder, so that a relative path may mean anything."""
        return bool(self.variables.get(MOVED))

    @property
    def guards(self) -> list[str]:
        """The conditions around it, and those under which its function has returned already."""
        return [*self.context.guards, *map(negated, self.skips)]

    @property
    def overrides(self) -> set[str]:
        """The variables in it that the script sets, and that a file which is not read may set again."""
        return {
            each.name for each in leaves(self.arguments) if isinstance(each, Unsettled) and each.is_override
        }

    def inherited(self, kind: str) -> dict[str, Value]:
        """Return what it inherits of one kind, such as `ULIMIT`, by name."""
        return {name[len(kind) :]: value for name, value in self.variables.items() if name.startswith(kind)}


class Shell(Follower):
    def __init__(self, script: Script, inputs: Inputs, *, for_digest: bool = False) -> None:
        super().__init__(script, inputs.variables, for_digest=for_digest)
        self.inputs = inputs
        self.folder = posixpath.dirname(script.source.path)
        """Where its relative paths start."""
        self.started: list[Started] = []
        self.scripts = {script.source.path: script}
        self._first = script
        self._running: list[Node] = []
        self._called: set[Node] = set()
        self._commands: list[list[Value]] = []
        self._skips: list[str] = []
        self.guards_of_words: dict[Span, dict[tuple[str, ...], None]] = {}
        """By where a word is written, the conditions under which it is put in a variable."""

    def lookup(self, name: str, place: ScriptOffset) -> Value:
        return self.variables.get(name, ()) if " " in name else super().lookup(name, place)

    def follow(self) -> list[Started]:
        self.run_all()
        return self.started

    def run_all(self) -> None:
        self.run_script(self.script)

    def run_script(self, script: Script) -> None:
        """Follow a script as a process of its own, and then each function that it does not call."""
        start, place = len(self.started), script.place(script.root)
        self._first, self.functions, self.doubts, self.misreadings = script, {}, {}, {}
        self._enter(script, script.root, place)
        for name, definitions in list(self.functions.items()):
            if any(body not in self._called for _, body in definitions):
                with self.subshell(place):
                    self._call(name, (Unsettled("@", place),), place)
        misread = self.misreadings.values()
        self.started[start:] = [
            each._replace(doubts=(*each.doubts, *misread)) for each in self.started[start:]
        ]

    def output_of(self, substitution: Substitution) -> Value:
        node, place = substitution.node, substitution.place
        outer, self._commands = self._commands, []
        with self.within(Context(self.context.guards, step=self.context.step)):
            self.run(node)
        commands, self._commands = self._commands, outer
        if node.type != "arithmetic_expansion" and (path := self._usual_output(commands, place)) is not None:
            return path
        written = self.script.written(node)
        program = constant(commands[0][0]) if commands and commands[0] else None
        label = program if program and re.fullmatch(r"[a-z_-]{1,20}", program) else ""
        origins = self._origins_with_functions(written, place)
        if label == "git" and written[2:].startswith("git rev-parse") and not self.for_digest:
            label = "git rev-parse"
        if label == "mktemp" and len(commands) == 1 and not self.for_digest:
            return Known("/", place), Unsettled("$(mktemp)", place)
        if len(commands) == 1 and _PRINTS_AN_ID.match(written) and not self.for_digest:
            return (Unsettled("the container's id", place, False, True),)
        [output] = self.standing_for(f"$({label}...)", place, written, origins)
        assert isinstance(output, Unsettled)
        is_number = node.type == "arithmetic_expansion"
        return (output._replace(splits=not is_number, is_number=is_number),)

    def _origins_with_functions(self, written: str, place: ScriptOffset) -> list[object]:
        texts, seen = [written], set[str]()
        for text in texts:
            for name in sorted(set(re.findall(r"[\w:.-]+", text)) & self.functions.keys() - seen):
                seen.add(name)
                texts += [script.written(body) for script, body in self.functions[name]]
        return [self.origins(text, place) for text in texts]

    def _usual_output(self, commands: list[list[Value]], place: ScriptOffset) -> Value | None:
        """For the few commands with which scripts find a folder, a program or their own user."""
        texts = [[constant(word) for word in words] for words in commands]
        if any(not words or words[0] in self.functions for words in texts):
            return None
        if len(texts) == 1 and texts[0] in (["id", "-u"], ["id", "-g"], ["nproc"]):
            return (Unsettled(f"$({' '.join(map(str, texts[0]))})", place, False, True),)
        options = ("--", "-f", "-e", "-m", "-P", "-L", "-v", "-p")
        operands = [[word for word in words[1:] if constant(word) not in options] for words in commands]
        shape = [(words[0], len(each)) for words, each in zip(texts, operands, strict=True)]
        if shape == [("pwd", 0)]:
            return self.lookup("PWD", place)
        if not shape or shape[0][1] != 1:
            return None
        value, path = operands[0][0], constant(operands[0][0])
        is_plain = not any(isinstance(each, Known) and each.given_as for each in value)
        if all(each in (("which", 1), ("type", 1), ("command", 1)) for each in shape):
            return either([each[0] for each in operands], "which program is installed")
        if shape in ([("realpath", 1)], [("readlink", 1)], [("cd", 1), ("pwd", 0)]):
            return (Known("./", place), *value) if path and path[0] not in "/.~" else value
        if shape == [("dirname", 1)] and path == ".":
            return (Known("..", place),)  # The script's own folder, which is really an absolute path.
        # A bare name has come from `command -v`, which prints a path.
        is_plain = is_plain and (self.for_digest or "/" in (path or ""))
        if shape == [("dirname", 1)] and path and is_plain and not path.endswith(("/", ".")) and path != "~":
            return (Known(posixpath.dirname(path) or ".", place),)
        return None

    def run_command(self, command: SimpleCommand, place: ScriptOffset) -> None:
        count = next(
            (n for n, word in enumerate(command.words) if not _is_assignment(word)), len(command.words)
        )
        assignments, words = command.words[:count], command.words[count:]
        for target in command.redirections:
            self.text(target)
        first = words[0][0] if words and len(words[0]) == 1 else None
        if isinstance(first, Chunk) and first.text in _DECLARING:
            self._declare(first.text, words[1:], place)
            return
        arguments = tuple(piece for word in words for piece in self.words(word))
        before = {name: self.variables.get(name) for name in map(_name_in, assignments)}
        for word in assignments:
            self._assign_word(word, place)
        if words:
            for name in map(_name_in, assignments):
                before.setdefault(EXPORTED + name, self.variables.get(EXPORTED + name))
                self._export(name, place)
            self._dispatch(arguments, place)
            self._put_back(before)

    def _export(self, name: str, place: ScriptOffset) -> None:
        self.variables[EXPORTED + name] = (Known(name, place),)

    def _put_back(self, earlier: dict[str, Value | None]) -> None:
        for name, value in earlier.items():
            self.variables.pop(name, None)
            self.variables.update({} if value is None else {name: value})

    def _assign_word(self, word: Parts, place: ScriptOffset) -> None:
        first = word[0]
        found = _ASSIGNMENT.match(first.text) if isinstance(first, Chunk) else None
        assert isinstance(first, Chunk)
        assert found
        name, rest = (
            found[1],
            first._replace(text=first.text[found.end() :], place=first.place.after(found.end())),
        )
        value = self.text((rest, *word[1:]) if rest.text or len(word) == 1 else word[1:])
        earlier = self.lookup(name, place)
        has_keys = any(
            isinstance(item[0], Chunk) and item[0].text.startswith("[") and not item[0].is_quoted
            for part in word
            if isinstance(part, ArrayItems)
            for item in part.items
        )
        is_array = any(isinstance(part, ArrayItems) for part in word)
        if found[2] or has_keys or (not is_array and None in leaves(earlier)):
            # One item changes, and posture does not follow which.
            value = (*earlier, None, *value, None, *derived(name, place, found[2]))
        elif found[3] == "+=":
            value = earlier + value
        self._note_guards(value, earlier)
        self.assign(name, value or (Known("", place),), place)
        if self.variables.get(_EXPORTS_ALL):
            self._export(name, place)

    def _declare(self, builtin: str, words: Sequence[Parts], place: ScriptOffset) -> None:
        options = ""
        for word in words:
            first = word[0]
            if isinstance(first, Chunk) and first.text[:1] in ("-", "+"):
                options += first.text
                continue
            if not (_is_assignment(word) or (len(word) == 1 and _name_in(word))):
                named = self.words(word)
                self._note((Known(builtin, place), None, *named), place)
                self._forget_named_by(named, place)
                continue
            name = _name_in(word)
            if (builtin == "export" or "x" in options) and not set(options) & set("fn+"):
                self._export(name, place)
            is_new = builtin in ("local", "declare", "typeset") and "g" not in options and "f" not in options
            if is_new and self.locals and name not in self.locals[-1]:
                self.locals[-1][name] = self.variables.get(name)
                if not _is_assignment(word) or None in leaves(self.variables.get(name, ())):
                    self.variables[name] = (
                        self.variables[name] if _is_assignment(word) and len(word) > 1 else ()
                    )
            elif "a" in options:
                self.variables.setdefault(name, ())
            if _is_assignment(word):
                self._assign_word(word, place)
            if "n" in options and builtin != "export":
                self.doubt(place, name, "the script sets a variable through another's name")
            elif set(options) & set("ilu"):
                self.assign(name, derived(name, place, fingerprint(self.lookup(name, place))), place)

    def _forget_named_by(self, words: Value, place: ScriptOffset) -> None:
        """For a command that sets variables to what posture cannot see."""
        items, rest = leading_items(words)
        starts = [constant(item[:2]) or constant(item[:1]) or "" for item in items]
        names = [re.match(r"[A-Za-z_]\w*(?=\+?=|\[)", start) for start in starts]
        if rest or not all(names):
            self._forget_all(fingerprint(words), place)
        for name in filter(None, names):
            self.assign(name[0], derived(name[0], place, fingerprint(words)), place)

    def _forget_all(self, cause: object, place: ScriptOffset) -> None:
        for name, value in list(self.variables.items()):
            if name not in ("IFS", "@") and " " not in name:
                is_own = not self.for_digest and all(
                    each.is_override
                    for each in leaves(value)
                    if isinstance(each, Unsettled) and each.name != "PWD"
                )
                other = Unsettled(name, place, is_override=is_own)
                self.assign(name, either([value, (other,)], str(cause) if self.for_digest else ""), place)

    def _dispatch(self, arguments: Value, place: ScriptOffset, *, finds_functions: bool = True) -> None:
        items, rest = leading_items(arguments)
        self._commands.append([*items, *([rest] if rest else [])])
        name, others = constant(items[0]) if items else None, listed_items(items[1:]) + rest
        texts = [constant(item) for item in items[1:]]
        if name in self.functions and finds_functions:
            self._call(name, others, place)
        elif (
            name in ("builtin", "time", "command")
            and texts[:1] != [None]
            and not str(texts[:1]).startswith("['-")
        ):
            self._dispatch(others, place, finds_functions=name == "time")
        elif name is None or not self._builtin(name, texts, others, place):
            self._call_by_chance(name, arguments, place)
            self._note(arguments, place)
            self.has_ended |= name == "exec" and bool(items[1:])

    def _note_guards(self, value: Value, earlier: Value) -> None:
        """A test that a path exists decides nothing about a word that holds the path."""
        guards = [*self.context.guards, *map(negated, self._skips)]
        if self.for_digest or self.has_ended or not guards:
            return
        places = {each.place for each in leaves(value) if each and each[0]}
        text = rendered(value, with_conditions=True)
        kept = tuple(each for each in guards if not ((found := _EXISTS.fullmatch(each)) and found[1] in text))
        for place in places.difference(each.place for each in leaves(earlier) if each):
            self.guards_of_words.setdefault(span_of(place), {})[kept] = None

    def _note(self, arguments: Value, place: ScriptOffset) -> None:
        self.spend(len(self.variables) // 4, place)
        doubts, variables = tuple(self.doubts.values()), dict(self.variables)
        around = self.context, tuple(self._skips), self.functions.keys(), self.origin_texts
        self.started.append(Started(arguments, place, doubts, variables, *around))

    def _builtin(self, name: str, texts: list[str | None], arguments: Value, place: ScriptOffset) -> bool:
        """False if it is none that changes what the script goes on with."""
        items, rest = leading_items(arguments)
        if name in ("exit", "return", "break", "continue"):
            # Outside a function or a loop, the shell only complains and goes on.
            waiting = self.jumps.get("return" if name == "return" else "break")
            if name != "exit" and waiting is not None:
                waiting.append(self.snapshot(place))
            if name == "return" and self.locals and not self.has_ended:
                self._skips.append(" && ".join(self.context.guards))
            if name in ("exit", "return"):
                self._note((Known("exit", place),), place)
            self.has_ended |= name == "exit" or waiting is not None
        elif name in ("cd", "pushd"):
            if [text for text in texts if text != "--"] not in (["."], ["./"]):
                moves = [each for each in items if not (constant(each) or "").startswith("-")]
                moves = moves if arguments else [(Known("~", place),)]
                self.assign(MOVED, (*self.lookup(MOVED, place), *listed_items(moves), *rest, None), place)
        elif name == "umask" and arguments:
            self.assign(UMASK, arguments, place)
        elif name == "ulimit" and not rest:
            self._ulimit(items, place)
        elif name == "set":
            for sign, letters, word in re.findall(r"([-+])(\w+)(?: (\w+))?", " ".join(map(str, texts))):
                for key, long_name in ((STOPS_ON_ERROR, "errexit"), (_EXPORTS_ALL, "allexport")):
                    if key[-1] in letters or word == long_name:
                        self.variables[key] = (Known(key, place),) if sign == "-" else ()
            start = next(
                (n for n, text in enumerate(texts) if text == "--" or not _is_option(texts, n)), None
            )
            if start is not None or rest:
                start = len(texts) if start is None else start + (texts[start] == "--")
                self._note_guards(arguments, self.lookup("@", place))
                self.assign("@", listed_items(items[start:]) + rest, place)
        elif name == "shift":
            count = (texts or ["1"])[0] or ""
            is_known = count.isascii() and count.isdigit() and not rest
            self.assign(
                "@", self.shifted(int(count[:9]), place) if is_known else (Unsettled("@", place),), place
            )
        elif name == "unset":
            names = [*texts, None] if rest else texts
            for text in () if "-f" in texts else names:
                if text is None or "[" in text:
                    self._forget_named_by(arguments, place)
                elif text == "IFS":
                    self.variables.pop(text, None)
                else:
                    self.variables[text] = ()
                    self._export(text, place)
        elif name in _READING or (name == "printf" and texts[:1] == ["-v"]):
            targets = texts[1:2] if name == "printf" else [*texts, _READING[name]]
            if name != "wait" and (targets[-2:-1] == [None] or targets == [None]):
                self._forget_all(name, place)
            for target in filter(None, targets):
                self.assign(target.partition("[")[0], self._read(name, target, arguments, place), place)
        elif name == "let":
            self.forget_numbers(
                " ".join(each.text for each in leaves(arguments) if isinstance(each, Known)), place
            )
        elif name in ("source", "."):
            self._source(texts[0] if texts else None, arguments, place)
        elif name == "eval":
            self._eval(arguments, place)
        elif name == "alias" and any(
            text is None or MENTION.search(text.partition("=")[0]) for text in texts
        ):
            self.doubt(
                place, fingerprint(arguments), "the script defines an alias, which can change a command"
            )
        else:
            return False
        return True

    def _read(self, builtin: str, target: str, arguments: Value, place: ScriptOffset) -> Value:
        """Return what `read` or the like puts in a variable."""
        origin: object = fingerprint(arguments)
        if builtin != "printf":
            origin = (
                place.source.line(span_of(place).line).split() if self.for_digest else self.context.inputs
            )
        value = derived(target[:40], place, origin)
        text = rendered(arguments) if builtin == "printf" else " < ".join(["", *self.context.inputs])
        self.origin_texts[rendered(value)[2:-1]] = f"$({builtin} {text.strip()})"
        return value

    def _ulimit(self, items: list[Value], place: ScriptOffset) -> None:
        """Keep each limit under its letter. A soft one gets an `S` too, since the code may raise it."""
        letters = "".join(text for item in items if (text := constant(item) or "").startswith("-"))
        is_soft, letter = "S" in letters and "H" not in letters, "f"
        for item in items:
            if (text := constant(item) or "").startswith("-"):
                letter = text.strip("-SH")[-1:] or letter
            else:
                self.assign(ULIMIT + ("S" if is_soft else "") + letter, item, place)

    def _call(self, name: str, arguments: Value, place: ScriptOffset) -> None:
        def run(script: Script, body: Node) -> None:
            self._called.add(body)
            self.spend(20, place)
            if self._running.count(body) > 1:
                self._forget_all(name, place)
                return
            self.locals.append({"@": self.variables.get("@")})
            self.assign("@", arguments, place)
            skips = list(self._skips)
            self._enter(script, body, place)
            self._skips = skips
            self._put_back(self.locals.pop())

        self.one_of([partial(run, *each) for each in self.functions[name]], name, place)

    def _enter(self, script: Script, node: Node, place: ScriptOffset) -> None:
        outer = self.script, self.limit
        self.script, self.limit = script, len(script.text)
        self._running.append(node)
        for error in script.errors if node == script.root else ():
            self.misread(script.place(error), script.written(error))
        with self.landing("return", place) if len(self._running) > 1 else nullcontext():
            self.run(node)
        self._running.pop()
        self.script, self.limit = outer

    def _call_by_chance(self, name: str | None, arguments: Value, place: ScriptOffset) -> None:
        """The functions that a command may run, although it does not name one outright."""
        if name not in (None, "trap", "xargs", "parallel"):
            return
        words = arguments if name else arguments[: arguments.index(None)] if None in arguments else arguments
        named = {
            word
            for each in leaves(words)
            if isinstance(each, Known)
            for word in re.split(r"[\s;]", each.text)
        }
        is_open = name is None and any(isinstance(each, Unsettled) for each in leaves(words))
        start = "".join(each.text for each in words[:2] if isinstance(each, Known) and each is not words[-1])
        for function, definitions in list(self.functions.items()):
            is_orphan = is_open and function.startswith(start) and self.script.text.count(function) == 1
            # With nothing to go by, once is enough to find what it starts and what it sets.
            is_orphan = is_orphan and (bool(start) or definitions[0][1] not in self._called)
            if (function in named or is_orphan) and not any(body in self._running for _, body in definitions):
                given = (Unsettled("@", place),) if name else arguments[len(words) :]
                self.one_of([lambda: None, partial(self._call, function, given, place)], function, place)

    def _source(self, name: str | None, arguments: Value, place: ScriptOffset) -> None:
        is_first = self.script is self._first
        path = beside(f"{self.folder or '.'}/" if is_first else self.script.source.path, name or "")
        is_near = name and not is_absolute(name) and name[0] != "~" and not self.variables.get(MOVED)
        if is_near and path not in self.scripts and self.inputs.files.exists(path):
            try:
                self.scripts[path] = Script(self.inputs.read(path))
            except InputError:
                is_near = False  # The error could quote a secret.
        script = self.scripts.get(path) if is_near else None
        # Its own relative paths would start at another folder than this script's.
        if script and posixpath.dirname(path) != posixpath.dirname(self.script.source.path):
            is_near = not re.search(r"BASH_SOURCE|(?:^|\s)(?:source|\.)\s", script.text)
        if script and is_near and script.root not in self._running:
            self._enter(script, script.root, place)
        else:
            self._note((Known("source", place), None, *arguments), place)
            self._forget_all(fingerprint(arguments), place)

    def _eval(self, arguments: Value, place: ScriptOffset) -> None:
        has_syntax = any(isinstance(each, Known) and _SYNTAX.search(each.text) for each in leaves(arguments))
        words = resplit(arguments)
        items, _ = leading_items(words)
        program = constant(items[0]) if items else None
        if program in ("set", "echo", "printf"):
            self._dispatch(words, place)
            return
        before = dict(self.doubts)
        if has_syntax:
            self.doubt(place, fingerprint(arguments), "`eval` reads the command a second time")
        self._dispatch(words, place)
        self.doubts = before
        if has_syntax or program is None or "=" in program or program in _DECLARING:
            self._forget_all(fingerprint(arguments), place)
            if program and (name := re.match(r"(\w+)\+?=", program)):
                self.assign(name[1], derived(name[1], place, fingerprint(arguments)), place)


def resplit(value: Value) -> Value:
    """Roughly the words that a second shell would find in it."""

    def without_quotes(piece: Known | Unsettled | None) -> list[Known | Unsettled | None]:
        return [
            piece._replace(text=re.sub(r"""['"\\]""", "", piece.text)) if isinstance(piece, Known) else piece
        ]

    return split(with_each_leaf(value, without_quotes, "without quotes"))


def _is_option(texts: list[str | None], index: int) -> bool:
    """Whether this word of `set` is an option, or the name that follows `-o`."""
    return bool(
        re.match("[-+]", texts[index] or "") or (index and re.fullmatch(r"[-+]\w*o", texts[index - 1] or ""))
    )


def _name_in(word: Parts) -> str:
    first = word[0]
    found = _ASSIGNMENT.match(first.text) if isinstance(first, Chunk) and not first.is_quoted else None
    return found[1] if found else ""


def _is_assignment(word: Parts) -> bool:
    text = "".join(part.text if isinstance(part, Chunk) and not part.is_quoted else "\0" for part in word)
    return re.match(r"[A-Za-z_]\w*(?:\[.*\])?\+?=", text, re.ASCII) is not None
