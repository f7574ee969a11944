"""What `posture explain` and the manual say of a control, a layer and a rule."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt

from posture.assess.acceptances import ACCEPTABLE_RULES
from posture.findings import InputError
from posture.report.terminal import Style, printable, table
from posture.rules.catalog import RULES, Rule
from posture.spec.checklist import Checklist, Control, Layer, addon_with
from posture.text import listed, nearest, shown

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


class Explainer:
    def __init__(self, checklist: Checklist, style: Style, width: int) -> None:
        self._checklist = checklist
        self._style = style
        self._width = width

    def index(self) -> str:
        controls = self._control_table(self._checklist.known.values())
        rules = table(
            [("rule", "summary"), *((rule.id, rule.summary) for rule in RULES.values())], self._style
        )
        hint = "`posture explain ID` says more about a control, a rule or a layer, such as `network`."
        return "\n\n".join([controls, "\n".join(rules), hint])

    def explain(self, written: str) -> str:
        name = written.strip().lower().replace("_", "-")
        if name in self._checklist.known:
            blocks = self._control(self._checklist.known[name])
        elif name in RULES:
            blocks = self._rule(RULES[name])
        elif layer := self._checklist.layers.get(name.removesuffix(".*")):
            blocks = self._layer(layer)
        else:
            raise InputError(f"there is no control, layer or rule {shown(written)}", self._suggestion(name))
        return "\n\n".join(blocks)

    def _suggestion(self, name: str) -> str:
        if addon := addon_with(name) or addon_with(f"{name}.*"):
            return f"it is part of an add-on; put `addons: [{addon}]` in posture.yaml"
        names = [*self._checklist.known, *RULES, *self._checklist.layers]
        containing = [each for each in names if len(name) > 2 and name in each]
        if matches := containing[:5] or list(filter(None, [nearest(name, names)])):
            return f"did you mean {listed(matches)}?"
        return "`posture explain` lists them all"

    def _control(self, control: Control) -> Iterator[str]:
        yield self._heading(f"{control.id}: {control.title}")
        yield self._wrapped(control.question)
        yield self._facts(control_facts(control, self._checklist))

    def _layer(self, layer: Layer) -> Iterator[str]:
        yield self._heading(f"{layer.id}.*: {layer.title}")
        if layer.summary:
            yield self._wrapped(layer.summary)
        yield self._control_table(controls_in(layer.id, self._checklist))

    def _rule(self, rule: Rule) -> Iterator[str]:
        yield self._heading(f"{rule.id}: {rule.summary}")
        yield self._facts(rule_facts(rule))
        manual = rule.manual()
        lines = manual.splitlines()
        for block in MarkdownIt().enable("table").parse(manual):
            if block.level or not block.map:
                continue
            source = "\n".join(lines[slice(*block.map)]).rstrip()
            if block.type == "heading_open":
                yield self._heading(source.lstrip("# "))
            elif block.type == "fence":
                titles = [f"# {title}\n" for title in re.findall(r'title="([^"]*)"', block.info)]
                yield textwrap.indent("".join([*titles, block.content.rstrip()]), "    ")
            else:
                yield self._wrapped(source) if block.type == "paragraph_open" else source

    def _control_table(self, controls: Iterable[Control]) -> str:
        dropped = self._checklist.dropped
        rows = [(each.id, "dropped" if each.id in dropped else each.level, each.title) for each in controls]
        return "\n".join(table([("control", "level", "title"), *rows], self._style))

    def _facts(self, facts: Iterable[tuple[str, str]]) -> str:
        return "\n".join(
            self._heading(f"{label}:") + self._wrapped(f"{label}: {text}", "  ")[len(label) + 1 :]
            for label, text in facts
        )

    def _heading(self, text: str) -> str:
        return self._style.paint(printable(text), "bold")

    def _wrapped(self, text: str, indent: str = "") -> str:
        return textwrap.fill(
            printable(text),
            self._width,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
