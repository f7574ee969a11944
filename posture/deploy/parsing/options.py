"""Splits a command line into options and operands, for every program that a reader knows."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from posture.deploy.parsing.placeholders import part_of
from posture.findings import InputError
from posture.syntax.tree import Text


class Option(NamedTuple):
    name: str
    """Its long name if it has one, with the dashes."""
    values: list[Text]
    word: Text
    """The word in which it is written."""
    arity: int | None
    """How many values it takes. None if the program's table does not list it."""

    @property
    def value(self) -> Text | None:
        return self.values[0] if self.values else None

    def require_values(self) -> None:
        """Raise InputError if the command line ends before the option's values do."""
        if self.arity and len(self.values) < self.arity:
            lack = "has no value" if self.arity == 1 else "lacks a value"
            fix = f"write {'one' if self.arity == 1 else self.arity} after it"
            raise InputError(f"`{self.name}` {lack}", fix, self.word.span)


@dataclass(frozen=True)
class OptionSyntax:
    """The options of one program. Short ones group: in `-itu1000`, `-u` takes the rest of the word."""

    counts: Mapping[str, int]
    """How many values each option takes, by its name with the dashes."""
    letters: Mapping[str, str] = field(default_factory=dict)
    """The long name that each letter stands for."""
    is_getopt: bool = False
    """A long name may be cut short, and `-u=1` has the value `=1`. Go's programs allow neither."""

    @classmethod
    def of(cls, with_value: str = "", switches: str = "", *, is_getopt: bool = False) -> Self:
        """Build a syntax from names that are parted by spaces, such as `-u|--user -C --chdir`."""
        counts, letters = {}, {}
        for names, count in ((with_value, 1), (switches, 0)):
            for letter, _, name in (each.rpartition("|") for each in names.split()):
                counts[name] = count
                if letter:
                    letters[letter[1]] = name
        return cls(counts, letters, is_getopt)

    def take(self, words: deque[Text]) -> list[Option]:
        """Remove the first word, which is an option or a group of them, and the values that follow it."""
        word, options = words.popleft(), []
        for name, attached in self._names_in(word):
            values, count = [] if attached is None else [attached], self.counts.get(name)
            while words and len(values) < (count or 0):
                values.append(words.popleft())
            options.append(Option(name, values, word, count))
        return options

    def split(self, words: Iterable[Text], *, anywhere: bool = False) -> tuple[list[Option], list[Text]]:
        """Return the options and the operands. Options end at `--`, or else at the first operand.

        With `anywhere`, only `--` ends them.
        """
        rest, options, operands = deque(words), list[Option](), list[Text]()
        while rest and (anywhere or not operands):
            if rest[0] == "--":
                rest.popleft()
                break
            if is_option(rest[0]):
                options += self.take(rest)
            else:
                operands.append(rest.popleft())
        return options, [*operands, *rest]

    def _names_in(self, word: Text) -> Iterator[tuple[str, Text | None]]:
        if word.startswith("--"):
            name, equals, _ = word.partition("=")
            matches = [each for each in self.counts if each.startswith(name)] if self.is_getopt else []
            yield matches[0] if len(matches) == 1 else name, part_of(word, len(name) + 1) if equals else None
            return
        for end, letter in enumerate(word[1:], 2):
            name = self.letters.get(letter, f"-{letter}")
            if not self.is_getopt and word[end : end + 1] == "=" and word[end + 1 :]:
                yield name, part_of(word, end + 1)
                return
            if self.counts.get(name) and word[end:]:
                yield name, part_of(word, end)
                return
            yield name, None
            if name not in self.counts:
                return  # The rest of the word may be its value, and a value may be a secret.


def is_option(word: str) -> bool:
    return word.startswith("-") and word not in ("-", "--")
