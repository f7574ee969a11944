"""Turns libyaml's complaints into a cause and a fix."""

import re
from collections.abc import Callable
from typing import Any

import yaml

from posture.findings import InputError, Source, Span
from posture.patterns import regex
from posture.syntax.tree import too_deep_error

_CONTROL_CHARACTER = regex("[^\t\n\r\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_TEMPLATE = regex(r"(?<!\$)\{\{")
_KEY_AND_TEXT = regex(r"\s*(?:- +)?[\w.*/-]+: +(?=\S)")
_QUOTE = 'put the whole value in quotes ("..."), or write it on the next line after `>-`'


def explain_syntax_error(error: yaml.YAMLError, source: Source, span_of: Callable[[Any], Span]) -> InputError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        found = _CONTROL_CHARACTER.search(source.text)
        return InputError(
            f"the file holds the control character U+{ord(found[0]):04X}" if found else "this is not YAML",
            "remove it, and check that this is a text file",
            source.span_at(found.start() if found else 0),
        )
    span = span_of(error.problem_mark)
    opened = span_of(error.context_mark) if error.context_mark else span
    return template_error(span) or _explain(error.problem or "", error.context or "", span, opened)


def template_error(span: Span) -> InputError | None:
    """An unrendered template, if one could explain trouble at this place."""
    lines = (span.source.line(number) for number in (span.line, span.line - 1))
    if any(_TEMPLATE.search(line) and not line.lstrip().startswith("#") for line in lines):
        return InputError(
            "this is not valid YAML; it looks like an unrendered template",
            "render it first, for example with `helm template`, or quote the value if `{{` is part of it",
            span,
        )
    return None


def _explain(problem: str, context: str, span: Span, opened: Span) -> InputError:
    if "nesting" in problem:
        return too_deep_error(span)
    line = span.source.line(span.line)
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent or "tab character" in problem or line[span.column - 1 : span.column] == "\t":
        tab = Span(span.source, span.line, line.find("\t") + 1 or 1)
        return InputError(
            "a tab is used for indentation", "YAML allows only spaces here; replace the tab", tab
        )
    if "\xa0" in indent:
        return InputError("a no-break space is used for indentation", "replace it with a plain space", span)
    if line.startswith("```"):
        return InputError("this line is a Markdown code fence", "delete it, and the one that closes it", span)
    if pasted := _pasted_space(span):
        return InputError("a no-break space follows this colon", "replace it with a plain space", pasted)
    value = _KEY_AND_TEXT.match(line)
    in_value = value is not None and span.column > value.end()
    if "mapping values are not allowed" in problem:
        if in_value:
            return InputError("a colon splits this unquoted value", _QUOTE, span)
        return InputError(
            "this line reads as part of the value above it, but holds a colon",
            f"if it is a key, line it up with its neighbours; if it is text, {_QUOTE}",
            span,
        )
    if "quoted scalar" in context:
        if "escape" in problem or "hexdecimal" in problem:
            return InputError(
                "a backslash in double quotes starts an escape that YAML does not know",
                "use single quotes, or double the backslash",
                span,
            )
        return InputError("this quote is never closed", "add the closing quote", opened)
    if "flow" in context:
        return InputError(
            "this bracket or brace is not closed, or a value inside it needs quotes",
            "close it, and put quotes around any value that holds `,` `:` `[` `]` `{` or `}`",
            opened,
        )
    if "could not find expected ':'" in problem:
        return InputError(
            "this line is neither a key nor a list item",
            "write `key: value` with a space after the colon, or indent text that continues the line above",
            opened,
        )
    if in_value or "cannot start any token" in problem:
        return InputError("this value starts with a character that means something to YAML", _QUOTE, span)
    if "<document start>" in problem:
        return InputError("this line is not lined up with the first line", "start both in column 1", span)
    if "did not find expected" in problem and "block" in context:
        return InputError(
            "this line is not lined up with the keys or items around it",
            f"indent it to match its neighbours; the block starts on line {opened.line}",
            span,
        )
    return InputError(f"this is not valid YAML: {problem}", "check the quotes and indentation here", span)


def _pasted_space(span: Span) -> Span | None:
    """YAML notices the trouble only at a later key, so the lines just above are searched too."""
    for number in range(max(1, span.line - 3), span.line + 1):
        if key := re.match(r" *[\w.*-]+:\xa0", span.source.line(number)):
            return Span(span.source, number, key.end())
    return None
