"""What is said of a control, a layer and a rule, in Markdown that also reads well in a terminal."""

from collections.abc import Iterator

from posture.assess.acceptances import ACCEPTABLE_RULES
from posture.checklist.model import Checklist, Control
from posture.rules.catalog import Rule

CLASS_MEANINGS = {
    "parse": "The code is read but never run.",
    "browser": "The outermost boundary is the visitor's own browser.",
    "runtime": "Every boundary is `wasm` or `language-isolate`.",
    "host": "Any other environment, including one whose boundaries are `none` or `unknown`.",
}
_ORIGINS = {"added": " (added by this project)", "raised": " (raised by this project)"}


def control_facts(control: Control, checklist: Checklist) -> Iterator[tuple[str, str]]:
    """Labels and their text, leaving out those that the control does not have."""
    dropped = checklist.dropped.get(control.id)
    facts = {
        "Dropped by this project": dropped.reason if dropped else "",
        "Level": control.level + _ORIGINS.get(control.origin, ""),
        "Applies to": ", ".join(control.applies_to),
        "Why it matters": control.why,
        "How to check": control.how_to_check,
        "NIST SP 800-53": ", ".join(control.nist_800_53),
        "MITRE ATT&CK": ", ".join(control.attack),
        "Sources": "; ".join(control.sources),
    }
    return ((label, text) for label, text in facts.items() if text)


def rule_facts(rule: Rule) -> Iterator[tuple[str, str]]:
    yield "Level", rule.levels
    if rule.id in ACCEPTABLE_RULES:
        yield "Can be accepted", "yes, under `accepted`"


def controls_in(layer: str, checklist: Checklist) -> list[Control]:
    return [control for control in checklist.known.values() if control.layer == layer]
