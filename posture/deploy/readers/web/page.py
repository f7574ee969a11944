"""What a browser finds in an HTML file: its frames, its policies and whether it runs scripts."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from justhtml import JustHTML
from justhtml.dom import Element, Node, Template

from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import fill
from posture.findings import Source, Span
from posture.syntax.tree import Map, Text, map_at, text_at

MOST_FRAMES = 256
MOST_POLICIES = 8
MOST_TAGS = 50_000

# The parser copies each open formatting element into every block that follows it.
_FORMATTING = re.compile(r"<(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)[\s/][^<>]*", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"\{\{+-?([^{}]{1,200}?)-?\}\}+|\$\{([^{}]{1,200})\}|\{%([^{}]{1,200})%\}"
    r"|<%[=-]?([^<]{1,200}?)%>|<\?(?:php|=)([^<]{1,200}?)\?>"
)
_ATTRIBUTE = re.compile(r"""[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?""")
_DATA_BLOCK = re.compile(
    r"importmap|speculationrules|\w+/(?:[\w.-]+\+)?json|text/(?:plain|html|[\w-]*template)"
)


@dataclass
class Page:
    frames: list[Map] = field(default_factory=list)
    """The attributes of each."""
    policies: list[Text] = field(default_factory=list)
    base: Text | None = None
    scripts: list[Span] = field(default_factory=list)
    sandbox_lines: list[tuple[Span, str]] = field(default_factory=list)
    """Each statement of a script that names `sandbox`, as a digest."""


def read_page(source: Source, variables: Mapping[str, str], within: Span | None = None) -> Page:
    """`within` is the place of the attribute that holds the page, if it is no file of its own."""
    text, top = source.text, within or Span(source)
    bounds.at_most(
        MOST_TAGS * 10 // max(10, len(set(_FORMATTING.findall(text)))), text.count("<"), "tags", top
    )
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def place(offset: int | None, length: int = 1) -> Span:
        line = bisect_right(line_starts, offset or 0)
        return within or Span(source, line, (offset or 0) - line_starts[line - 1] + 1, length)

    def attributes(element: Element) -> Map:
        offsets, at = dict[str, int](), (element.origin_offset or 0) + len(element.name) + 1
        while found := _ATTRIBUTE.match(text, at):
            offsets.setdefault(found[1].lower(), found.start(1))
            at = found.end()
        mapping = map_at(place(element.origin_offset))
        for name, value in element.attrs.items():
            span = place(offsets.get(name, element.origin_offset))
            mapping[text_at(name, span)] = fill(
                text_at(value or "", span, plain=False), _PLACEHOLDER, variables
            )
        return mapping

    page = Page()
    first_placeholder = next((found.start() for found in _PLACEHOLDER.finditer(text)), len(text))
    for element, is_in_template in _elements(JustHTML(text, sanitize=False, track_node_locations=True).root):
        name = element.name if element.namespace == "html" else ""
        if name == "iframe":
            page.frames.append(attributes(element))
        elif name == "base" and page.base is None and not is_in_template and "href" in element.attrs:
            page.base = _text(attributes(element), "href")
        elif name == "meta" and _sets_a_policy(element, first_placeholder):
            page.policies.append(_text(attributes(element), "content"))
        for code, offset in _code_in(element):
            page.scripts.append(place(element.origin_offset))
            for start, statement in _naming_sandbox(code):
                page.sandbox_lines.append((place(offset and offset + start), digest_of(statement.split())))
    bounds.at_most(MOST_FRAMES, len(page.frames), "frames", top)
    bounds.at_most(MOST_POLICIES, len(page.policies), "content security policies", top)
    bounds.at_most(bounds.LIST_ITEMS, len(page.sandbox_lines), "statements that name `sandbox`", top)
    return page


def _text(attributes: Map, name: str) -> Text:
    value = attributes.get(name)
    return value if isinstance(value, Text) else text_at("", attributes.span, plain=False)


def _elements(root: Node) -> Iterator[tuple[Element, bool]]:
    pending: list[tuple[object, bool]] = [(root, False)]
    while pending:
        node, is_in_template = pending.pop()
        if isinstance(node, Element):
            yield node, is_in_template
        if isinstance(node, Template) and node.template_content:
            pending.append((node.template_content, True))
        elif isinstance(node, Node):
            pending.extend((child, is_in_template) for child in reversed(node.children or []))


def _sets_a_policy(meta: Element, first_placeholder: int) -> bool:
    """Browsers ignore one outside the head. A template's tags end the head early, but only until rendered."""
    is_policy = (meta.attrs.get("http-equiv") or "").lower() == "content-security-policy"
    is_in_head = meta.parent is not None and meta.parent.name == "head"
    return is_policy and (is_in_head or first_placeholder < (meta.origin_offset or 0))


def _code_in(element: Element) -> Iterator[tuple[str, int | None]]:
    """Each script that the element runs, with its place. The text is empty if it is in another file."""
    if element.name == "script" and not _DATA_BLOCK.fullmatch((element.attrs.get("type") or "").lower()):
        first = element.children[0] if element.children else element
        yield element.to_text(strip=False), first.origin_offset
    elif element.name in ("object", "embed", "frame"):
        yield "", element.origin_offset
    for name, value in element.attrs.items():
        if name.startswith("on") or re.sub(r"[\0- ]", "", value or "").lower().startswith("javascript:"):
            yield value or "", element.origin_offset


def _naming_sandbox(code: str) -> Iterator[tuple[int, str]]:
    for statement in re.finditer(r"[^;\s][^;]*", code):
        if found := re.search(r"\bsandbox\b|\ballow-[a-z]", statement[0]):
            yield statement.start() + found.start(), statement[0]
