"""What a shell variable or command may hold: known text, unknown text, and choices between the two."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, groupby, product, takewhile
from math import prod
from typing import NamedTuple, TypeAlias

from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, filled
from posture.findings import Source, Span
from posture.syntax.tree import Text, text_at

MOST_COMBINATIONS = 256
_ABSOLUTE = re.compile(r"/(?=\$\{(?:PWD|\$\(mktemp\))\})")


class ScriptOffset(NamedTuple):
    source: Source
    offset: int

    def after(self, count: int) -> "ScriptOffset":
        return ScriptOffset(self.source, self.offset + count)


@lru_cache(maxsize=1 << 14)
def span_of(place: ScriptOffset) -> Span:
    return place.source.span_at(place.offset)


class Known(NamedTuple):
    text: str
    place: ScriptOffset
    given_as: str = ""
    """The name under which the spec gives it. Such text is never shown."""


class Unsettled(NamedTuple):
    name: str
    place: ScriptOffset
    splits: bool = True
    """It may be any number of words."""
    is_number: bool = False
    is_override: bool = False
    """The script set the variable, and this is what a file that posture cannot read may have made of it."""


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple["Value", ...]
    condition: str
    """A digest of what decides between them."""
    expanded: dict[str, "Choice"] = field(default_factory=dict, repr=False)
    """What it has become when split at these separators, or in quotes. Values share their choices."""

    @cached_property
    def size(self) -> int:
        return sum(size_of(option) + 1 for option in self.options)

    @cached_property
    def digest(self) -> str:
        return digest_of([self.condition, *map(fingerprint, self.options)])


Piece: TypeAlias = Known | Unsettled | Choice | None
Value: TypeAlias = tuple[Piece, ...]
"""None parts one word from the next. An empty value is a variable that is not set."""


class Word(NamedTuple):
    text: Text
    splits: bool


def size_of(value: Value) -> int:
    return sum(
        each.size if isinstance(each, Choice) else 1 + len(each.text) // 16 if isinstance(each, Known) else 1
        for each in value
    )


def fingerprint(value: Value) -> list[object]:
    """The same wherever the value was written."""
    return [each.digest if isinstance(each, Choice) else each and each[0] for each in value]


def rendered(value: Value, *, with_conditions: bool = False) -> str:
    """Write a value as text to compare, however it was quoted or built. A spec's variables stay names."""

    def text_of(piece: Piece) -> str:
        if isinstance(piece, Choice):
            own = [
                each
                for each in piece.options
                if not (each and isinstance(each[0], Unsettled) and each[0].is_override)
            ]
            texts = dict.fromkeys(
                rendered(each, with_conditions=with_conditions) for each in own or piece.options
            )
            if len(texts) == 1:
                return "".join(texts)
            options = "|".join(texts)
            return f"{{{options}}}#{digest_of(piece.condition)[:6]}" if with_conditions else f"{{{options}}}"
        if isinstance(piece, Known):
            return f"${{{piece.given_as}}}" if piece.given_as else piece.text
        return f"${{{piece.name}}}" if piece else " "

    return _ABSOLUTE.sub("", re.sub(" +", " ", "".join(map(text_of, value))))


def without_double_gaps(value: Value) -> Value:
    """Make `A=("${A[@]}" b)` start as `A` did, so that `either` keeps that start outside the choice."""
    return tuple(piece for index, piece in enumerate(value) if piece or not index or value[index - 1])


def derived(label: str, place: ScriptOffset, *origins: object) -> Value:
    """Something unknown that follows from `origins`. Its name changes with them, so `diff` notices."""
    return (Unsettled(f"{label} #{digest_of(origins)[:6]}", place),)


def either(options: Sequence[Value], condition: str) -> Value:
    """What the options start and end with stays outside the choice, so that appending keeps a value small."""
    options = list(dict.fromkeys(options))
    if len(options) == 1:
        return options[0]
    start = _shared(options)
    end = _shared([option[start:][::-1] for option in options])
    middles: list[Value] = []
    for middle in (option[start : len(option) - end] for option in options):
        if len(middle) == 1 and isinstance(inner := middle[0], Choice):
            middles += inner.options
            condition = digest_of([condition, inner.condition])
        else:
            middles.append(middle)
    return (
        *options[0][:start],
        Choice(tuple(dict.fromkeys(middles)), condition),
        *options[0][len(options[0]) - end :],
    )


def _shared(values: Sequence[Value]) -> int:
    return sum(1 for _ in takewhile(lambda pieces: len(set(pieces)) == 1, zip(*values, strict=False)))


def leaves(value: Value) -> Iterator[Known | Unsettled | None]:
    for piece in value:
        if isinstance(piece, Choice):
            yield from chain.from_iterable(map(leaves, piece.options))
        else:
            yield piece


def with_each_leaf(
    value: Value, change: Callable[[Known | Unsettled | None], Iterable[Piece]], key: str
) -> Value:
    """`key` tells one `change` from another."""
    changed: list[Piece] = []
    for piece in value:
        if isinstance(piece, Choice):
            if key not in piece.expanded:
                options = tuple(with_each_leaf(each, change, key) for each in piece.options)
                piece.expanded[key] = piece if options == piece.options else Choice(options, piece.condition)
            changed.append(piece.expanded[key])
        else:
            changed += change(piece)
    return tuple(changed)


def constant(value: Value) -> str | None:
    known = [piece.text for piece in value if isinstance(piece, Known)]
    return "".join(known) if len(known) == len(value) else None


