"""The entries of a merged Compose model, and which of them are one thing in the engine."""

from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import BLANK
from posture.syntax.tree import Map, Text, is_null, map_at


class ComposeModel:
    def __init__(self, model: Map) -> None:
        self.model = model
        self.services = fields.mapping(model, "services")
        self.names = [str(name) for name in self.services]
        self._entries: dict[tuple[str, str], Map] = {}
        self._identities: dict[str, dict[str, str]] = {}
        self._aliases: dict[str, dict[str, list[str]]] = {}

    def entry(self, section: str, name: str) -> Map | None:
        """A service, network, volume, secret or config, without its extensions. None if there is none."""
        if (section, name) not in self._entries:
            entries = fields.mapping(self.model, section)
            if name not in entries:
                return None
            entry = map_at(entries.key_span(name))
            if not is_null(entries[name]):
                written = fields.as_mapping(entries[name], f"each entry of `{section}`")
                entry.update({key: value for key, value in written.items() if not key.startswith("x-")})
            self._entries[section, name] = entry
        return self._entries[section, name]

    def service(self, name: str) -> Map:
        service = self.entry("services", name)
        assert service is not None
        return service

    def engine_name(self, section: str, key: str) -> Text | None:
        """The name that a network or volume has in the engine, if the files choose one."""
        if (entry := self.entry(section, key)) is None:
            return None
        external = entry.get("external")
        return fields.text(external if isinstance(external, Map) else entry, "name")

    def identity(self, section: str, key: str) -> str:
        """Equal for two keys that may be one network or volume of the engine."""
        if section not in self._identities:
            self._index(section)
        return self._identities[section].get(key, key)

    def aliases(self, section: str, key: str) -> list[str]:
        """The keys that may be the same network or volume, with this one first."""
        same = self.identity(section, key)
        return list(dict.fromkeys([key, *self._aliases[section].get(same, [])]))

    def _index(self, section: str) -> None:
        keys = list(fields.mapping(self.model, section))
        if section == "networks":
            keys.append("default")
        names = {key: self.engine_name(section, key) for key in keys}
        identities, aliases = self._identities.setdefault(section, {}), self._aliases.setdefault(section, {})
        for key, name in names.items():
            entry = self.entry(section, key)
            if name is None and entry is not None and fields.may_be_true(entry.get("external")):
                identities[key] = f"={key}"
            elif not name or name == BLANK:
                identities[key] = key
            else:
                # Compose calls one with no name PROJECT_KEY, and the files do not settle PROJECT.
                endings = (name[cut + 1 :] for cut, letter in enumerate(name[:200]) if letter == "_")
                identities[key] = next((end for end in endings if names.get(end, "") is None), f"={name}")
            aliases.setdefault(identities[key], []).append(key)
