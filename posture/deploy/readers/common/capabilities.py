"""Until every reader is ported."""

from collections.abc import Iterable, Iterator

from posture.deploy.model.facts import Doubt
from posture.deploy.model.grants import Capability


def undoing_doubts(kept: Iterable[Capability]) -> Iterator[Doubt]:
    yield from ()
