"""What a browser lets a frame do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants.base import Grant, GrantKind
from posture.deploy.model.grants.privileges import Privilege
from posture.text import joined

# For each kind of request, the directives that govern it. The first that a policy has decides.
GOVERNED_BY = {
    "connections": "connect-src default-src",
    "scripts": "script-src-elem script-src default-src",
    "event handlers": "script-src-attr script-src default-src",
    "eval": "script-src default-src",
    "workers": "worker-src child-src script-src default-src",
    "frames": "frame-src child-src default-src",
    "styles": "style-src-elem style-src default-src",
    "style attributes": "style-src-attr style-src default-src",
    "images": "img-src default-src",
    "fonts": "font-src default-src",
    "media": "media-src default-src",
    "plugins": "object-src default-src",
    "manifests": "manifest-src default-src",
    "forms": "form-action",
    "base addresses": "base-uri",
}


WITHOUT_ADDRESS = ("event handlers", "eval", "style attributes")


INLINE = ("scripts", "event handlers", "styles", "style attributes")


# The kinds of request for which each keyword counts.
KEYWORDS = {
    "'unsafe-inline'": INLINE,
    "'unsafe-hashes'": ("event handlers", "style attributes"),
    "'unsafe-eval'": ("eval",),
    "'wasm-unsafe-eval'": ("eval",),
    "'strict-dynamic'": ("scripts", "workers"),
    "'report-sample'": (),
    "'none'": (),
}


def request_kinds(is_keyword: bool) -> set[str]:
    """The kinds of request that keywords, or else addresses, bear on."""
    if is_keyword:
        return {use for uses in KEYWORDS.values() for use in uses}
    return GOVERNED_BY.keys() - WITHOUT_ADDRESS


@dataclass(frozen=True)
class Allowance(Privilege):
    """Something that the browser lets a frame do. One with more `terms` allows less."""

    terms: frozenset[str] = frozenset()

    def covers(self, other: Self) -> bool:
        return self.terms <= other.terms


@dataclass(frozen=True)
class PolicySource(Grant):
    """Where some kinds of request may go. One with more `terms` allows less."""

    kind: ClassVar[GrantKind] = "egress"
    bears_on: ClassVar[tuple[Field, ...]] = NETWORK
    owner: str
    name: str
    terms: frozenset[str]
    uses: tuple[str, ...]

    @property
    def words(self) -> str:
        if not self.terms and len(self.uses) == len(request_kinds(self.kind == "privilege")):
            return f"{self.name} (no policy of {self.owner} limits it)"
        others = [use for use in GOVERNED_BY if use not in (*self.uses, *WITHOUT_ADDRESS)]
        uses = joined(self.uses)
        if len(others) < len(self.uses) and self.kind == "egress":
            uses = f"all but {joined(others)}" if others else "every kind of request"
        return f"{self.name}, for {uses} ({self.owner}'s policy)"

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        wider = [other for other in others if other.owner == self.owner and other.terms <= self.terms]
        return all(any(use in other.uses for other in wider) for use in self.uses)


class PolicyKeyword(PolicySource):
    kind = "privilege"
    bears_on = (Field.ORIGIN,)
