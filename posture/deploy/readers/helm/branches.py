"""Finds the parts of a chart that an install may render differently from `helm template`."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from posture.deploy.parsing import bounds
from posture.deploy.readers.helm.chart import Chart
from posture.deploy.readers.helm.templates import STRING, Piece, Templates
from posture.findings import Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, map_at, text_at

MOST_BRANCHES = 1000

_FUNCTION = r"(?<![\w.$])"
_CLUSTER = re.compile(
    rf"{_FUNCTION}(?:lookup|getHostByName)\b"
    r"|\b(?:Capabilities|APIVersions|KubeVersion|IsUpgrade|IsInstall|Revision)\b"
    # A name or a template that is computed could be any of those.
    rf"|{_FUNCTION}(?:index|get)(?=\s+(?:\$|\.)\s+\()"
    rf"""|{_FUNCTION}tpl(?=\b.{{0,200}}(?:b64dec|\{{\{{[^}}"`]{{0,200}}["`]))"""
)
NOW = re.compile(rf"{_FUNCTION}now\b")
CHANCE = re.compile(
    rf"{_FUNCTION}(?:now|ago|rand[A-Z]\w*|uuidv4|shuffle|gen[A-Z]\w*|htpasswd|bcrypt|encryptAES)\b"
)
_DECISION = re.compile(
    rf"{_FUNCTION}(?:if|eq|ne|lt|le|gt|ge|ternary|contains|has\w*|regexMatch|randInt|shuffle)\b"
)
_KIND = re.compile(
    r"""(?:^|\\n|`|\b(?=kind\W{1,6}\w*NetworkPolicy))kind\W{0,2}: *\W{0,2}?(\w+)""", re.MULTILINE
)
_VALUE = re.compile(r"""\bValues\b(?:"? +"(?=\w)|\.|)([\w.]*)""")
_CONTENT = re.compile(r"^\s*(?!---)[^\s#]", re.MULTILINE)


class Branch(NamedTuple):
    """The lines of one document in a template that depend on the cluster, the time or chance."""

    template: Source
    kinds: frozenset[str] | None
    """The kinds of object that the template names there. None if the lines could change any object, and
    empty if they belong to whatever the template prints."""
    cause: Span
    word: str
    """What they depend on, such as `lookup`."""
    is_settled: bool
    """The config's variables say what the cluster would answer."""
    pieces: Sequence[Piece]
    """The lines, and all that they use."""


def branches_in(chart: Chart, printed: Collection[Source], settled: Sequence[str]) -> Iterator[Branch]:
    """`printed` are the templates that gave output. `settled` matches what the variables answer."""
    texts = [*chart.templates.values(), *chart.values, *_other_files(chart)]
    if not any(_CLUSTER.search(each.text) or CHANCE.search(each.text) for each in texts if "{{" in each.text):
        return
    templates = Templates(chart.templates.values(), _texts_for_tpl(chart))
    by_chance = templates.decided_by(each for each in templates.pieces if CHANCE.search(_bare(each.code)))
    causes = {each: "chance or the time" for each in by_chance if _DECISION.search(_bare(each.code))}
    open_causes = set(causes)
    for piece in templates.pieces:
        if found := _CLUSTER.search(piece.code):
            causes[piece] = f"`{found[0]}`"
            if not settled or _CLUSTER.search(re.sub("|".join(settled), "", piece.code)):
                open_causes.add(piece)
    varying, unsettled = templates.decided_by(causes), templates.decided_by(open_causes)
    shared_changes = templates.shared_changes & varying

    count = 0
    for source, documents in templates.documents.items():
        is_printable = not posixpath.basename(source.path).startswith(("_", "NOTES.txt"))
        fixed = (each for document in documents for each in document if each not in varying)
        # A branch with plain text in it was not taken if the file gave no output.
        idle = {each.branch for each in fixed if source not in printed and _is_content(each)}
        for document in documents:
            if not (own := [each for each in document if each in varying and idle.isdisjoint(each.branches)]):
                continue
            count += 1
            bounds.at_most(MOST_BRANCHES, count, "documents that depend on the cluster", chart.start)
            changes_others = not shared_changes.isdisjoint(templates.deciding(own))
            if not changes_others:
                own = [
                    each for each in own if is_printable and each.prints and (each.code or _is_content(each))
                ]
            if pieces := templates.deciding(own):
                kinds = None if changes_others else _kinds(document, varying, pieces, len(documents))
                cause = min(
                    (each for each in pieces if each in causes), key=lambda each: each not in open_causes
                )
                yield Branch(source, kinds, cause.text.span, causes[cause], unsettled.isdisjoint(own), pieces)


def values_used(branch: Branch, chart: Chart) -> Map:
    """Return each value that the branch's lines name, by its path."""
    paths = {f".{each}".rstrip(".") for piece in branch.pieces for each in _VALUE.findall(piece.code)}
    # A parent sets a subchart's values under that chart's name or alias.
    start = (
        r"Values(?:\.[^.]+)*?" if "/charts/" in branch.template.path.removeprefix(chart.folder) else "Values"
    )
    named = re.compile(f"{start}(?:{'|'.join(map(re.escape, paths))})")
    used = map_at(branch.cause)
    for tree in reversed(chart.value_trees):
        for path, node in _nodes(tree, "Values"):
            if paths and named.fullmatch(path):
                used[text_at(path, node.span)] = _laid_over(used.get(path), node)
    return used


def _laid_over(under: Node | None, over: Node) -> Node:
    if not (isinstance(under, Map) and isinstance(over, Map)):
        return over
    merged = map_at(over.span)
    merged.update(under | {key: _laid_over(under.get(key), value) for key, value in over.items()})
    return merged


def _kinds(
    document: list[Piece], varying: set[Piece], deciding: list[Piece], documents: int
) -> frozenset[str] | None:
    for piece, following in pairwise(document):
        if following in varying and re.search(r"(?m)^kind: *\Z", piece.text):
            return None
    kinds = frozenset(kind for piece in (*document, *deciding) for kind in _KIND.findall(piece.text))
    return kinds if kinds or documents == 1 else None


def _bare(code: str) -> str:
    return STRING.sub('""', code)


def _is_content(piece: Piece) -> bool:
    return not piece.code and bool(_CONTENT.search(piece.text))


def _other_files(chart: Chart) -> list[Source]:
    """Return the files that a template may load and run with `tpl`."""
    if not any("Files" in each.text for each in chart.templates.values()):
        return []
    others = (each for name, each in chart.sources.items() if name not in chart.templates)
    return [each for each in others if each not in chart.values and not each.path.endswith("README.md")]


def _texts_for_tpl(chart: Chart) -> Iterator[Text]:
    if any("{{" in each.text for each in chart.values):
        nodes = (node for tree in chart.value_trees for _, node in _nodes(tree, ""))
        texts = (each for node in nodes for each in (node if isinstance(node, Map) else [node]))
        yield from (each for each in texts if isinstance(each, Text) and "{{" in each)
    yield from (text_at(each.text, Span(each)) for each in _other_files(chart) if "{{" in each.text)


def _nodes(node: Node, path: str) -> Iterator[tuple[str, Node]]:
    yield path, node
    if not isinstance(node, Text):
        for key, child in enumerate(node) if isinstance(node, Seq) else node.items():
            yield from _nodes(child, f"{path}.{key}")
