"""Reads an `if` as the ways in which it can hold."""

import re
from itertools import product
from math import prod

from posture.deploy.model.watched import WatchedCondition
from posture.deploy.parsing.placeholders import as_written
from posture.syntax.tree import Map, Text

_NO_GATE = re.compile(
    r"!?(?:always|success|failure|cancelled)\(\)|!?(?:matrix|runner|job)\.[^|&]*|steps\.[\w-]+\.(?:outcome|conclusion).*|"
)
_ONE_EXPRESSION = re.compile(r"\$\{\{((?:(?!\}\}).)*)\}\}", re.DOTALL)
_TOKEN = re.compile(r"'[^']*'|&&|\|\||.")
_DEEPEST = 12
_MOST_WAYS = 64


def watched_condition(holder: Map, label: str, reason: str) -> WatchedCondition:
    written = holder.get("if")
    text: str = as_written(written) if isinstance(written, Text) else ""
    text = " ".join((found[1] if (found := _ONE_EXPRESSION.fullmatch(text)) else text).split())
    text = re.sub(r" ?([=!]=|\|\||&&) ?", r" \1 ", re.sub(r"(?<=[(!,]) | (?=\))", "", text))
    # An expression beside other text, even a line end, makes a string, which is true whatever its tests say.
    ways = [frozenset([text])] if "${{" in text else _ways(text, 0)
    idle = set(filter(_NO_GATE.fullmatch, frozenset.intersection(*ways)))
    span = holder.span if written is None else written.span
    return WatchedCondition(
        label=label, ways=frozenset(each - idle for each in ways), reason=reason, span=span
    )


def _ways(condition: str, depth: int) -> list[frozenset[str]]:
    if depth < _DEEPEST:
        if len(options := _split(condition, "||")) > 1:
            either = [way for each in options for way in _ways(each, depth + 1)]
            return either if len(either) <= _MOST_WAYS else [frozenset([condition])]
        if len(parts := _split(condition, "&&")) > 1:
            ways = [_ways(each, depth + 1) for each in parts]
            if prod(map(len, ways)) > _MOST_WAYS:
                return [frozenset(parts)]
            return [frozenset[str]().union(*each) for each in product(*ways)]
        # In `(a) == (b)`, the outer parentheses are no pair.
        if re.fullmatch(r"\(.*\)", condition) and not _split(f"{condition[1:-1]}&&", "&&")[-1]:
            return _ways(condition[1:-1], depth + 1)
    return [frozenset([condition])]


def _split(condition: str, operator: str) -> list[str]:
    """Split a condition where the operator stands outside all parentheses and quotes."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(condition):
        depth += {"(": 1, ")": -1}.get(token, 0)
        if depth < 0:
            return [condition]
        if token == operator and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [each.strip() for each in parts]
