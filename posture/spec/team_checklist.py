"""A team's own checklist files: they add layers and controls, raise a level, or drop a control."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from posture.files.disk import Files
from posture.findings import Finding, Span
from posture.spec.checklist import (
    CLASSES,
    Checklist,
    Control,
    ControlLevel,
    DroppedControl,
    EnvironmentClass,
    Layer,
    layer_of,
)
from posture.syntax.document import Document
from posture.syntax.loading import parse_file, read_document
from posture.syntax.models import (
    ID_PATTERN,
    Entries,
    FormatVersion,
    Id,
    Many,
    OneOrMore,
    Prose,
    choice,
)
from posture.syntax.validating import Model, field
from posture.text import did_you_mean, listed, nearest, shown

_ClassName = Annotated[EnvironmentClass, choice(EnvironmentClass)]


class TeamLayer(Model):
    title: Prose = field(description="A short name for the layer.")
    summary: Prose = field("", description="What the layer is for.")


class TeamControl(Model):
    """A new control, or a higher `level` for one that exists."""

    level: Annotated[ControlLevel, choice(ControlLevel)] = field(description="`must` or `should`.")
    question: Prose | None = field(None, description="What an answer settles. A new control needs it.")
    title: Prose | None = field(None, description="A short name. The default is made from the id.")
    applies_to: OneOrMore[_ClassName] = field(CLASSES, description="Environment classes. Default: all.")
    why: Prose = field("", description="Why it matters.")
    how_to_check: Prose = field("", description="How to find the answer.")
    nist_800_53: Many[Prose] = field((), description="Related NIST SP 800-53 controls.")
    attack: Many[Prose] = field((), description="Related MITRE ATT&CK techniques.")
    sources: Many[Prose] = field((), description="Where the control comes from.")


class Drop(Model):
    reason: Prose = field(description="Why the team does not ask this. It is published.")


class TeamChecklist(Model):
    """A file that `checklists` in posture.yaml names."""

    format: FormatVersion = field(description="Always `1`.")
    id: Id | None = field(None, description="An id for your own use.")
    name: Prose | None = field(None, description="A name for your own use.")
    layers: Entries[Id, TeamLayer] = field({}, description="New layers, by id.")
    controls: Entries[str, TeamControl] = field({}, description="By id, as `layer.name`.")
    dropped: Entries[str, Drop] = field({}, description="Controls that are not asked, by id.")


def with_team_checklists(
    base: Checklist, files: Files, paths: Sequence[str], today: datetime.date
) -> tuple[Checklist, list[Finding]]:
    overlay = _Overlay(base)
    for path in dict.fromkeys(paths):
        overlay.apply(
            read_document(
                parse_file(files, path), TeamChecklist, "a checklist", today, {"format": 1, "title": "?"}
            )
        )
    return overlay.checklist(), overlay.findings


class _Overlay:
    def __init__(self, base: Checklist) -> None:
        self.base = base
        self.layers = dict(base.layers)
        self.controls = dict(base.controls)
        self.dropped: dict[str, DroppedControl] = {}
        self.findings: list[Finding] = []

    def checklist(self) -> Checklist:
        order = {layer: position for position, layer in enumerate(self.layers)}
        controls = dict(sorted(self.controls.items(), key=lambda item: order[item[1].layer]))
        return replace(
            self.base,
            layers=self.layers,
            controls=controls,
            dropped=self.dropped,
            incomplete=bool(self.findings),
        )

    def apply(self, document: Document[TeamChecklist]) -> None:
        self.findings += document.findings
        for section, key, entry in document.skipped:
            if section == "controls" and "level" in entry:
                self._refuse("a control's id cannot start with `x-`", "rename its layer", key.span)
        if document.value is None:
            return
        for name, layer in document.value.layers.items():
            if name in self.layers:
                fix = "remove this entry; a control can join a layer without declaring it again"
                self._refuse(f"the layer `{name}` already exists", fix, document.key_span("layers", name))
            self.layers.setdefault(name, Layer(name, layer.title, layer.summary))
        for name, control in document.value.controls.items():
            if name in self.controls:
                self._raise(name, control, document)
            elif not document.lost("layers", layer_of(name)) and not document.lost(
                "controls", name, "question"
            ):
                self._add(name, control, document.key_span("controls", name))
        for name, drop in document.value.dropped.items():
            if name in self.controls:
                self.dropped[name] = DroppedControl(self.controls.pop(name), drop.reason)
            elif name not in self.dropped:
                fix = did_you_mean(name, self.controls, "`posture explain` lists the controls")
                self._unknown(f"there is no control {shown(name)}", fix, document.key_span("dropped", name))

    def _raise(self, name: str, change: TeamControl, document: Document[TeamChecklist]) -> None:
        if others := sorted(change.written.keys() - {"level"}):
            self._refuse(
                f"`{name}` already exists, so only its `level` can change",
                f"remove {listed(others, 'and')}, or add a control with an id of its own",
                document.key_span("controls", name, others[0]),
            )
        elif change.level == "must" and self.controls[name].level == "should":
            self.controls[name] = self.controls[name]._replace(level="must", origin="raised")
        elif change.level != self.controls[name].level:
            self._refuse(
                f"`{name}` is a must, and a level cannot be lowered",
                "accept the gap in the spec, or list the control under `dropped` with a reason",
                document.value_span("controls", name, "level"),
            )

    def _add(self, name: str, control: TeamControl, span: Span) -> None:
        if name in self.dropped:
            self._refuse(
                f"`{name}` was dropped by an earlier checklist", "remove one of the two entries", span
            )
        elif not re.fullmatch(rf"{ID_PATTERN}\.{ID_PATTERN}", name):
            self._refuse(f"{shown(name)} is not a valid control id", "write it as `layer.some-name`", span)
        elif layer_of(name) not in self.layers:
            fix = did_you_mean(layer_of(name), self.layers, "declare it under `layers`")
            self._unknown(f"there is no layer `{layer_of(name)}`", fix, span)
        elif control.question is None:
            if match := nearest(name, self.controls, cutoff=0.85):
                self._unknown(f"there is no control `{name}` to raise", f"did you mean `{match}`?", span)
            else:
                self._refuse(f"the new control `{name}` has no `question`", "add `question`", span)
        else:
            title = control.title or name.partition(".")[2].replace("-", " ").capitalize()
            self.controls[name] = Control(name, **{**control.as_dict(), "title": title}, origin="added")

    def _refuse(self, message: str, help: str, span: Span) -> None:
        self.findings.append(Finding("invalid-spec", "error", message, help, span))

    def _unknown(self, message: str, help: str, span: Span) -> None:
        self.findings.append(Finding("unknown-reference", "error", message, help, span))
