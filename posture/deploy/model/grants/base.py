"""What every grant can do. Two spellings of one meaning give equal grants.

A grant says what it is, and which other grants it makes needless. `diff` needs no more: a change is a
weakening if it brings a grant that the earlier ones did not cover.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import ClassVar, Literal, Self, TypeAlias

from posture.deploy.controls import decided_by
from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import Field
from posture.deploy.parsing.safe_text import SafeText

GrantKind: TypeAlias = Literal[
    "runtime", "user", "privilege", "capability", "device", "syscall",
    "mount", "secret", "egress", "ingress", "peer", "limit",
]  # fmt: skip


MOST_NAMED = 8


class Grant(Fact):
    kind: ClassVar[GrantKind]
    bears_on: ClassVar[tuple[Field, ...]]

    @property
    def words(self) -> str:
        raise NotImplementedError

    @cached_property
    def value(self) -> str:
        """One line for people and for JSON. It never holds a secret, or the text of a variable."""
        return SafeText(self.words)

    @property
    def identity(self) -> object:
        """Equal only for two grants that are the same, even where a placeholder hides what they give."""
        return self, self.value

    @property
    def slot(self) -> str | None:
        """Grants of one kind and slot replace each other, so `diff` shows them as one change."""
        return None

    @property
    def about(self) -> tuple[Field, ...]:
        """The fields of the sandbox that it belongs to."""
        return self.bears_on

    @property
    def controls(self) -> tuple[str, ...]:
        """If the answer to one of these is withheld, the grant is not published."""
        return decided_by(self.about)

    @property
    def rename_key(self) -> object | None:
        """A key that ignores the grant's name. A removed and an added grant with equal keys are a rename."""
        return None

    @property
    def is_routine(self) -> bool:
        """It only restates a default, so lists for people leave it out. `diff` still compares it."""
        return False

    @classmethod
    def family(cls) -> "type[Grant]":
        """Only grants of one family can cover each other."""
        return cls

    def covers(self, other: Self) -> bool:
        """Whether code that has this gains nothing by having `other` instead."""
        return self == other

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return any(other.covers(self) for other in others)

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        """`is_covered_by`, for many questions about the same grants."""
        return lambda grant: grant.is_covered_by(others)

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        """False if this may be wider than the `earlier` grant in its slot, but the files do not show it."""
        return True
