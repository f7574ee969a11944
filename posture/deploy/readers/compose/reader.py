"""Which files Compose would load, and the reading of one service from them."""

import posixpath
import re

from posture.deploy.model.facts import OtherReading
from posture.deploy.parsing.placeholders import is_unset
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, Reader, Reading, beside
from posture.deploy.readers.compose.interpolation import dotenv_expanded
from posture.deploy.readers.compose.loading import Loader
from posture.deploy.readers.compose.meaning import meaning_of
from posture.deploy.readers.compose.project import ComposeProject
from posture.deploy.readers.compose.service import ServiceSurroundings
from posture.findings import InputError

# Each list is in the order in which Compose looks.
_DEFAULT_NAMES = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
_OVERRIDE_NAMES = (
    "compose.override.yml",
    "compose.override.yaml",
    "docker-compose.override.yml",
    "docker-compose.override.yaml",
)
_WITHOUT_OVERRIDE = "if it is started with `-f`, and so without the override beside it"


class ComposeReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.loader = Loader(inputs, inputs.paths[0])
        self._projects: dict[tuple[str, ...], ComposeProject] = {}
        self.as_named = self._project(inputs.paths)
        self.project = self.digested = self.as_named
        if len(inputs.paths) == 1:
            # The digest takes `COMPOSE_FILE` only where it is plain text, as stored records do.
            plain = self.loader.defaults(self.loader.top).get("COMPOSE_FILE", "")
            self.digested = self.project = self._project(self._files_by_default(plain))
            if (expanded := self._compose_file()) != plain:
                self.project = self._project(self._files_by_default(expanded))
        if not self.targets():
            raise InputError(
                "the file has no `services`",
                "check that it is a Compose file",
                self.project.model.key_span("services"),
            )

    def targets(self) -> list[str]:
        return self.project.names

    def find(self, target: str) -> str | None:
        return target if target in self.project.services else None

    def read(self, target: str) -> Reading:
        facts = ServiceSurroundings(self.project, target).facts()
        span = self.project.service(target).span
        meaning: object = meaning_of(
            self.digested if target in self.digested.services else self.project, target
        )
        if self.as_named is not self.project and target in self.as_named.services:
            # Compose loads the override unless `-f` is given, and the files cannot show which happens.
            alone = ServiceSurroundings(self.as_named, target).facts()
            place = self.as_named.service(target).span
            facts.append(OtherReading(alone, reason=_WITHOUT_OVERRIDE, span=place))
        if self.as_named is not self.digested and target in self.as_named.services:
            meaning_alone = meaning_of(self.as_named, target)
            meaning = meaning if meaning_alone == meaning else [meaning, meaning_alone]
        return Reading(span, facts, meaning)

    def twins(self, target: str) -> list[str]:
        return self.project.twins(target)

    def files_beside(self) -> list[str]:
        """List the files that Compose would take instead of the named one, and unread overrides."""
        first = self.inputs.paths[0]
        if (name := posixpath.basename(first)) not in _DEFAULT_NAMES:
            return []
        paths = (
            beside(first, each) for each in (*_DEFAULT_NAMES[: _DEFAULT_NAMES.index(name)], *_OVERRIDE_NAMES)
        )
        return [path for path in paths if path not in self.inputs.opened and self.inputs.files.exists(path)]

    def _project(self, paths: list[str]) -> ComposeProject:
        if tuple(paths) not in self._projects:
            self._projects[tuple(paths)] = ComposeProject(self.loader.load(paths), self.loader)
        return self._projects[tuple(paths)]

    def _compose_file(self) -> str:
        """`COMPOSE_FILE` in `.env`. Where it is not certain which files it names, nothing is confirmed."""
        source = self.loader.env_file(self.loader.top.env_files[0])
        value = source and dotenv_expanded(source, "COMPOSE_FILE", self.inputs.variables)
        if not value:
            return ""
        named = self.inputs.paths[0]
        if separator := self.loader.defaults(self.loader.top).get("COMPOSE_PATH_SEPARATOR"):
            names = value.split(separator)
        else:
            names = re.split("[:;]", value)
        paths = [beside(named, name) for name in names]
        is_missing = named in paths and not all(map(self._is_file, paths))
        if is_unset(value) or is_missing or (named in paths and beside(paths[0], ".") != beside(named, ".")):
            reason = "`COMPOSE_FILE` in `.env` names files that posture cannot be sure of"
            self.loader.unread.append(unread("COMPOSE_FILE", value, value.span, reason))
        return ":".join(names)

    def _files_by_default(self, compose_file: str) -> list[str]:
        """List what Compose would load without `-f`, if that includes the one file that was named."""
        named = self.inputs.paths[0]
        chosen = [beside(named, name) for name in re.split("[:;]", compose_file)]
        if named in chosen:
            return list(filter(self._is_file, chosen))
        folder, slash, name = named.rpartition("/")
        if name not in _DEFAULT_NAMES:
            return [named]
        overrides = (folder + slash + each for each in _OVERRIDE_NAMES)
        return [named, *filter(self.inputs.files.exists, overrides)][:2]

    def _is_file(self, path: str) -> bool:
        return self.inputs.files.exists(path) and not self.inputs.files.is_dir(path)
