"""Which parts of an environment could not be read, so that one mistake gives one finding."""

from typing import NamedTuple

from posture.spec.checklist import wildcard_of
from posture.spec.project import Spec
from posture.syntax.document import KeyPath

_PROSE = frozenset({"name", "summary", "what", "says", "how", "reason", "signal", "statement", "internal"})
_EVERYTHING = frozenset({"shape", "config", "controls", "accepted", "detections", "claims", "attackers"})
_BOUNDARY_PARTS = {
    "config": "config",
    "watch": "config",
    "runtime": "config",
    "component": "config",
    "protects": "assets",
    "evidence": "evidence",
}


class Damage(NamedTuple):
    parts: frozenset[str] = frozenset()
    """Keys of the spec, plus `shape` for what decides the controls asked and the depth, and `config`."""
    entries: frozenset[str] = frozenset()
    """Keys under `controls` and `accepted`."""

    def joined(self, other: "Damage") -> "Damage":
        return Damage(self.parts | other.parts, self.entries | other.entries) if any(other) else self

    def covers(self, control: str) -> bool:
        return bool(self.entries) and (control in self.entries or wildcard_of(control) in self.entries)


UNRESOLVED = Damage(_EVERYTHING)
_WHOLE = Damage()


def damage_in(spec: Spec, environment: str) -> Damage:
    found = []
    for path in spec.document.damaged:
        if path[:2] == ("environments", environment):
            found.append(_damage_at(path[2:]))
        elif path[:1] != ("environments",):
            found.append(_damage_at(path))
    if not found:
        return _WHOLE
    return Damage(
        frozenset(part for each in found for part in each.parts),
        frozenset(entry for each in found for entry in each.entries),
    )


def _damage_at(path: KeyPath) -> Damage:
    head = str(path[0]) if path else "?"
    if head in ("?", "inherits"):
        return UNRESOLVED
    if path[-1] in _PROSE:
        return _WHOLE
    if head in ("controls", "accepted") and len(path) > 1:
        return Damage(entries=frozenset({str(path[1])}))
    if head == "rebind":
        return Damage(frozenset({"config"}))
    if head == "boundaries" and len(path) > 2 and path[2] in _BOUNDARY_PARTS:
        return Damage(frozenset({_BOUNDARY_PARTS[str(path[2])]}))
    return Damage(frozenset({"shape" if head in ("boundaries", "execution", "run_by") else head}))
