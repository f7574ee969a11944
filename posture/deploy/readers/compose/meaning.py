"""The parts of a project that the digest of one service covers. Stored probe records depend on them."""

from posture import limits
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import BLANK, is_unset
from posture.deploy.readers.compose.project import ComposeProject
from posture.deploy.readers.docker.mounts import Attachment, mounts_of
from posture.deploy.readers.docker.network import networks_of
from posture.deploy.readers.docker.privileges import NAMESPACES
from posture.deploy.readers.docker.values import split
from posture.files.disk import is_absolute
from posture.findings import InputError
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map


def meaning_of(project: ComposeProject, name: str) -> dict[str, object]:
    """The service, and the entries that it names for its namespaces, networks, mounts and seccomp profile."""
    parts = _Parts(project)
    service = parts.use("services", name)
    if service is not None and not fields.get(service, "provider"):
        for key in NAMESPACES:
            parts.follow_namespace(service, key)
        parts.follow_seccomp(service)
        parts.follow_networks(service, 0)
        parts.follow_volumes(service, set())
        for section in ("secrets", "configs"):
            for entry in fields.items(service, section):
                parts.use(
                    section, str(fields.text(entry, "source") or "" if isinstance(entry, Map) else entry)
                )
    return parts.used


class _Parts:
    def __init__(self, project: ComposeProject) -> None:
        self.project = project
        self.used: dict[str, object] = {}

    def use(self, section: str, name: str) -> Map | None:
        if (entry := self.project.entry(section, name)) is not None:
            self.used[f"{section}/{name}"] = entry
        return entry

    def follow_namespace(self, service: Map, key: str) -> None:
        seen: set[str] = set()
        mode = fields.text(service, key)
        while mode and mode.startswith("service:") and mode not in seen and not (seen and is_unset(mode)):
            seen.add(mode)
            other = self.use("services", mode.removeprefix("service:"))
            mode = fields.text(other, key) if other else None

    def follow_seccomp(self, service: Map) -> None:
        options = fields.texts(service, "security_opt")
        for order in (options, dict.fromkeys(options)):
            pairs = (split(option, "=" if "=" in option else ":") for option in order)
            for name in [value for key, value in pairs if key == "seccomp"][-1:]:
                if not name or name in ("unconfined", "builtin") or BLANK in name or is_absolute(name):
                    continue
                try:
                    source = self.project.loader.inputs.read(self.project.loader.top.path(name))
                    self.used["seccomp"] = fields.as_mapping(load_json_tree(source), "a seccomp profile")
                except InputError:
                    continue

    def follow_networks(self, service: Map, depth: int) -> None:
        mode = fields.text(service, "network_mode")
        other = (
            self.use("services", mode[len("service:") :]) if mode and mode.startswith("service:") else None
        )
        if other is not None and depth < limits.INHERITS_CHAIN:
            self.follow_networks(other, depth + 1)
        if not mode or fields.get(service, "networks"):
            for name in networks_of(service):
                self.use("networks", name)

    def follow_volumes(self, service: Map, seen: set[tuple[str, bool]]) -> None:
        for mount in mounts_of(service, is_compose=True):
            volume = mount.source if isinstance(mount, Attachment) and mount.kind == "volume" else None
            if volume and not is_unset(volume):
                self.use("volumes", volume)
        for entry in fields.texts(service, "volumes_from"):
            name, _, mode = entry.removeprefix("service:").partition(":")
            other = None if is_unset(entry) else self.use("services", name)
            if other is not None and len(seen) <= limits.INHERITS_CHAIN and (name, mode == "ro") not in seen:
                seen.add((name, mode == "ro"))
                self.follow_volumes(other, seen)
