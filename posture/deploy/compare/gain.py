"""One thing that the code gains, or may gain."""

from typing import NamedTuple

from posture.findings import Span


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
    what: str = ""
    """For a watched setting, the words that name it."""
    lines: tuple[str, ...] = ()
    """The changed lines, each after `-` or `+`. Only a terminal may show them."""
