"""Hides what may be a secret in a changed line, since a terminal's output often becomes a CI log."""

import posixpath
import re

from posture.deploy.compare.lines import Line
from posture.deploy.parsing.safe_text import HIDDEN, SafeText

_LONGEST_LINE = 200
_SECRET_FILE = re.compile(
    r"(?i)(?:^|[._-])env(?:$|[._-])|secret|credential|passw|token|shadow|^id_|\.(?:pem|key|tfvars)$"
    r"|^\.(?:envrc|npmrc|netrc|pypirc|pgpass)$"
)
_SCRIPT = re.compile(r"\.(?:sh|bash|py|js|ts|go)$")
_SECRET_NAME = (
    r"(?i:secret|token|(?<!no)passw|passphrase|(?<![a-z])pass(?![a-z])|credential|key|auth|login|cookie|dsn)"
)
_ENVIRONMENT = re.compile(r"(?i)(?:^|\.)(?:\w*env|environment|headers|stringData)(?:\.|$)")
_NAME = rf"[\w-]{{0,40}}{_SECRET_NAME}[\w-]{{0,40}}+"
_VALUE = r"""(?!["']?\$|\()(?:"[^"]*"?|'[^']*'?|\S+)"""
_SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"((?i:\bbearer|\bbasic|\bsshpass\s+-p|\s-u|\s--user)\s+)(?![\"']?\$|\d+\b)[^\s\"')]+",
        rf"(\$\{{{_NAME}:?[-=])[^}}$]+",
        rf"""((?<![\w${{-]){_NAME}["']?\s*[=:]\s*+){_VALUE}""",
        rf"""((?:^|--|\bENV\s+){_NAME}["',]*[ \t]++)(?![-=]){_VALUE}""",
        r"()(?<![A-Za-z0-9+])(?=[A-Za-z+]{0,40}\d)[A-Za-z0-9+]{16,}[\w+/=.-]*",
    )
]
_HARMLESS_VALUE = re.compile(
    r"(?i)\d{0,5}|true|false|yes|no|on|off|none|all|null|\{\}|\[\]|\$\{?\w+\}?|\$\{\{[\w\s.|]+\}\}"
)
_ONE_WORD = re.compile("[a-z]{1,10}")


def shown_line(line: Line, is_secret: bool) -> str:
    """Return the line as `key: value`, or as it is written."""
    text, key = line.text.strip(), line.key
    file = posixpath.basename(line.span.path)
    is_a_secret_file = _SECRET_FILE.search(file) and not _SCRIPT.search(file)
    is_a_variable = _ENVIRONMENT.search(key) and not _ONE_WORD.fullmatch(text)
    holds_secrets = is_secret or is_a_secret_file or re.search(_SECRET_NAME, key) or is_a_variable
    if holds_secrets and not _HARMLESS_VALUE.fullmatch(text):
        name = re.match(r"(?:export )?[A-Z][A-Z0-9_]{0,60}=(?=[^=])", text)
        text = f"{name[0] if name else ''}{HIDDEN}"
    return f"{SafeText(key)}: {masked(text)}" if key else masked(text)


def masked(text: str) -> str:
    text, cut = text[:_LONGEST_LINE], "..." if len(text) > _LONGEST_LINE else ""
    # What was cut may have held the `@` that marks a password.
    text = re.sub(r"\S*$", "", text) if cut else text
    return without_secrets(text) + cut


def without_secrets(text: str) -> str:
    for pattern in _SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return SafeText(text)
