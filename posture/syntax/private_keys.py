"""Finds a key that should keep something private, but is indented so far that it has no effect."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from posture.findings import Finding, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text
from posture.syntax.yaml_tree import ParsedYaml

_HIDING = ("withheld", "visibility")
_SPELLINGS = {case(key) for key in ("internal", *_HIDING) for case in (str.lower, str.upper, str.title)}
_HIDES_NOTHING = ("public", "false", "no", "off")
# These mappings take any key, so a stray one raises no other error.
_OPEN_MAPPINGS = ("variables", "covers")
_HTTP_HEADER = (
    r"x-(?:frame-|content-|xss-|forwarded-|real-ip|robots-|powered-|dns-|permitted-|aws-|amz-|api-key)"
)
# A pattern that starts with fixed text is found far sooner than one that starts with a choice.
_SUSPECTS = [re.compile(rf"{key}[\"']? *:") for key in ("internal", *_HIDING, r"x-[\w.-]{0,100}+")]
_KEY = rf"internal|withheld|visibility|(?!{_HTTP_HEADER})x-[\w.-]{{0,100}}+"
_KEY_STARTING_A_LINE = re.compile(rf"\n\s*+[\"']?({_KEY})[\"']? *:", re.IGNORECASE)
# An editor that fills a paragraph joins the swallowed line to the one before.
_JOINED = re.compile(
    rf"(?<!`)\b((?i:withheld)(?=: *(?i:true|yes)\b)|(?<=[.!?] )(?:{_KEY})(?=: ))",
)
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")


class SlippedKey(NamedTuple):
    key: str
    finding: Finding


def slipped_keys(source: Source, parsed: ParsedYaml) -> Iterator[SlippedKey]:
    suspects = set(_suspects_in(source.text.lower()))
    if not suspects:
        return
    read = list(_keys_in(parsed.documents[0], ""))
    skipped = [entry for _, key, value in parsed.dropped for entry in _keys_in(value, key)]
    # A key under `x-` takes effect if an alias brings it into the spec.
    effective = {id(key) for key, _, holder in read if holder not in _OPEN_MAPPINGS}
    for key, value, holder in {id(entry[0]): entry for entry in (*read, *skipped)}.values():
        is_variable = holder == "variables" and key.isupper()
        hides = key.lower() in _HIDING and str(value).lower() not in _HIDES_NOTHING
        if hides and id(key) not in effective and not is_variable:
            message = f"this `{key}` is inside `{holder[:60]}`, where it hides nothing"
            fix = "line it up with the keys of its answer or spec; if it is your own data, rename it"
            yield _slipped(key, message, fix, key.span)

    keys = (*(key for key, _, _ in (*read, *skipped)), *(key for _, key, _ in parsed.dropped))
    # In most files every suspect is a real key, which spares them a second scan.
    if suspects - {(key.line, key.column) for key in keys if isinstance(key, Text)}:
        yield from _swallowed(source)


def _suspects_in(text: str) -> Iterator[tuple[int, int]]:
    """Yields the line and column of whatever looks like a private key."""
    offsets = (found.start() for each in _SUSPECTS for found in each.finditer(text))
    line, line_end, counted = 1, -1, 0
    for offset in sorted(offsets):
        line += text.count("\n", counted, offset)
        line_end, counted = max(line_end, text.rfind("\n", counted, offset)), offset
        yield line, offset - line_end


def _keys_in(tree: Node, name: str) -> Iterator[tuple[Text, Node, str]]:
    """Yields each private key with its value, and the key of the mapping that holds it."""
    pending = [(name, tree)]
    for holder, node in pending:
        if type(node) is Seq:
            pending += [(holder, item) for item in node if type(item) is not Text]
        elif type(node) is Map:
            for key, value in node.items():
                if type(value) is not Text:
                    pending.append((key, value))
                if key in _SPELLINGS and type(key) is Text:
                    yield key, value, holder


def _swallowed(source: Source) -> Iterator[SlippedKey]:
    """Tokens, unlike the tree, show where a text ends, and include the texts under `x-` keys."""
    lines = _LINE_BREAK.split(source.text)
    holder, previous = None, None
    for token in yaml.scan(source.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(token, yaml.ScalarToken) and isinstance(previous, yaml.KeyToken):
            holder = token
        elif isinstance(token, yaml.ScalarToken) and holder:
            is_note = holder.value == "internal" or holder.value.startswith("x-")
            is_private = is_note and not isinstance(previous, yaml.AnchorToken)
            start, end = token.start_mark, token.end_mark
            for index in range(start.line, min(end.line + 1, len(lines))):
                line = lines[index][: end.column if index == end.line else None]
                if index == start.line:
                    found = _JOINED.search(line, start.column)
                else:
                    found = _KEY_STARTING_A_LINE.match(f"\n{line}") or _JOINED.search(line)
                if found and (found[1].lower() in _HIDING or not is_private):
                    yield _in_text(found[1][:60], index + 1, holder, source)
        previous = token


def _in_text(key: str, line: int, holder: yaml.ScalarToken, source: Source) -> SlippedKey:
    # It points at the text's own key, because a terminal prints the line that a finding points at.
    span = Span(source, holder.start_mark.line + 1, holder.start_mark.column + 1, len(holder.value))
    message = f"the `{key}:` on line {line} is indented too far, so YAML reads it as part of this text"
    fix = "line it up with the other keys, in lower case; if it really is prose, put it in backticks"
    return _slipped(key, message, fix, span)


def _slipped(key: str, message: str, fix: str, span: Span) -> SlippedKey:
    return SlippedKey(key.lower(), Finding("invalid-spec", "error", message, fix, span, private=True))
