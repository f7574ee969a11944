"""What each fuzz target checks, and the inputs that it starts from."""

from functools import partial

from posture.deploy.parsing.placeholders import BLANK
from posture.deploy.readers.compose.interpolation import dotenv_values, interpolate
from posture.files.decoding import decode
from posture.findings import Source, Span
from posture.report import inspection
from posture.report.terminal import Style
from posture.syntax.tree import Map, Text, text_at
from posture.syntax.yaml_tree import parse_yaml
from tests.deploy.support import FILE_FORMATS, cases_of, fixture, read


def check_yaml(data):
    source = decode("a.yaml", data)
    pending = list(parse_yaml(source, tags=["!reset"], drop_prefix="x-").documents)
    last_line = source.text.count("\n") + 2
    while pending:
        node = pending.pop()
        assert 1 <= node.span.line <= last_line
        if not isinstance(node, Text):
            pending += [*node, *node.values()] if isinstance(node, Map) else node


def check_interpolation(data):
    source = Source(".env", data.decode("utf-8", "replace"))
    template = text_at(source.text, Span(source))
    value = interpolate(template, {"SET": "v", "EMPTY": ""}, lambda: dotenv_values(source))
    if value is not template:
        # What is called certain must not move when the unset variables get values.
        other = interpolate(template, dict.fromkeys(value.unset, "other") | {"SET": "v", "EMPTY": ""})
        assert other.startswith(value[: value.certain])
        assert value.unset or BLANK in template or BLANK not in value
    escaped = text_at(source.text.replace("$", "$$"), Span(source))
    assert interpolate(escaped, {}) == source.text


def check_config(format, data):
    report = read(format, text=data, variables={"SET": "v"})
    assert all(verdict.reason and verdict.span.line >= 1 for verdict in report.verdicts.values())
    assert "\x1b" not in inspection.as_text(report, Style())


def seeds(target):
    if target == "interpolation":
        return ["$SET ${A:-${B-x}} $$ ${EMPTY:+y} ${C:?why} {}", "A='1'\nexport B=\"2\" # note\n${A}${B}"]
    if target == "yaml":
        anchors = "a: &a {x-k: [1, !!str 2]}\nb:\n  <<: [*a]\n  c: !reset >-\n    text\n---\n? d\n: *a\n"
        return [anchors, *seeds("compose")[:12], fixture("kubernetes")]
    return [case.values[1].get("text") or fixture(target, case.values[0]) for case in cases_of(target).CASES]


TARGETS = {
    "yaml": check_yaml,
    "interpolation": check_interpolation,
    **{format: partial(check_config, format) for format in FILE_FORMATS},
}
