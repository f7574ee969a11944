"""Where in a spec something was written."""

from typing import Generic, NamedTuple, TypeVar

from posture.reading.source import Span
from posture.spec.project import Spec
from posture.validation.document import KeyPath

_Value = TypeVar("_Value")


class Place(NamedTuple):
    spec: Spec
    path: KeyPath = ()

    def child(self, *steps: str | int) -> "Place":
        return Place(self.spec, self.path + steps)

    def key_span(self, *steps: str | int) -> Span:
        return self.spec.document.key_span(*self.path, *steps)

    def value_span(self, *steps: str | int) -> Span:
        return self.spec.document.value_span(*self.path, *steps)

    @property
    def environment(self) -> str | None:
        """The environment that it is written in, or None at the surface's level."""
        return str(self.path[1]) if self.path[:1] == ("environments",) and len(self.path) > 1 else None


class Placed(NamedTuple, Generic[_Value]):
    """A value with its place. Ids inside the value keep the meaning that they have there."""

    value: _Value
    place: Place
