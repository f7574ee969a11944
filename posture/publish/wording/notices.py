"""The caveats of several surfaces, each said once."""

from collections.abc import Collection
from typing import NamedTuple

from posture.publish.view import Surface

DRAFT = "This did not have to pass its checks. It may be wrong, and surfaces may be missing."


class Notice(NamedTuple):
    text: str
    about: list[str]
    """The surfaces' names; empty if it is about them all."""


def notices_of(surfaces: Collection[Surface]) -> list[Notice]:
    names: dict[str, list[str]] = {}
    for surface in surfaces:
        for text in surface.notices:
            names.setdefault(text, []).append(surface.name)
    return [Notice(text, [] if len(about) == len(surfaces) else about) for text, about in names.items()]
