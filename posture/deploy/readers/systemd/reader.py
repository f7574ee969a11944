"""systemd services and their drop-ins. A target is a unit's name."""

import posixpath
import re
from collections.abc import Iterator

from posture.deploy.model.facts import Doubt, Fact, OtherReading
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, Reader, Reading, beside
from posture.deploy.readers.systemd.dropins import belongs_to, dropins_of, instances_of
from posture.deploy.readers.systemd.filesystem import filesystem_facts
from posture.deploy.readers.systemd.network import network_facts
from posture.deploy.readers.systemd.privileges import Account, privilege_facts
from posture.deploy.readers.systemd.resources import resource_facts
from posture.deploy.readers.systemd.switches import switch_facts
from posture.deploy.readers.systemd.syntax import Assignment, parse_unit
from posture.deploy.readers.systemd.table import directive_doubts
from posture.deploy.readers.systemd.unit import Unit
from posture.findings import InputError, Span

_OTHER_UNITS = (".socket", ".slice", ".timer", ".target", ".path", ".mount")


class SystemdReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.parsed = {source.path: parse_unit(source) for source in inputs.sources()}
        self.dropins = [path for path in inputs.paths if path.endswith(".conf")]
        self.units: dict[str, list[str]] = {}
        for path in inputs.paths:
            if not path.endswith((".conf", *_OTHER_UNITS)):
                # A build's template, such as `a.service.in`, stands for `a.service`.
                name = re.sub(r"(?<=\.service)\.\w+$", "", posixpath.basename(path))
                self.units.setdefault(name, []).append(path)
        if not self.units:
            raise InputError(
                "none of these files is a service",
                "name the `.service` file; its drop-ins and its socket are found beside it",
                Span(inputs.opened[inputs.paths[0]]),
            )

    def targets(self) -> list[str]:
        return list(self.units)

    def find(self, target: str) -> str | None:
        if target == "[Service]" and len(self.units) == 1:
            return self.targets()[0]
        names = (
            name for name in (target, f"{target}.service") if {name, _template(name)} & self.units.keys()
        )
        return next(names, None)

    def read(self, target: str) -> Reading:
        paths = self.units.get(target) or self.units[_template(target)]
        reading = self._read(target, paths)
        meanings, instances = [reading.meaning], list[Fact]()
        for instance in instances_of(target, paths[-1], self.dropins, self.inputs):
            other = self._read(instance, paths)
            instances.append(OtherReading(other.facts, reason=f"in the instance {instance}", span=other.span))
            meanings.append(other.meaning)
        return Reading(reading.span, [*reading.facts, *instances], meanings)

    def _read(self, name: str, paths: list[str]) -> Reading:
        # Of two unit files with one name, systemd reads only the one that ranks higher.
        files = [paths[-1], *dropins_of(name, paths, self.dropins, self.inputs)]
        # A named fragment that systemd would not find by its folder comes last, in the order given.
        files += [path for path in self.dropins if not any(belongs_to(path, unit) for unit in self.units)]
        assignments = [assignment for path in files for assignment in self._parse(path)]
        header = next((line.value.span for line in assignments if line.section == "Service"), None)
        if header is None:
            source = self.inputs.opened[paths[-1]]
            problem = "the file has no `[Service]` section" if source.text.strip() else "the file is empty"
            raise InputError(problem, "check that it is a service unit", Span(source))
        unit = Unit(assignments, self.inputs.variables, header)
        socket = self._socket(name, paths[-1])
        account = Account(unit, is_user_unit="systemd/user/" in paths[-1])
        facts = [
            *privilege_facts(unit, account),
            *switch_facts(unit),
            *network_facts(unit, account, socket),
            *filesystem_facts(unit, account),
            *resource_facts(unit),
            *directive_doubts(unit),
            *self._aliases(unit, paths[-1]),
        ]
        return Reading(header, facts, [unit.meaning(), sorted(line for line in socket if line.key)])

    def _aliases(self, unit: Unit, path: str) -> Iterator[Doubt]:
        for alias in (word for line in unit.values("Alias", "Install") for word in unit.words_of(line)):
            folder = beside(path, f"{posixpath.basename(alias)}.d")
            if names := [name for name in self.inputs.files.names_in(folder) if name.endswith(".conf")]:
                texts = [self.inputs.read(f"{folder}/{name}").text for name in names]
                reason = "the drop-ins of its alias apply only once the unit is enabled"
                yield unread(folder, texts, alias.span, reason)

    def _socket(self, name: str, path: str) -> list[Assignment]:
        stem = name.removesuffix(".service")
        prefix = stem.partition("@")[0]
        neighbours = [beside(path, f"{each}.socket") for each in (stem, f"{prefix}@", prefix)]
        named = [each for each in self.inputs.paths if each.endswith(".socket") and self._starts(each, name)]
        paths = dict.fromkeys([*filter(self.inputs.files.exists, neighbours), *named])
        return [line for each in paths for line in self._parse(each) if line.section == "Socket"]

    def _starts(self, socket: str, name: str) -> bool:
        services = [line.value for line in self._parse(socket) if line.key == "Service"]
        stem = posixpath.basename(socket).removesuffix(".socket")
        return name in services or name.startswith((f"{stem}.", f"{stem.rstrip('@')}@"))

    def _parse(self, path: str) -> list[Assignment]:
        # Each target's report lists the neighbours that it read, so those are read every time.
        source = self.inputs.opened.get(path) or self.inputs.read(path)
        if path not in self.parsed:
            self.parsed[path] = parse_unit(source)
        return self.parsed[path]


def _template(name: str) -> str:
    return re.sub(r"@[^/]*\.service$", "@.service", name)
