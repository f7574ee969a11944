"""Finds the prose in a shell script: an agent's prompt, a comment to post, or a document to write.

Its wording is no sandbox. The variables and expressions in it still count, as they may be secrets.
"""

import re

from tree_sitter import Node

from posture.deploy.model.watched import PROSE_NAME

_OPTION = re.compile(rf"--{PROSE_NAME.pattern}=?")
_DOCUMENT = re.compile(r"""(?i)(?:\$\{?\w*prompt\w*\}?|prompt[\w-]*\.txt|\.md|/motd)["']?$""")
_OUTPUTS = re.compile(r"GITHUB_(?:OUTPUT|ENV)")
_ONE_OUTPUT = re.compile(rf"\s*{PROSE_NAME.pattern}<<(\w+)\n(?:(?![ \t]*\1\n).*\n)*[ \t]*\1\s*")
_SENTENCE = re.compile(r"\b[A-Za-z]+[,.:]? [a-z]+[,.:]? [A-Za-z]+\b")
# Programs read JSON. An agent obeys the front matter of its Markdown files, and runs what follows a `!`.
_OBEYED = re.compile(r"""\A[\s"']*(?:---|\{)|allowed-tools|!\\?`""")


def is_prose(quoted: Node) -> bool:
    """`quoted` is a string or the body of a here-document."""
    text = _text(quoted)
    is_quoted_whole = quoted.type == "raw_string" or re.search(r"""<<-? *['"]""", _start_of(quoted))
    runs_a_command = not is_quoted_whole and re.search(r"(?<!\\)(?:\\\\)*(?:`|\$\()", text)
    if runs_a_command or _OBEYED.search(text) or not _SENTENCE.search(text):
        return False
    word = quoted.parent if quoted.parent and quoted.parent.type == "concatenation" else quoted
    if _OPTION.fullmatch(_text(word.prev_sibling if word == quoted else quoted.prev_sibling)):
        return True
    holder = word.parent
    if holder and holder.type in ("command", "heredoc_redirect"):
        return _is_printed_as_prose(holder, text)
    return _is_a_variable_for_prose(holder)


def _is_printed_as_prose(holder: Node, text: str) -> bool:
    statement = holder.parent if holder.parent and holder.parent.type == "redirected_statement" else holder
    command = statement.child_by_field_name("body") or statement
    rest = [each for each in holder.named_children if holder != command and each.type[:8] != "heredoc_"]
    redirects = [each for each in (*statement.named_children, *rest) if each.type == "file_redirect"]
    is_a_printer = _text(command.child_by_field_name("name")) in ("cat", "echo", "printf")
    if not is_a_printer or any(each not in redirects for each in rest):
        return False
    if not redirects:
        outer = statement.parent
        is_captured = outer is not None and outer.type == "command_substitution"
        return is_captured and _is_a_variable_for_prose(outer and outer.parent)
    if _OUTPUTS.search(_text(redirects[0])):
        return _ONE_OUTPUT.fullmatch(text) is not None
    return all(_DOCUMENT.search(_text(each)) for each in redirects)


def _is_a_variable_for_prose(node: Node | None) -> bool:
    is_an_assignment = node is not None and node.type == "variable_assignment"
    return is_an_assignment and bool(PROSE_NAME.fullmatch(_text(node and node.child_by_field_name("name"))))


def _start_of(quoted: Node) -> str:
    """Return how a here-document opens, such as `<<'EOF'`."""
    parts = quoted.parent.children[:2] if quoted.type == "heredoc_body" and quoted.parent else ()
    return "".join(map(_text, parts))


def _text(node: Node | None) -> str:
    return ((node and node.text) or b"").decode()
