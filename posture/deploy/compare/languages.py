"""Tells a text's language from its name, and finds its comments, messages and literals."""

import posixpath
import re
from collections.abc import Iterator
from itertools import groupby

from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, String

from posture.deploy.compare.shell_text import Stretch, stretches_of_shell

OBEYED_COMMENT = re.compile(
    r"#!|#\s*(?:syntax|escape|check)\s*=|#\s*(?:include|if|else|endif|define)(?:dir|def|ndef)?\s*[<\"/(]"
    r"|#\s*-\*-|#.*\bcoding[:=]|#@|#cloud-config|#SBATCH|#\s*///|//go:|//\s*\+build|//\s*#cgo|///\s*<"
    r"|.*(?:\{\{|\{%|<%)"
)
_LONGEST_LEXED = 256 << 10
_SHELL_SHEBANG = re.compile(r"#!.*\b(?:ba|da|a|k|z)?sh\b")
_TEMPLATE_ENDING = re.compile(r"\.(?:template|tmpl|tpl|in|j2|example|sample|dist)$")
# Pygments has no lexer for these, or a wrong one. Each takes a line that starts with `#` for a comment.
_HASH_COMMENTED = re.compile(r"\.(?:conf|acl|nft|env|cfg|service)$|^\.env\.|^Caddyfile")
# What Squid, nginx, Tinyproxy and dnsmasq log, how much they cache, and how they word a refusal.
_LOGGING = re.compile(
    r"(?mi)^[ \t]*((?:(?:access|cache|cache_store|error)_log|log_?(?:format|file|file_rotate|level)"
    r"|debug_options|log-(?:queries|facility)|cache[-_](?:mem|size)|shutdown_lifetime|dns_v4_first"
    r"|error_(?:directory|default_language)|err_html_text|cache_mgr|deny_info(?= +ERR_\w+ )"
    r"|visible_hostname)(?:[ \t=](?:(?!daemon:|tcp:|udp:|server=)[^\n;\\{}])*)?;?)[ \t]*$"
)
CODE = frozenset(
    {"Python", "JavaScript", "TypeScript", "TSX", "JSX", "Go", "Rust", "Java", "Kotlin", "C", "C++", "C#"}
    | {"PHP", "Ruby", "Terraform", "Nix", "Scheme", "JSON"}
)
_LEXED_AS = {".sb": ".scm", ".hcl": ".tf", ".tfvars": ".tf", ".jsonc": ".js", ".json": ".js", ".mts": ".ts"}


def scan(text: str, name: str) -> tuple[str | None, list[Stretch]]:
    """Return the language, or None if it is unknown, and the stretches that stand out, in order."""
    name = _TEMPLATE_ENDING.sub("", posixpath.basename(name))
    if len(text) > _LONGEST_LEXED:
        return None, []
    if re.search("(?:Docker|Container)file|\\.dockerfile$", name):
        return "Docker", _hash_comments(text, with_line_end=True)
    if name.rpartition(".")[2] in ("sh", "bash") or _SHELL_SHEBANG.match(text):
        found = stretches_of_shell(text)
        return "Bash", _hash_comments(text) if found is None else found
    if _HASH_COMMENTED.search(name):
        logging = (Stretch(*found.span(1), "comment") for found in _LOGGING.finditer(text))
        return "Settings", sorted([*_hash_comments(text), *logging])
    stem, ending = posixpath.splitext("file.py" if re.match("#!.*python", text) or name == "py" else name)
    lexer = find_lexer_class_for_filename(stem + _LEXED_AS.get(ending, ending))
    if lexer is None or lexer.name == "Text only":
        return None, []
    stretches = []
    tokens = lexer().get_tokens_unprocessed(f"{text}\n")
    for role, run in groupby(tokens, lambda token: _role(*token[1:])):
        (start, _, first), *rest = run
        written = first + "".join(value for _, _, value in rest)
        if role == "literal" and lexer.name in CODE:
            stretches.append(Stretch(start, start + len(written), "literal"))
        elif role == "comment":
            stretches += _comment_lines(text, start, written, is_code=lexer.name in CODE)
    return lexer.name, stretches


def _role(token: object, written: str) -> str | None:
    if token in String.Doc and written.startswith(("///", "//!", "/**")):
        return "comment"
    if token in Comment and token not in (Comment.Preproc, Comment.PreprocFile):
        return "comment"
    return "literal" if token in String else None


def _comment_lines(text: str, start: int, written: str, *, is_code: bool) -> Iterator[Stretch]:
    """In a file of settings, a lexer may take the `;` or `#` within a value for a comment."""
    for found in re.finditer(r"\S.*", written):
        at = start + found.start()
        before = text[text.rfind("\n", 0, at) + 1 : at]
        if is_code or not before.strip() or (before.endswith(" ") and found[0].startswith("# ")):
            yield Stretch(at, start + found.end(), "comment")


def _hash_comments(text: str, *, with_line_end: bool = False) -> list[Stretch]:
    """A Dockerfile's comment takes its line end along, and so may stand between continued lines."""
    found = re.finditer(r"(?m)^[ \t]*(#.*\n?)" if with_line_end else r"(?m)^[ \t]*(#.*)", text)
    return [Stretch(*each.span(1), "comment") for each in found]
