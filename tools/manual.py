"""`python -m tools.manual [FOLDER]` writes the manual's reference pages from the source."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import get_args

from posture.files.writing import write_text
from posture.reference.explain import control_facts, controls_in
from posture.reference.schema import schema_text
from posture.rules.catalog import RULES, module_of
from posture.spec.checklist import AddonId, Checklist, builtin_checklist, shipped_checklist
from posture.spec.evidence import EVIDENCE_MODELS
from posture.spec.model import (
    Acceptance,
    Answer,
    Asset,
    Attacker,
    Boundary,
    Claim,
    Component,
    Config,
    Detection,
    Drill,
    Environment,
    Owner,
    Rebinding,
    SharedAcceptance,
    Surface,
    UntrustedCode,
    Watch,
)
from posture.spec.settings import Settings
from posture.spec.team_checklist import Drop, TeamChecklist, TeamControl, TeamLayer
from posture.syntax.validating import Model

CLASS_MEANINGS = {
    "parse": "The code is read but never run.",
    "browser": "The outermost boundary is the visitor's own browser.",
    "runtime": "Every boundary is `wasm` or `language-isolate`.",
    "host": "Any other environment, including one whose boundaries are `none` or `unknown`.",
}

_GENERATED = "<!-- Written by `python -m tools.manual`. Change the source, then run that again. -->"

# For each kind of file: its own keys, then the heading, place and model of each mapping inside it.
KEY_SECTIONS: dict[str, tuple[type[Model], list[tuple[str, str, type[Model]]]]] = {
    "A spec": (
        Surface,
        [
            ("Owner", "owner", Owner),
            ("Untrusted code", "untrusted_code", UntrustedCode),
            ("Attacker", "attackers.ID", Attacker),
            ("Asset", "assets.ID", Asset),
            ("Environment", "environments.ID", Environment),
            ("Boundary", "boundaries.ID", Boundary),
            ("Config", "boundaries.ID.config", Config),
            ("Watch", "boundaries.ID.watch", Watch),
            ("Rebinding", "environments.ID.rebind.BOUNDARY", Rebinding),
            ("Component", "boundaries.ID.component", Component),
            ("Answer", "controls.CONTROL", Answer),
            ("Acceptance", "accepted.KEY", Acceptance),
            ("Detection", "detections.ID", Detection),
            ("Drill", "detections.ID.drills", Drill),
            ("Claim", "claims.ID", Claim),
            *((f"Evidence: {kind}", "evidence.ID", model) for kind, model in EVIDENCE_MODELS.items()),
        ],
    ),
    "posture.yaml": (Settings, [("Shared acceptance", "accepted.KEY", SharedAcceptance)]),
    "A team checklist": (
        TeamChecklist,
        [
            ("Layer", "layers.ID", TeamLayer),
            ("Control", "controls.CONTROL", TeamControl),
            ("Dropped control", "dropped.CONTROL", Drop),
        ],
    ),
}


def reference_pages() -> dict[str, str]:
    checklist = builtin_checklist()
    return {
        "checklist.md": _page(_checklist(checklist)),
        "keys.md": _page(_keys()),
        "rules.md": _page(_rules()),
        "spec.schema.json": schema_text("spec", checklist),
    }


def _page(blocks: Iterable[str]) -> str:
    return "\n\n".join([_GENERATED, *blocks]) + "\n"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _facts(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{label}:** {text}" for label, text in facts)


def _checklist(checklist: Checklist) -> Iterator[str]:
    yield "# Checklist"
    yield (
        f"`{checklist.id}` has {len(checklist.controls)} controls in {len(checklist.layers)} layers. "
        "A `must` that is unanswered, or has a gap that nobody has accepted, is an error; a `should` is a "
        "warning. `posture explain ID` prints any entry below. A team can "
        "[add, raise or drop controls](../examples/team-checklist/README.md)."
    )
    yield "An environment's class selects its controls. Bypassed boundaries do not count towards the class."
    yield _table(
        ("Class", "When", "Controls"),
        ((f"`{name}`", CLASS_MEANINGS[name], str(len(each))) for name, each in checklist.by_class.items()),
    )
    yield (
        "The NIST SP 800-53 and MITRE ATT&CK mappings are this project's own and model-made. "
        "Neither NIST nor MITRE has reviewed them."
    )
    yield _table(
        ("Layer", "About"),
        ((f"[{layer.title}](#{layer.id})", layer.summary) for layer in checklist.layers.values()),
    )
    yield from _layers(checklist)
    for addon in map(shipped_checklist, get_args(AddonId)):
        yield from _layers(
            addon, f"This is an add-on. Choose it with `addons: [{addon.id}]` in posture.yaml."
        )


def _layers(checklist: Checklist, *introduction: str) -> Iterator[str]:
    for layer in checklist.layers.values():
        yield f"## {layer.title}"
        yield from introduction
        for control in controls_in(layer.id, checklist):
            yield f"### {control.id}"
            yield f"**{control.title}.** {control.question}"
            yield _facts(control_facts(control, checklist))


def _rules() -> Iterator[str]:
    yield "# Rules"
    yield (
        "Every finding names its rule. Errors fail `posture check` and stop `posture build`; warnings fail "
        "only with `--fail-on warning`; notes never do. `posture explain RULE` prints a rule's manual, "
        "with an example that fails and one that passes. Each link below leads to the same text."
    )
    yield _table(
        ("Rule", "Level", "When"),
        (
            (f"[`{rule.id}`](../{module_of(rule.id).replace('.', '/')}.py)", rule.levels, rule.summary)
            for rule in RULES.values()
        ),
    )


def _keys() -> Iterator[str]:
    yield "# Keys"
    yield (
        "Every key of format 1. Any other key is an error, unless it starts with `x-`: those are yours, and "
        "are never published. Wherever a list is expected, a single value will do."
    )
    yield (
        "`posture schema`, `posture schema settings` and `posture schema checklist` print the same as JSON "
        "Schema, for editors; [spec.schema.json](spec.schema.json) is the first. Run in a project, the "
        "schema includes the team's own controls. It asks for the usual spelling of each word, where "
        "`posture check` also reads `n/a` or `Yes`, and it cannot follow references or judge dates."
    )
    for file, (model, parts) in KEY_SECTIONS.items():
        yield f"## {file}"
        yield from _model(model, "")
        for heading, place, part in parts:
            yield f"### {heading}"
            yield from _model(part, f"Under `{place}`.")


def _model(model: type[Model], place: str) -> Iterator[str]:
    yield f"{place} {model.__doc__ or ''}".strip()
    yield _table(
        ("Key", "Required", "Meaning"),
        (
            (f"`{key}`", "yes" if field.is_required else "", field.description)
            for key, field in model.fields.items()
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.manual", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("docs"), help="default: docs")
    folder = parser.parse_args().folder
    for path, text in reference_pages().items():
        write_text(folder / path, text)


if __name__ == "__main__":
    main()
