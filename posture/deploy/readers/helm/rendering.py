"""Runs `helm template`, and gives each document of its output a place in the chart."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from posture.deploy.parsing.placeholders import BLANK, filled
from posture.deploy.parsing.safe_text import HIDDEN
from posture.deploy.readers.helm.branches import CHANCE, NOW
from posture.deploy.readers.helm.chart import Chart
from posture.deploy.readers.helm.templates import ACTION
from posture.deploy.readers.rendering.origins import place, sections_of
from posture.deploy.readers.rendering.tool import Tool, ToolError, documents_in, render
from posture.findings import InputError, MissingToolError, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, text_at
from posture.text import did_you_mean, listed, shown

HELM = Tool("helm", "install Helm 3.16 or later and put it on PATH: see https://helm.sh/docs/intro/install/")

# The default version of Kubernetes differs between releases of Helm, so one is always given.
_DEFAULTS = {"release": "release", "namespace": "default", "kubeVersion": "1.34.0", "apiVersions": ""}
_NAME = re.compile(r"[a-z0-9][a-z0-9.-]{0,62}")
_FORMS = {
    "release": (_NAME, "in lower-case letters, digits and `-`"),
    "namespace": (_NAME, "in lower-case letters, digits and `-`"),
    "kubeVersion": (re.compile(r"v?\d+\.\d+(?:\.\d+[\w.+-]*)?"), "as `1.34.0`"),
    "apiVersions": (re.compile(r"[\w./, -]*"), "as `cilium.io/v2, monitoring.coreos.com/v1`"),
}
_HEADER = re.compile(r"^---\n# Source: (.*)$", re.MULTILINE)
_PLACE = re.compile(r"([^\s(\"]+/templates/[^\s:)\"]+)(?::(\d+))?")
_UNVENDORED = re.compile(r"missing in charts/ directory: (.*)")
_LONGEST_COMPLAINT = 400
_KEY_OR_COMMENT = re.compile(r"^[ -]*+[\w./-]+:(?=\s)|(?<!\S)#.*", re.MULTILINE)
_WORD = re.compile(r"\w{4,}")
_FIXED_START = re.compile(r".{2,}[-/:. ]|")


class Release(NamedTuple):
    """What an install is given besides values."""

    name: str
    namespace: str
    kube_version: str
    api_versions: list[str]

    @classmethod
    def of(cls, variables: Mapping[str, str]) -> "Release":
        for name, value in variables.items():
            if name not in _FORMS:
                fix = f"use {listed(_FORMS)}; a chart's values belong in a values file"
                raise InputError(
                    f"the format `helm` has no variable {shown(name)}", did_you_mean(name, _FORMS, fix)
                )
            if not _FORMS[name][0].fullmatch(value):
                raise InputError(f"the variable `{name}` is not valid", f"write it {_FORMS[name][1]}")
        release, namespace, kube_version, api_versions = (_DEFAULTS | dict(variables)).values()
        return cls(release, namespace, kube_version, api_versions.replace(",", " ").split())


class Document(NamedTuple):
    tree: Node
    templates: list[Source]
    """The files that it may have come from, the likeliest first."""


def rendered(chart: Chart, release: Release) -> tuple[set[Source], list[Document]]:
    """Return the templates that printed anything, if only a comment, and the documents."""
    output = _output(chart, chart.scratch, release)
    first_lines, origins, line, end = [0], [list[Source]()], 1, 0
    for header in _HEADER.finditer(output):
        line, end = line + output.count("\n", end, header.start()), header.start()
        first_lines.append(line)
        origins.append(chart.sources_named(header[1]))
    trees = documents_in(output, chart.start)
    documents = [Document(tree, origins[bisect_right(first_lines, tree.line) - 1]) for tree in trees]
    _place_all(documents, chart)
    if any(CHANCE.search(code) for each in chart.sources.values() for code in ACTION.findall(each.text)):
        again = documents_in(_output(chart, _at_another_time(chart.scratch), release), chart.start)
        # If their number differs, a branch depends on chance, and branches.py reports that.
        for tree, other in zip(trees, again, strict=True) if len(again) == len(trees) else ():
            _steady(tree, other)
    return {source for sources in origins for source in sources}, documents


def _output(chart: Chart, files: Mapping[str, bytes], release: Release) -> str:
    arguments = [
        *("template", release.name, "./chart", "--include-crds"),
        # A schema's `$ref` can load a URL or any file.
        "--skip-schema-validation",
        f"--namespace={release.namespace}",
        f"--kube-version={release.kube_version}",
        *(f"--api-versions={each}" for each in release.api_versions),
        *(f"--values=./{name}" for name in chart.values_files),
    ]
    try:
        return render(HELM, files, arguments)
    except ToolError as error:
        raise _explained(str(error), chart) from None


def _explained(complaint: str, chart: Chart) -> InputError:
    if "unknown flag" in complaint.partition("\n")[0][:30]:
        return MissingToolError("this `helm` is too old to render a chart safely", HELM.how_to_install)
    if missing := _UNVENDORED.search(complaint):
        return InputError(
            f"the chart depends on {missing[1][:_LONGEST_COMPLAINT]}, which is not in its charts/ folder",
            f"posture fetches nothing: run `helm dependency build {chart.folder}`, and commit what it adds",
            chart.start,
        )
    cause = " ".join(complaint.split("Error: ", 1)[-1].partition("Use --debug")[0].split()).rstrip(".")
    span, fix = chart.start, f"mend it until `helm template {chart.folder}` works with the same values"
    for name, source in chart.values_files.items():
        if f"./{name}" in cause:
            cause, span = cause.replace(f"./{name}", source.path), Span(source)
    if (named := _PLACE.search(cause)) and (sources := chart.sources_named(named[1])):
        span = chart.on_disk(Span(sources[0], int(named[2] or 1)))
    if "requires kubeVersion" in cause:
        fix = "give your cluster's version as the variable `kubeVersion`"
    cause = _without_values(cause, chart)[:_LONGEST_COMPLAINT]
    return InputError(f"Helm cannot render the chart: {cause}", fix, span)


def _without_values(cause: str, chart: Chart) -> str:
    """Helm quotes the value that it failed on, or a piece of it, and that may be a secret."""
    values = " ".join(_KEY_OR_COMMENT.sub("", each.text) for each in chart.values)
    names = " ".join([*chart.sources, *(each.path for each in chart.values)])
    private = set(_WORD.findall(values)) - set(_WORD.findall(names))
    return _WORD.sub(lambda word: HIDDEN if word[0] in private else word[0], cause)


def _place_all(documents: list[Document], chart: Chart) -> None:
    sections = cache(sections_of)
    helpers = [source for name, source in chart.templates.items() if "/_" in name]
    for tree, templates in documents:
        files = [
            each for each in (*templates[:1], *helpers, *chart.values) if each.path in chart.copy.contents
        ]
        start = Span(templates[0]) if templates else chart.start
        place(tree, [each for source in files for each in sections(source)], chart.on_disk(start))


def _at_another_time(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Two renderings can fall within one second, so the second is told that `now` is long ago."""

    def changed(content: bytes) -> bytes:
        text = content.decode("latin-1")
        return ACTION.sub(lambda action: NOW.sub("(toDate `2006` `1971`)", action[0]), text).encode("latin-1")

    # The extra file keeps the first rendering from being reused.
    return {path: each if path.endswith(".tgz") else changed(each) for path, each in files.items()} | {
        "again": b""
    }


def _steady(node: Node, other: Node | None) -> Node:
    """Return `node` with a placeholder for each value that a second rendering gave differently."""
    if isinstance(node, Map) and isinstance(other, Map):
        node.update({key: _steady(value, other[key]) for key, value in node.items() if key in other})
    elif isinstance(node, Seq) and isinstance(other, Seq) and len(node) == len(other):
        node[:] = map(_steady, node, other)
    elif isinstance(node, Text) and isinstance(other, Text) and node != other:
        same = takewhile(lambda pair: pair[0] == pair[1], zip(node, other, strict=False))
        start = _FIXED_START.findall(node[: len(list(same))])[0]
        return filled(text_at(start + "{{ random }}", node.span), start + BLANK, {}, ["random"], len(start))
    return node
