"""One thing that the code gains, or may gain."""

from enum import IntEnum
from typing import NamedTuple

from posture.findings import Span


class Severity(IntEnum):
    """The order in which changes are listed, worst first."""

    HOST = 0
    HIGH = 1
    MEDIUM = 2
    UNJUDGED = 3
    LOW = 4


class Gain(NamedTuple):
    kind: str
    """A grant's kind, or `setting` for something that posture cannot judge."""
    before: str | None
    after: str | None
    """For a setting, it is `added`, `changed` or `removed`."""
    span: Span | None
    is_certain: bool
    controls: tuple[str, ...]
    """Those that it bears on."""
    reason: str | None = None
    """What it lets the code do, or why it matters."""
    what: str = ""
    """For a setting, the words that name it. Names are in backticks."""
    lines: tuple[str, ...] = ()
    """The changed lines, each after `-` or `+`. Only a terminal may show them."""
    severity: Severity = Severity.UNJUDGED
