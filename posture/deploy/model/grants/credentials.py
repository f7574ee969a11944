"""The secrets and tokens that the code is given, and what starts a job that has them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from posture.deploy.model.fields import Field
from posture.deploy.model.grants.base import Grant
from posture.deploy.model.grants.privileges import Privilege
from posture.deploy.parsing.placeholders import display
from posture.text import counted, joined

ANY_SCOPE = "*"
EVERY_SECRET = "every secret"
WHOLE_CLUSTER = "the whole cluster"
PULL_REQUEST_TRIGGERS = ("pull_request", "pull_request_review", "pull_request_review_comment")
"""These run the code of a pull request. One from a fork usually gets no secrets."""


@dataclass(frozen=True)
class Secret(Grant):
    kind = "secret"
    bears_on = (Field.SECRETS,)
    name: str
    """Such as `variable API_KEY` or `the service-account token`. Never a value."""
    is_credential: bool = field(default=True, compare=False)
    """False if it only may hold one, as an env file or a variable of the host may."""
    key: str = ""
    """The one entry that it is given, if not the whole secret."""
    origin: str = field(default="", kw_only=True, repr=False)
    """A short digest of what tells it apart and may not be shown."""

    @property
    def words(self) -> str:
        return f"{display(self.name)}, key {display(self.key)}" if self.key else display(self.name)

    def covers(self, other: Self) -> bool:
        return (self.name, self.origin) == (other.name, other.origin) and self.key in ("", other.key)


@dataclass(frozen=True)
class JobSecret(Secret):
    """It is a credential within every step's reach, unless only some steps are given it."""

    actions: frozenset[str] = frozenset()
    """The actions and other parts of the job that are given it, without their versions."""
    scripts: int = 0
    """How many `run` steps are given it. They have no name that lasts."""

    @property
    def is_ambient(self) -> bool:
        return not (self.actions or self.scripts)

    @property
    def words(self) -> str:
        takers = [*sorted(self.actions), *([counted(self.scripts, "script")] if self.scripts else [])]
        return f"{display(self.name)}, for {display(joined(takers)) or 'every step'}"

    @property
    def slot(self) -> str:
        return self.name

    def covers(self, other: Self) -> bool:
        has_takers = not other.is_ambient and other.actions <= self.actions and other.scripts <= self.scripts
        return self.name in (EVERY_SECRET, other.name) and (self.is_ambient or has_takers)


@dataclass(frozen=True)
class TokenScope(Privilege):
    """What a job's token may do in one scope."""

    scope: str = ANY_SCOPE
    level: str = "read"
    """`default` if the repository decides, which may be as little as reading."""

    def covers(self, other: Self) -> bool:
        has_level = self.level in ("write", other.level) or other.level == "read"
        return self.scope in (ANY_SCOPE, other.scope) and has_level

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return self.level != "default"


@dataclass(frozen=True)
class Trigger(Privilege):
    """An event that starts a job."""

    event: str = ""
    types: frozenset[str] | None = None
    """None for every type of activity."""

    def covers(self, other: Self) -> bool:
        if other.event in PULL_REQUEST_TRIGGERS:
            return self.event in (*PULL_REQUEST_TRIGGERS, "pull_request_target")
        has_types = self.types is None or (other.types is not None and other.types <= self.types)
        return self.event == other.event and has_types


@dataclass(frozen=True)
class ApiAccess(Privilege):
    """Some verbs on one resource, or else a `role` whose rules are not in the files. `*` stands for all."""

    where: str = WHOLE_CLUSTER
    group: str = "*"
    resource: str = "*"
    name: str = "*"
    verbs: frozenset[str] = frozenset({"*"})
    role: str = ""

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        wider = [other for other in others if other._reaches(self)]
        verbs = {verb for other in wider for verb in other.verbs}
        return "*" in verbs or self.verbs <= verbs

    def covers(self, other: Self) -> bool:
        return other.is_covered_by([self])

    def _reaches(self, other: Self) -> bool:
        return (
            self.where in (WHOLE_CLUSTER, other.where)
            and self.role in ("", other.role)
            and self.resource in ("*", other.resource)
            and self.group in ("*", other.group)
            and self.name in ("*", other.name)
        )
