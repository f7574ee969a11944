"""JSON with comments and trailing commas, and the `${...}` variables in its strings."""

import re
from collections.abc import Mapping

from posture.deploy.parsing.placeholders import BLANK, filled, refuse_long_value
from posture.deploy.readers.compose.merging import rebuilt
from posture.findings import InputError, Source
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Node, Text, nodes_in

_STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*+|/\*(?s:.*?)(\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"({_STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])")
_VARIABLE = re.compile(r"\$\{([^}]{0,1000}+)\}")
# One of the two is set on any host, and files often name both.
_HOME = re.compile(r"(?:\$\{(?:localEnv|env):(?:HOME|USERPROFILE)\}){1,2}")
_STAND_INS = {
    "localWorkspaceFolderBasename": "WORKSPACE",
    "containerWorkspaceFolderBasename": "WORKSPACE",
    "containerWorkspaceFolder": "/workspaces/WORKSPACE",
    "devcontainerId": "ID",
}


def load_jsonc(source: Source) -> Node:
    """Comments and trailing commas become spaces, so that everything else keeps its position."""

    def blanked(found: re.Match[str]) -> str:
        if found[0].startswith("/*") and not found[2]:
            raise InputError(
                "this comment is never closed", "end it with `*/`", source.span_at(found.start())
            )
        return found[1] or re.sub("[^\n]", " ", found[0])

    text = _TRAILING_COMMA.sub(blanked, _COMMENT.sub(blanked, source.text))
    try:
        tree = load_json_tree(Source(source.path, text))
    except InputError as error:
        if "comments" in error.help:
            error.help = "look for a missing comma, bracket or double quote here"
        raise
    for node in nodes_in(tree):
        node.source = source
    return tree


def substituted(tree: Node, variables: Mapping[str, str], workspace: str) -> Node:
    """`workspace` is what stands for `${localWorkspaceFolder}`."""
    stand_ins, growth = {**_STAND_INS, "localWorkspaceFolder": workspace}, 0

    def substitute(text: Text) -> Text:
        nonlocal growth
        if "${" not in text:
            return text
        written = text if {"HOME", "USERPROFILE"} & variables.keys() else _HOME.sub("~", text)
        given: dict[str, str] = {}
        unset: list[str] = []
        parts, end, length, certain = [], 0, 0, None
        for found in _VARIABLE.finditer(written):
            kind, name, default = [*found[1].split(":"), None, None][:3]
            length += found.start() - end
            if kind not in ("localEnv", "env") or not name:
                value = stand_ins.get(kind or "", found[0])
            elif name in variables:
                value = given[name] = variables[name]
            else:
                value, certain = default or BLANK, length if certain is None else certain
                unset.append(name)
            parts += [written[end : found.start()], value]
            end, length, growth = found.end(), length + len(value), growth + len(value)
            refuse_long_value(growth, text)
        whole = "".join(parts) + written[end:]
        return filled(text, whole, given, unset, len(whole) if certain is None else certain)

    return rebuilt(tree, substitute, keep_tags=True)
