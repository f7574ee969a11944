"""The caveats that go wherever a surface is shown."""

from collections.abc import Sequence

from posture.publish.prose import one_line
from posture.spec.surface import Surface

_OUTSIDE = "An outside reading of public sources, not a statement by those who run the system."
_INHERITED = "Some answers are inherited from an outside reading."
_UNKNOWN = "Unknown does not mean absent."


def public_notices(surface: Surface, inherited: Sequence[Surface]) -> tuple[str, ...]:
    """What a surface inherits is shown on its page, so the caveats on that come along."""
    notices = [each.notice for each in (surface, *inherited) if each.notice]
    if any(each.authority == "third-party" for each in (surface, *inherited)):
        notices.append(" ".join(_left_unsaid(surface)))
    return tuple(dict.fromkeys(filter(None, notices)))


def _left_unsaid(surface: Surface) -> list[str]:
    """An outside reading always says these two things, but need not repeat its own notice."""
    said = one_line(surface.notice or "").casefold()
    sentences = []
    if surface.authority != "third-party":
        sentences.append(_INHERITED)
    elif "unofficial" not in said and "outside reading" not in said:
        sentences.append(_OUTSIDE)
    if _UNKNOWN.rstrip(".").casefold() not in said:
        sentences.append(_UNKNOWN)
    return sentences