def split(value: Value, separators: str = " \t\n") -> Value:
    """As the shell treats what is not in quotes."""
    runs = re.compile(f"([^{re.escape(separators)}]+)|." if separators else "(.+)", re.DOTALL)

    def change(piece: Known | Unsettled | None) -> Iterator[Piece]:
        if isinstance(piece, Known):
            for run in runs.finditer(piece.text):
                place = piece.place.after(0 if piece.given_as else run.start())
                yield from globbed(Known(run[1], place, piece.given_as)) if run[1] else [None]
        else:
            yield piece and piece._replace(splits=not piece.is_number)

    return with_each_leaf(value, change, f"split at {separators}")


def globbed(known: Known) -> Value:
    if not (found := re.search(r"[*?]|\[[^:\[\]]+\]", known.text)):
        return (known,)
    start, rest = (
        known._replace(text=text) for text in (known.text[: found.start()], known.text[found.start() :])
    )
    return (start, Unsettled("file names that match", known.place), rest)


def unsplit(value: Value, place: ScriptOffset) -> Value:
    """As one word, with spaces between any items."""
    if None in value:
        value = listed_items(_between_gaps(value))[:-1]

    def change(piece: Known | Unsettled | None) -> list[Piece]:
        return [piece._replace(splits=False) if isinstance(piece, Unsettled) else piece or Known(" ", place)]

    return with_each_leaf(value, change, "in quotes")


def leading_items(value: Value) -> tuple[list[Value], Value]:
    """The items of a list whose positions are certain, and all that follows them."""
    items, start = list[Value](), 0
    for end in [*(index for index, piece in enumerate(value) if piece is None), len(value)]:
        if item := value[start:end]:
            may_split = any(
                each is None or (isinstance(each, Unsettled) and each.splits) for each in leaves(item)
            )
            if may_split or all(isinstance(each, Choice) for each in item):
                return items, value[start:]
            items.append(item)
        start = end + 1
    return items, ()


def possible_items(value: Value) -> list[Value]:
    """Return the items of a list in which each may be missing or stand for several. None may hold a gap."""
    items = _between_gaps(value)
    return [] if any(None in leaves(each) for each in items) else items


def _between_gaps(value: Value) -> list[Value]:
    return [tuple(run) for is_gap, run in groupby(value, lambda piece: piece is None) if not is_gap]


def listed_items(items: Iterable[Value]) -> Value:
    return tuple(piece for item in items for piece in (*item, None))


def combinations(value: Value) -> tuple[Iterator[Value], bool]:
    """Values with no choice left in them, and whether they stand for all that there are.

    If there are too many, each optional part is tried alone and with all the others.
    """
    if _count(value, with_optional=True) <= MOST_COMBINATIONS:
        return _every(value, with_optional=True), True
    is_whole = _count(value, with_optional=False) <= MOST_COMBINATIONS
    required = _every(value, with_optional=False) if is_whole else [_extreme(value, min)]
    return chain(required, _one_at_a_time(value), [_extreme(value, max)]), is_whole


def samples(value: Value) -> Iterator[Value]:
    """Yield values with no choice left in them, which between them hold every option."""
    return chain([_extreme(value, min)], _one_at_a_time(value))


def _options(choice: Choice, with_optional: bool) -> Sequence[Value]:
    empty = [each for each in choice.options if all(piece is None for piece in each)]
    return choice.options if with_optional or not empty else empty[:1]


def _count(value: Value, *, with_optional: bool) -> int:
    return prod(
        sum(_count(option, with_optional=with_optional) for option in _options(piece, with_optional))
        for piece in value
        if isinstance(piece, Choice)
    )


def _every(value: Value, *, with_optional: bool) -> Iterator[Value]:
    slots = [
        [
            each
            for option in _options(piece, with_optional)
            for each in _every(option, with_optional=with_optional)
        ]
        if isinstance(piece, Choice)
        else [(piece,)]
        for piece in value
    ]
    return (tuple(chain.from_iterable(parts)) for parts in product(*slots))


def _extreme(value: Value, pick: Callable[..., Value]) -> Value:
    parts = (
        pick([_extreme(each, pick) for each in piece.options], key=size_of)
        if isinstance(piece, Choice)
        else (piece,)
        for piece in value
    )
    return tuple(chain.from_iterable(parts))


def _one_at_a_time(value: Value) -> Iterator[Value]:
    least = [_extreme((piece,), min) for piece in value]
    for index, piece in enumerate(value):
        for option in piece.options if isinstance(piece, Choice) else ():
            for middle in chain([_extreme(option, min)], _one_at_a_time(option)):
                yield tuple(chain(*least[:index], middle, *least[index + 1 :]))


def words_of(value: Value) -> list[Word]:
    """For a value with no choice in it."""
    runs = (tuple(pieces) for is_gap, pieces in groupby(value, lambda piece: piece is None) if not is_gap)
    return [_word(run) for run in runs]


@lru_cache(maxsize=1 << 12)
def _word(run: Value) -> Word:
    pieces = [each for each in run if isinstance(each, Known | Unsettled)]
    span = span_of(next((each for each in pieces if each[0]), pieces[0]).place)
    text = "".join(each.text if isinstance(each, Known) else BLANK for each in pieces)
    unsettled = [each for each in pieces if isinstance(each, Unsettled)]
    given: dict[str, str] = {
        each.given_as: each.text for each in pieces if isinstance(each, Known) and each.given_as
    }
    if not (unsettled or given):
        return Word(text_at(text, span, plain=False), False)
    template = "".join(
        f"${{{each.name}}}"
        if isinstance(each, Unsettled)
        else f"${{{each.given_as}}}"
        if each.given_as
        else each.text
        for each in pieces
    )
    certain = text.index(BLANK) if unsettled else len(text)
    word = filled(text_at(template, span), text, given, [each.name for each in unsettled], certain)
    return Word(word, any(each.splits for each in unsettled))
