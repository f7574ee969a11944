"""Finding the drop-ins that systemd would apply to a unit."""

import posixpath
from collections.abc import Sequence

from posture.deploy.reader import Inputs, beside


def folder_names(unit: str) -> list[str]:
    """The drop-in folders of `a-b@c.service`, most specific first."""
    stem = unit.removesuffix(".service")
    prefix, at, instance = stem.partition("@")
    prefixes = [prefix, *(prefix[: cut + 1] for cut in range(len(prefix) - 2, 0, -1) if prefix[cut] == "-")]
    stems = [f"{prefix}@{instance}", f"{prefix}@"] if at else [prefix]
    for shorter in prefixes[1:]:
        stems += [f"{shorter}@{instance}", f"{shorter}@", shorter] if at else [shorter]
    return [*(f"{name}.service.d" for name in dict.fromkeys(stems)), "service.d"]


def dropins_of(unit: str, unit_paths: Sequence[str], named: Sequence[str], inputs: Inputs) -> list[str]:
    """Drop-ins apply in the order of their file names; of two with one name, the more specific wins.

    `named` adds the folders of drop-ins that were named, wherever they are.
    """
    names = folder_names(unit)
    # As /etc outranks /usr/lib, a place that is named later outranks an earlier one.
    homes = [*unit_paths, *(posixpath.dirname(path) for path in named if _folder_name(path) in names)]
    specific = [beside(home, name) for home in reversed(homes) for name in names[:-1]]
    chosen: dict[str, str] = {}
    for folder in dict.fromkeys([*specific, *(beside(home, names[-1]) for home in reversed(homes))]):
        for name in inputs.files.names_in(folder):
            if name.endswith(".conf") and not name.startswith("."):
                chosen.setdefault(name, f"{folder}/{name}")
    return [chosen[name] for name in sorted(chosen)]


def belongs_to(dropin: str, unit: str) -> bool:
    """Whether it lies in a drop-in folder of the unit, or of one of a template's instances."""
    folder = _folder_name(dropin)
    is_instance = unit.endswith("@.service") and folder.startswith(unit.removesuffix(".service"))
    return is_instance or folder in folder_names(unit)


def instances_of(template: str, path: str, named: Sequence[str], inputs: Inputs) -> list[str]:
    """The instances of `a@.service` that have drop-ins of their own."""
    if not template.endswith("@.service"):
        return []
    prefix = template.removesuffix(".service")
    names = dict.fromkeys([*inputs.files.names_in(beside(path, ".")), *map(_folder_name, named)])
    folders = [name for name in names if name.startswith(prefix) and name.endswith(".service.d")]
    return [name.removesuffix(".d") for name in folders if name != f"{template}.d"]


def _folder_name(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))
