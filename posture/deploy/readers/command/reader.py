"""Reads the sandboxes of one script. A target is a call's `--name`, or `PROGRAM-N`."""

import re
from functools import cached_property

from posture.deploy.parsing.digest import digest_of
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.command.launcher import Launcher
from posture.deploy.readers.command.sandbox import described
from posture.deploy.readers.command.shell.commands import Shell
from posture.deploy.readers.command.shell.syntax import Script
from posture.deploy.readers.command.shell.values import span_of
from posture.deploy.readers.command.table import MENTION
from posture.findings import InputError, Span

_CALL = re.compile(r"(?:docker|podman) +(?:run|create)|(?:bwrap|nsjail) ")


class CommandReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        source = inputs.only_source("a script")
        self._script = script = Script(source)
        is_worth_following = MENTION.search(source.text) or re.search(r"(?:^|\s)(?:source|\.)\s", source.text)
        launcher = Launcher(Shell(script, inputs)) if is_worth_following else None
        has_sites = launcher is not None and bool(launcher.sites)
        for error in script.errors:
            if _CALL.search(script.written(error) if has_sites else source.text):
                fix = "check it with `bash -n`; if it is valid, simplify this part or bind it as `opaque`"
                span = span_of(script.place(error))
                raise InputError("posture cannot parse the script from here", fix, span)
        if launcher is None or not has_sites:
            lack = "has no `docker run`, `podman run`, `bwrap` or `nsjail` call"
            problem = f"{source.path} {lack if source.text.strip() else 'is empty'}"
            raise InputError(problem, "name the script that starts the sandbox", Span(source))
        self._launcher, self._sites = launcher, launcher.sites
        launcher.engine_calls  # noqa: B018 - every target depends on the scripts that this reads

    def targets(self) -> list[str]:
        return list(self._sites)

    def spellings(self) -> list[str]:
        return [*self._sites, *self._launcher.aliases]

    def find(self, target: str) -> str | None:
        return target if target in self._sites else self._launcher.aliases.get(target)

    def twins(self, target: str) -> list[str]:
        images = self._sites[target].images
        return [name for name, each in self._sites.items() if name != target and each.images & images]

    def read(self, target: str) -> Reading:
        site = self._sites[target]
        sandbox = described(self._launcher, site)
        kind = "container" if all(call.is_engine for call in site.forms) else "process"
        forms = self._as_written.sites.get(target, site).forms
        meaning = sorted({digest_of([call.program, call.is_root, call.texts]) for call in forms})
        return Reading(
            site.forms[0].name.span, sandbox.facts, [meaning, sandbox.neighbours], kind, sandbox.parts
        )

    @cached_property
    def _as_written(self) -> Launcher:
        try:
            return Launcher(Shell(self._script, self._inputs, for_digest=True))
        except InputError:
            return self._launcher  # Only the simplified reading is within the limits.
