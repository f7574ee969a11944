"""Reads a tree as a model, by the annotations of the model's fields, and gathers every mistake in it."""

import dataclasses
import datetime
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
)

from posture.syntax.document import KeyPath

Reader: TypeAlias = Callable[[Any], Any]
_REQUIRED = object()


class BadValueError(ValueError):
    """A reader's complaint. `key` places it on one key of the mapping that was read."""

    def __init__(self, message: str, help: str, key: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help
        self.key = key


class Mistake(NamedTuple):
    path: KeyPath
    kind: Literal["bad value", "bad key", "missing key", "stray key", "no mapping"]
    complaint: BadValueError | None = None


class MistakesError(Exception):
    def __init__(self, mistakes: list[Mistake]) -> None:
        self.mistakes = mistakes


@dataclass(eq=False)
class Read:
    """In an annotation: the function that reads the value, and its JSON Schema if the type does not tell."""

    function: Reader
    schema: dict[str, Any] | None = None


@dataclass(eq=False)
class Before:
    """In an annotation: a function that checks or changes what is written, before that is read."""

    function: Reader


@dataclass(eq=False)
class After:
    """In an annotation: a function that checks or changes the value, once it has been read."""

    function: Reader


class Field(NamedTuple):
    description: str
    default: object
    annotation: Any = None

    @property
    def is_required(self) -> bool:
        return self.default is _REQUIRED


def field(default: object = _REQUIRED, *, description: str) -> Any:
    """Declare a field of a model."""
    return Field(description, default)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _ModelType(type):
    """It turns each declared field into a slot, since a large project holds very many models."""

    fields: dict[str, Field]

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> "_ModelType":
        own = {key: body.pop(key) for key, value in list(body.items()) if isinstance(value, Field)}
        inherited = getattr(bases[0], "fields", {}) if bases else {}
        body.setdefault("__slots__", [key for key in own if key not in inherited])
        model = super().__new__(cls, name, bases, body)
        annotations = inspect.get_annotations(model)
        model.fields = inherited | {
            key: each._replace(annotation=annotations[key]) for key, each in own.items()
        }
        return model


class Model(metaclass=_ModelType):
    """A mapping with fixed keys."""

    __slots__ = ("_written",)

    def __init__(self, **written: object) -> None:
        self._written: Iterable[str] = written
        for name, each in type(self).fields.items():
            setattr(self, name, written.get(name, each.default))

    @property
    def written(self) -> dict[str, Any]:
        """The fields that were given, and not left to their defaults."""
        return {str(name): getattr(self, name) for name in self._written}

    def as_dict(self) -> dict[str, Any]:
        """Every field, with the defaults."""
        return {name: getattr(self, name) for name in type(self).fields}

    def replaced(self, **changes: object) -> Self:
        return type(self)(**{**self.written, **changes})

    def check(self) -> None:
        """Raise BadValueError if its values do not fit together."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash(tuple(self.as_dict().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(**{self.written})"


@dataclass(slots=True)
class Context:
    """What readers share during one pass over a file."""

    today: datetime.date
    models: dict[int, type[Model]] = dataclasses.field(default_factory=dict)
    """The model that each mapping was read as, by the mapping's `id`, so that errors can list its keys."""
    reported_ids: set[str] = dataclasses.field(default_factory=set)
    """Badly spelt ids that were reported once and are now let through."""


CONTEXT: ContextVar[Context] = ContextVar("context")
_Model = TypeVar("_Model", bound=Model)


def validated(model: type[_Model], tree: object, context: Context) -> _Model:
    """Raises MistakesError, which lists the mistakes in the order of the model's fields."""
    token = CONTEXT.set(context)
    try:
        value: _Model = reader_of(model)(tree)
        return value
    except BadValueError as complaint:
        raise MistakesError([Mistake((), "bad value", complaint)]) from None
    finally:
        CONTEXT.reset(token)


def _reader_of(annotation: Any) -> Reader:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, *marks = parts
        read = marks.pop(0).function if isinstance(marks[0], Read) else reader_of(base)
        for mark in marks:
            read = _then(mark.function, read) if isinstance(mark, Before) else _then(read, mark.function)
        return read
    if origin is tuple:
        return _list_reader(reader_of(parts[0]))
    if origin is dict:
        return _mapping_reader(reader_of(parts[0]), reader_of(parts[1]))
    if type(None) in parts:
        return reader_of(parts[0])  # None is only ever a default.
    return str if annotation is str else _model_reader(annotation)


reader_of: Callable[[Any], Reader] = cache(_reader_of)


def _then(first: Reader, second: Reader) -> Reader:
    return lambda node: second(first(node))


def _list_reader(read_item: Reader) -> Reader:
    def read(nodes: list[object]) -> tuple[object, ...]:
        items = []
        mistakes: list[Mistake] = []
        for index, node in enumerate(nodes):
            try:
                items.append(read_item(node))
            except (BadValueError, MistakesError) as error:
                mistakes += _below(index, error)
        if mistakes:
            raise MistakesError(mistakes)
        return tuple(items)

    return read


def _mapping_reader(read_key: Reader, read_value: Reader) -> Reader:
    def read(node: object) -> dict[str, object]:
        if not isinstance(node, dict):
            raise MistakesError([Mistake((), "no mapping")])
        entries = {}
        mistakes: list[Mistake] = []
        for name, value in node.items():
            try:
                name = read_key(name)
            except BadValueError as complaint:
                mistakes.append(Mistake((str(name),), "bad key", complaint))
            try:
                entries[name] = read_value(value)
            except (BadValueError, MistakesError) as error:
                mistakes += _below(str(name), error)
        if mistakes:
            raise MistakesError(mistakes)
        return entries

    return read


def _model_reader(model: type[Model]) -> Reader:
    fields = [(name, reader_of(each.annotation), each.default) for name, each in model.fields.items()]

    def read(node: object) -> Model:
        CONTEXT.get().models[id(node)] = model
        if not isinstance(node, dict):
            raise MistakesError([Mistake((), "no mapping")])
        entries = dict(node)  # A subclass, such as `Map`, is much slower to search.
        value = object.__new__(model)
        value._written = node
        mistakes: list[Mistake] = []
        for name, read_field, default in fields:
            if name in entries:
                try:
                    setattr(value, name, read_field(entries.pop(name)))
                except (BadValueError, MistakesError) as error:
                    mistakes += _below(name, error)
            elif default is _REQUIRED:
                mistakes.append(Mistake((name,), "missing key"))
            else:
                setattr(value, name, default)
        if mistakes or entries:
            mistakes += (Mistake((str(each),), "stray key") for each in entries)
            raise MistakesError(mistakes)
        value.check()
        return value

    return read


def _below(step: str | int, error: BadValueError | MistakesError) -> Iterator[Mistake]:
    mistakes = error.mistakes if isinstance(error, MistakesError) else [Mistake((), "bad value", error)]
    return (each._replace(path=(step, *each.path)) for each in mistakes)
