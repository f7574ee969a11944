"""Numbers the evidence on a surface's page, and groups it by where it comes from."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from posture.publish.pages.grouping import Arrangement
from posture.publish.wording.assurance import check_words
from posture.view.model import PublicEnvironment, PublicSurface

_KINDS = ("probe", "test", "file", "source", "link", "search")


class Footnotes(NamedTuple):
    numbers: dict[str, int]
    groups: list[list[str]]
    """The keys in a group share their kind, their commit and the result of their check."""


def footnotes_of(surface: PublicSurface, arrangements: Mapping[str, Arrangement]) -> Footnotes:
    """What only inherited answers cite is left to the page that shows them."""
    groups: dict[object, list[str]] = {}
    cited = (key for name, each in surface.environments.items() for key in _cited(each, arrangements[name]))
    for key in dict.fromkeys(cited):
        item = surface.evidence[key]
        groups.setdefault((item.kind, item.repo, item.commit, check_words(item)), []).append(key)
    in_order = sorted(groups.values(), key=lambda keys: _KINDS.index(surface.evidence[keys[0]].kind))
    keys = (key for group in in_order for key in group)
    return Footnotes({key: number for number, key in enumerate(keys, 1)}, in_order)


def _cited(environment: PublicEnvironment, arrangement: Arrangement) -> Iterator[str]:
    yield from (*environment.evidence, *environment.outdated_probes)
    for boundary in environment.boundaries if arrangement.has_own_layers else ():
        yield from boundary.evidence
    for detection in environment.detections.values():
        yield from detection.evidence
    for answer in arrangement.answers():
        yield from (*answer.evidence, *answer.disputed_by)
        yield from (
            seen.evidence for seen in (*answer.confirmations, *answer.contradictions) if seen.evidence
        )
