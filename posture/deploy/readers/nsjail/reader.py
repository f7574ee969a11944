"""An nsjail config, as text or JSON. Its one target is `jail`."""

import posixpath

from posture.deploy.parsing.placeholders import shown
from posture.deploy.reader import Inputs, Reader, Reading, beside
from posture.deploy.readers.nsjail.jail import jail_facts
from posture.deploy.readers.nsjail.message import Message
from posture.deploy.readers.nsjail.table import FIELDS
from posture.deploy.readers.nsjail.textproto import parse_message
from posture.findings import InputError, Source


class NsjailReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.written = parse_message(inputs.only_source("an nsjail config"), inputs.variables)
        # nsjail's strict defaults must not flatter some other file.
        strangers = [name for name in self.written if name not in FIELDS]
        if len(strangers) > 2 * (len(self.written) - len(strangers)):
            raise InputError(
                f"{shown(strangers[0])} is not a field of nsjail, and nor are most of the others",
                "check that this is an nsjail config",
                self.written.key_span(strangers[0]),
            )

    def targets(self) -> list[str]:
        return ["jail"]

    def read(self, target: str) -> Reading:
        variables = self.inputs.variables
        jail = Message(self.written, variables)
        prefixes = (mount.text("prefix_src_env") or "" for mount in jail.messages("mount"))
        meaning = [self.written, list(map(variables.get, prefixes))]
        return Reading(self.written.span, jail_facts(jail, self._policy_beside), meaning)

    def _policy_beside(self, policy: str) -> Source | None:
        path = beside(self.inputs.paths[0], posixpath.basename(policy))
        is_file = self.inputs.files.exists(path) and not self.inputs.files.is_dir(path)
        return self.inputs.read(path) if is_file else None
