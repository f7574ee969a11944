"""Puts each change under the one that caused it, so that one edit reads as one item."""

from collections.abc import Iterator, Sequence

from posture.deploy import controls
from posture.deploy.compare.gain import Gain
from posture.diff.causes import Cause, causes_of
from posture.diff.change import DIRECTIONS, Change

SOME_GRANT = "unlisted grant"
"""The aspect of a stand-in for whatever a config's change was, where its grants are not published."""
_SOME_GAIN = Gain("setting", None, None, None, True, ())
_FOLLOW_A_LAYER = ("depth", "depth_checked", "class", "no-boundary", "single-barrier")
_ABOUT_LAYERS = ("asset in reach", "protected asset", "barriers before it", "boundary assurance")
_ABOUT_A_GAP = ("accepted until", "gap")


def grouped(changes: Sequence[Change]) -> Iterator[Cause]:
    """Yield them by environment, with weakenings first in each."""
    answered = {(each.environment, each.subject) for each in changes if each.aspect == "status"}
    # Which layer gave an answer is no news beside the answer itself changing.
    changes = [
        each for each in changes if each.aspect != "by" or (each.environment, each.subject) not in answered
    ]
    for environment in dict.fromkeys(each.environment for each in changes):
        for direction in DIRECTIONS:
            if alike := [
                each for each in changes if (each.environment, each.direction) == (environment, direction)
            ]:
                yield from _within(alike)


def _within(changes: Sequence[Change]) -> list[Cause]:
    """They have one environment and one direction."""
    grants = [each for each in changes if each.is_about_a_grant]
    stand_in = changes[0]._replace(
        subject="", aspect=SOME_GRANT, span=None, reason=None, certain=True, gain=_SOME_GAIN
    )
    # What no grant is known to cause goes to the only one that there is, or else to the stand-in.
    fallback = grants[0] if len(grants) == 1 else stand_in
    topic = fallback.topic._replace(controls=tuple(controls.ALL), verdict_of=None)
    causes = causes_of([*(each for each in changes if each is not fallback), fallback._replace(topic=topic)])
    # Layers move last, so that each takes its own effects along.
    for cause in sorted(causes, key=lambda each: each.change.aspect == "boundary"):
        others = [each for each in causes if each is not cause]
        if parent := next((each for each in others if _explains(each, cause.change)), None):
            parent.effects.extend([cause.change, *cause.effects])
            causes = others
    return [each for each in causes if each.effects or each.change.aspect != SOME_GRANT]


def _explains(cause: Cause, change: Change) -> bool:
    first = cause.change
    if change.aspect == "boundary" and change.reason:
        # Only a config gives a reason. The fallback comes after the other grants.
        places = {each.span and (each.span.path, each.span.line) for each in (first, change)}
        return first.is_about_a_grant and (len(places) == 1 or set(first.topic.controls) >= set(controls.ALL))
    if change.subject in _FOLLOW_A_LAYER or change.aspect in _ABOUT_LAYERS:
        return first.aspect == "boundary"
    answered = {each.subject for each in (first, *cause.effects) if each.aspect == "status"}
    return change.aspect in _ABOUT_A_GAP and change.subject in answered
