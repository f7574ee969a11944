"""Puts each change under the one that caused it, so that one edit reads as one item."""

from collections.abc import Iterator, Sequence

from posture.deploy.compare.gain import Gain, Severity
from posture.diff.causes import Cause, causes_of
from posture.diff.change import DIRECTIONS, Change, Topic

SOME_GRANT = "unlisted grant"
"""The aspect of a stand-in for a change to a config, where no published grant explains its effects."""
# A grant of the host explains any verdict.
_SOME_GAIN = Gain("setting", None, None, None, True, (), severity=Severity.HOST)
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
    found = causes_of(changes)
    stand_in = changes[0]._replace(
        subject="", aspect=SOME_GRANT, span=None, reason=None, certain=True, topic=Topic(), gain=_SOME_GAIN
    )
    unexplained = [each.change for each in found if not each.change.is_about_a_grant]
    causes = [each for each in found if each.change.is_about_a_grant] + causes_of([*unexplained, stand_in])
    for cause in list(causes):
        others = [each for each in causes if each is not cause]
        if parent := next((each for each in others if _explains(each, cause.change)), None):
            parent.effects.extend([cause.change, *cause.effects])
            causes = others
    return [each for each in causes if each.effects or each.change is not stand_in]


def _explains(cause: Cause, change: Change) -> bool:
    members = (cause.change, *cause.effects)
    if change.subject in _FOLLOW_A_LAYER or change.aspect in _ABOUT_LAYERS:
        return any(each.aspect == "boundary" for each in members)
    answered = {each.subject for each in members if each.aspect == "status"}
    return change.aspect in _ABOUT_A_GAP and change.subject in answered
