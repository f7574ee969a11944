"""Turns the parts of a word into what it may stand for, given what the variables may hold."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.readers.command.shell.syntax import ArrayItems, Chunk, Parameter, Parts, Substitution
from posture.deploy.readers.command.shell.values import (
    Choice,
    Known,
    ScriptOffset,
    Unsettled,
    Value,
    constant,
    derived,
    either,
    fingerprint,
    globbed,
    leading_items,
    leaves,
    listed_items,
    rendered,
    size_of,
    span_of,
    split,
    unsplit,
    without_double_gaps,
)
from posture.findings import Source

MOST_STEPS = 300_000
LARGEST_VALUE = 4000

_NUMBERS = frozenset({"$", "?", "!", "#", "RANDOM", "SRANDOM", "UID", "EUID", "PPID", "BASHPID", "SECONDS"})
_VARIABLE = re.compile(r"\$([A-Za-z_]\w*|[\d@*])|\$\{(\w+|[@*])\}|\$\{[#!]?(\w+)", re.ASCII)
# Comments on lines of their own, and messages.
_NO_EFFECT = re.compile(r"^[ \t]*+(?:#(?!!).*|(?:echo|printf) [^;&|\n`]*>&2)$", re.MULTILINE)
_ARITHMETIC = re.compile(r"\(\((?:[^()$\n]|\$\w|\$?\([^()\n]*\)|\((?:[^()\n]|\([^()\n]*\))*\))*+\)\)")
_BARE_NAME = re.compile(r"(?<![\w${]|.(?<=\$\())[A-Za-z_]\w*")
_SPELLINGS = [
    (_NO_EFFECT, ""),
    (re.compile(r"\\\n"), ""),
    (re.compile(r"\$\{(\w+):?-\}"), r"${\1}"),
    (re.compile(r"`([^`]*)`"), r"$(\1)"),
    (re.compile(r"'([\w./:=-]*)'"), r"\1"),
    (re.compile(r"\[(\[)(?= )|(?<= )\](\])|(?<= )=(=)(?= )"), r"\1\2\3"),
]


class Expander(ABC):
    def __init__(self, given: Mapping[str, str], *, for_digest: bool) -> None:
        self.given = given
        self.for_digest = for_digest
        """Probe records hold a digest of the words as they are written, so nothing is simplified for it."""
        self.has_given_up = False
        """A value grew too large to follow, so any line of the script could be part of it."""
        self.origin_texts: dict[str, str] = {}
        """The text behind each placeholder that stands for what a command prints, or for a changed value."""
        self.variables: dict[str, Value] = {}
        self.steps = 0

    @abstractmethod
    def output_of(self, substitution: Substitution) -> Value: ...

    def spend(self, steps: int, place: ScriptOffset) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            bounds.at_most(MOST_STEPS, self.steps, "steps to follow", span_of(place))

    def lookup(self, name: str, place: ScriptOffset) -> Value:
        if name in self.variables:
            return self.variables[name]
        if name in self.given:
            given = (Known(self.given[name], place, name),)
            return split(given) if name == "@" else given
        own_name = f"./{place.source.path.rpartition('/')[2]}"
        if usual := {"HOME": "~", "IFS": " \t\n", "0": own_name, "BASH_SOURCE": own_name}.get(name):
            return (Known(usual, place),)
        if name == "PWD":
            # The slash tells a path from a flag, and from the name of a volume.
            return (Known("/", place), Unsettled(name, place))
        return (Unsettled(name, place, name not in _NUMBERS, name in _NUMBERS),)

    def assign(self, name: str, value: Value, place: ScriptOffset) -> None:
        self.spend(len(value) // 16, place)
        value = value if self.for_digest else without_double_gaps(value)
        if size_of(value) > LARGEST_VALUE:
            self.has_given_up = True
            value = derived(name, place, _digest_of_script(place.source) if self.for_digest else "")
        self.variables[name] = value

    def origins(self, written: str, place: ScriptOffset) -> list[object]:
        """Return all that some shell text depends on, whatever its layout."""
        written = written if self.for_digest else _NO_EFFECT.sub("", written)
        names = dict.fromkeys(re.findall(r"[A-Za-z_]\w*|(?<=[${])[\d@*]", written))
        values = [self.variables.get(name if name[0].isalpha() or name[0] == "_" else "@") for name in names]
        self.spend(len(names) + sum(len(each) for each in values if each), place)
        if self.for_digest:
            return [written.replace("\\\n", "").split(), [fingerprint(each) for each in values if each]]
        return [self.filled_in(written, place)]

    def filled_in(self, written: str, place: ScriptOffset) -> str:
        """Return shell text in one spelling, with the values of its variables. Nothing in it is run."""

        def value_of(found: re.Match[str]) -> str:
            name = found[1] or found[2] or found[3]
            value = self._named_by(Parameter(name, place, True))
            if found[3]:
                value = self.lookup(name, place) if name.isidentifier() else value
            self.spend(size_of(value) // 16, place)
            text = rendered(value, with_conditions=True).strip()
            return found[0] if found[3] and text == f"${{{name}}}" else "${" + text if found[3] else text

        for pattern, spelling in _SPELLINGS:
            written = pattern.sub(spelling, written)
        written = _ARITHMETIC.sub(
            lambda found: _BARE_NAME.sub(r"${\g<0>}", found[0]).replace(" ", ""), written
        )
        return " ".join(_VARIABLE.sub(value_of, written).replace('"', "").split())

    def words(self, parts: Parts) -> Value:
        """As arguments of a command."""
        return listed_items(self._word(each) for each in self._with_braces(parts))

    def text(self, parts: Parts) -> Value:
        """As the value of an assignment, where nothing is split."""
        value: Value = ()
        for part in _with_home(parts):
            if isinstance(part, Chunk):
                value += (Known(part.text, part.place),)
            elif isinstance(part, Substitution):
                value += self.output_of(part)
            elif isinstance(part, Parameter):
                own = self._parameter(part, is_text=True)
                value += unsplit(own, part.place) if _is_list(part) else own
            else:
                value += (None, *(piece for item in part.items for piece in self.words(item)))
            if not isinstance(part, ArrayItems):
                self.spend(1 + len(value) // 16, part.place)
        return value

    def _with_braces(self, parts: Parts) -> Iterator[Parts]:
        marks = [(n, each) for n, each in enumerate(parts) if isinstance(each, Chunk) and not each.is_quoted]
        opened: list[list[int]] = []
        for index, mark in marks:
            if mark.text == "{":
                opened.append([index])
            elif mark.text == "," and opened:
                opened[-1].append(index)
            elif mark.text == "}" and opened:
                cuts = [*opened.pop(), index]
                inner = parts[cuts[0] + 1]
                if len(cuts) == 2 and isinstance(inner, Chunk) and ".." in inner.text:
                    yield (*parts[:index], mark._replace(text="*"), *parts[index + 1 :])
                    return
                if len(cuts) > 2:
                    for start, end in pairwise(cuts):
                        self.spend(len(parts), mark.place)
                        yield from self._with_braces(
                            parts[: cuts[0]] + parts[start + 1 : end] + parts[index + 1 :]
                        )
                    return
        yield parts

    def _word(self, parts: Parts, *, splits_text: bool = False) -> Value:
        pieces: list[Value] = []
        for part in _with_home(parts):
            if isinstance(part, ArrayItems):
                pieces.append(self.text((part,)))
                continue
            if isinstance(part, Chunk):
                known = Known(part.text, part.place)
                own = (
                    (known,)
                    if part.is_quoted
                    else self._split((known,), part.place)
                    if splits_text
                    else globbed(known)
                )
            elif isinstance(part, Substitution):
                own = self._quoted_or_split(self.output_of(part), part)
            else:
                own = self._parameter(part, is_text=False)
                if _is_list(part) and len(parts) > 1 and part.is_quoted:
                    own = (*unsplit(own, part.place), *derived("items of a list", part.place, part.name))
            self.spend(1 + size_of(own) // 64 + len(own) // 8, part.place)
            pieces.append(own)
        return tuple(piece for own in pieces for piece in own)

    def _quoted_or_split(self, value: Value, part: Parameter | Substitution) -> Value:
        if not part.is_quoted:
            return self._split(value, part.place)
        if isinstance(part, Parameter) and "@" in (part.name, part.subscript):
            return value
        return (Known("", part.place), *unsplit(value, part.place))

    def _split(self, value: Value, place: ScriptOffset) -> Value:
        separators = constant(self.lookup("IFS", place))
        return (*split(value), Unsettled("IFS", place)) if separators is None else split(value, separators)

    def _parameter(self, part: Parameter, *, is_text: bool) -> Value:
        def finished(value: Value) -> Value:
            return value if is_text else self._quoted_or_split(value, part)

        value, operator = self._named_by(part), part.operator[-1:]
        if part.prefix == "#":
            return (Unsettled(f"the length of {part.name}", part.place, False, True),)
        if part.prefix or (part.argument and not operator):
            return finished(self._transformed(part, value))
        if operator in ("", "?"):
            return finished(value)
        if operator == "=":
            value = _unless_empty(value, part, lambda each: each, self.text(part.argument))
            self.assign(part.name, value, part.place)
            return finished(value)
        if is_text:
            other = self.text(part.argument)
        else:
            other = self._word(part.argument, splits_text=True)
            other = other or ((Known("", part.place),) if part.is_quoted else ())
        if operator == "-":
            return _unless_empty(value, part, finished, other)
        if [each[:1] for each in part.argument if isinstance(each, Parameter)] == [(part.name,)] and _is_list(
            part
        ):
            return other  # `${A[@]+"${A[@]}"}` is the array, for shells that refuse an empty one.
        return _unless_empty(value, part, lambda each: other, finished(()))

    def _named_by(self, part: Parameter) -> Value:
        name, place = "@" if part.name == "*" else part.name, part.place
        if _is_list(part):
            return self.lookup(name, place)
        if name.isdigit() and int(name[:9]):
            if "@" in self.variables or "@" in self.given:
                return self._item("@", int(name[:9]) - 1, f"argument {name}", place)
            return self.lookup(name, place)
        value = self.lookup(name, place)
        if part.subscript and not re.fullmatch(r"[0-9]{1,9}", part.subscript):
            return derived(name, place, self.origins(part.written, place))
        if part.subscript not in ("", "0") or None in leaves(value):
            return self._item(name, int(part.subscript or 0), name, place)
        return value

    def _item(self, name: str, index: int, label: str, place: ScriptOffset) -> Value:
        items, rest = leading_items(self.lookup(name, place))
        if index < len(items) or not rest:
            return items[index] if index < len(items) else ()
        if not any(isinstance(each, Known) for each in leaves(rest)):
            return (Unsettled(label, place),)
        return derived(label, place, index - len(items), fingerprint(rest))

    def shifted(self, count: int, place: ScriptOffset) -> Value:
        items, rest = leading_items(self.lookup("@", place))
        if count > len(items) and any(isinstance(each, Known) for each in leaves(rest)):
            return derived("@", place, count - len(items), fingerprint(rest))
        return listed_items(items[count:]) + rest

    def _transformed(self, part: Parameter, value: Value) -> Value:
        change = constant(self.text(part.argument)) or ""
        if part.name == "@" and re.fullmatch(":[1-9]", change):
            return self.shifted(int(change[1]) - 1, part.place)
        if change == "%/*" and "/" in (path := constant(value) or "") and part.name in ("0", "BASH_SOURCE"):
            return (Known(path.rpartition("/")[0], part.place),)
        return self.standing_for(part.name, part.place, part.written, self.origins(part.written, part.place))

    def standing_for(self, label: str, place: ScriptOffset, written: str, origins: object) -> Value:
        """Return a placeholder for some shell text, and remember the text."""
        value = derived(label, place, origins)
        self.origin_texts[rendered(value)[2:-1]] = "" if self.for_digest else self.filled_in(written, place)
        return value


@lru_cache(maxsize=8)
def _digest_of_script(source: Source) -> str:
    return digest_of(source.text.split())


def _is_list(part: Parameter) -> bool:
    return part.name in ("@", "*") or part.subscript in ("@", "*")


def _with_home(parts: Parts) -> Parts:
    """`~` stays as it is, unless the script or the spec sets `HOME`."""
    first = parts[0] if parts else None
    if isinstance(first, Chunk) and not first.is_quoted and re.match("~(/|$)", first.text):
        rest = first._replace(text=first.text[1:], place=first.place.after(1))
        return (Parameter("HOME", first.place, True), rest, *parts[1:])
    return parts


def _unless_empty(value: Value, part: Parameter, if_full: Callable[[Value], Value], if_empty: Value) -> Value:
    if len(value) == 1 and isinstance(choice := value[0], Choice):
        return either(
            [_unless_empty(each, part, if_full, if_empty) for each in choice.options], choice.condition
        )
    counts_empty_text = not part.operator.startswith(":")

    def is_something(piece: object) -> bool:
        return isinstance(piece, Known) and (bool(piece.text) or counts_empty_text)

    if any(map(is_something, value)):
        return if_full(value)
    if any(isinstance(each, Unsettled) or is_something(each) for each in leaves(value)):
        return either([if_empty, if_full(value)], part.name)
    return if_empty
