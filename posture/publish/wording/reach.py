"""What the code can reach: the assets that the spec lists, then the network, host files and secrets."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from posture.publish.wording.doubts import KNOWN_GAPS
from posture.publish.wording.labels import GRANT
from posture.publish.wording.tally import group_of
from posture.text import abridged, in_sentence, joined
from posture.view.model import PublicAsset, PublicEnvironment

_MOST_NAMED = 3


class _Way(NamedTuple):
    """Its words come from the published grants of its `kind`, or else from the answer to its `control`."""

    label: str
    kind: str
    control: str
    enforced: str
    partial: str
    absent: str


_WAYS = (
    _Way(
        "Network",
        "egress",
        "network.egress-default-deny",
        "outbound traffic is blocked by default",
        "outbound traffic is partly blocked",
        "outbound traffic is not blocked",
    ),
    _Way(
        "Host files",
        "mount",
        "filesystem.host-paths",
        "at most a few, read-only",
        "partly hidden",
        "not hidden",
    ),
    _Way(
        "Platform secrets",
        "secret",
        "data.no-ambient-secrets",
        "kept away",
        "partly kept away",
        "not kept away",
    ),
)


def in_reach(environment: PublicEnvironment) -> list[PublicAsset]:
    """Those with no barrier in the way, the sensitive ones first."""
    assets = dict.fromkeys((*environment.reaches, *environment.unguarded))
    return sorted(assets, key=lambda asset: asset.sensitivity != "high")


def asset_words(asset: PublicAsset) -> str:
    name = asset.name.removesuffix(".")
    return f"{name} (sensitive)" if asset.sensitivity == "high" else name


def assets_words(assets: Iterable[PublicAsset]) -> str:
    return in_sentence(map(asset_words, assets))


def ways_out(environment: PublicEnvironment) -> Iterator[str]:
    """A line for each that is known, and then one for the rest."""
    unknown = []
    for way in _WAYS:
        if words := _granted(way, environment):
            yield f"{GRANT[way.kind]}: {words}"
        elif words := _answered(way, environment):
            yield f"{way.label}: {words}"
        elif way.control in (*environment.controls, *environment.not_asked):
            answer = environment.controls.get(way.control)
            if answer is None or answer.status != "not-applicable":
                unknown.append(way.label.lower())
    watches = (each for boundary in environment.boundaries for each in boundary.watches)
    if hosts := [host for each in watches for host in each.hosts or ()]:
        yield f"The team's own list of allowed hosts (not checked): {_some_of(hosts)}"
    if unknown:
        yield f"{joined(unknown).capitalize()}: unknown"


def _granted(way: _Way, environment: PublicEnvironment) -> str | None:
    unlisted = {each.id for each in environment.boundaries if each.grants is None}
    answer = environment.controls.get(way.control)
    if (
        answer
        and group_of(answer) == "checked"
        and any(seen.boundary in unlisted for seen in answer.confirmations)
    ):
        # A layer that does not publish its grants has the last word.
        return None
    grants = environment.grants or ()
    values = [each.value for each in grants if each.kind == way.kind]
    if way.kind == "egress":
        if "anywhere" in values:
            return "anywhere"
        values += [
            each.value for each in grants if each.kind == "peer" and "shares its network" in each.value
        ]
        if not values and way.kind in environment.grants_ruled_out:
            return "none"
    if not values:
        return None
    may_be_more = way.kind in environment.grants_unsettled or any(
        each.open or each.may_be_open or each.unread_settings or each.grants_withheld
        for each in environment.boundaries
        if each.grants is not None
    )
    return _some_of(values) + ("; perhaps more" if may_be_more else "")


def _some_of(values: Iterable[str]) -> str:
    return "; ".join(abridged(list(dict.fromkeys(values)), _MOST_NAMED))


def _answered(way: _Way, environment: PublicEnvironment) -> str | None:
    if (answer := environment.controls.get(way.control)) is None:
        return None
    group = group_of(answer)
    if group in ("checked", "stated"):
        return way.enforced if group == "checked" else f"{way.enforced} (not checked)"
    if answer.status == "partial":
        return way.partial
    if answer.status in KNOWN_GAPS or answer.contradictions:
        return way.absent
    return "disputed" if group == "gap" else None
