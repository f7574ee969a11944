"""Hides what may be a secret in a line of a file. Even a terminal's output often becomes a CI log."""

import posixpath
import re
from itertools import groupby

from posture.deploy.compare.lines import Line
from posture.deploy.parsing.safe_text import HIDDEN, SafeText

_LONGEST_LINE = 200
_SECRET_FILE = re.compile(
    r"(?i)(?:^|[._-])env(?:$|[._-])|secret|credential|passw|token|shadow|^id_|\.(?:pem|key|tfvars)$"
    r"|^\.(?:envrc|npmrc|netrc|pypirc|pgpass)$"
)
_SCRIPT = re.compile(r"\.(?:sh|bash|py|js|ts|go)$")
_SECRET_NAME = (
    r"(?i:secret|token|(?<!no)passw|passphrase|(?<![a-z])pass(?![a-z])|credential|key|auth(?!or(?!i[sz]))|login|cookie|dsn"
    r"|(?<=[_;])(?:pwd|pat)(?![a-z]))"
)
_ENVIRONMENT = re.compile(r"(?i)(?:^|\.)(?:\w*env|environment|\w*headers\w*|stringData|set)(?:\.|$)")
_NAME = rf"[\w-]{{0,40}}{_SECRET_NAME}[\w-]{{0,40}}+"
_VALUE = r"""(?!["']?\$|\(|(?i:true|false)\b)(?:"[^"]*"?|'[^']*'?|\S+)"""
_SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"((?i:\bbearer|\bbasic|: token|\bsshpass\s+-p|\s-u|\s--user)\s+[\"']?+)(?!\$|\d+\b)[^\s\"')]+",
        # A directive such as `BasicAuth` takes several words, but a list that is called `auth` takes hosts.
        r"((?i:auth|authorization|login|password|token|api[_-]?key)[ \t]++)"
        r"(?![=:{(]|\}\}|\|\||\"?\$|dst|ssl::|[\d.]{7})\S.*",
        rf"(\$\{{{_NAME}:?[-=])[^}}$]+",
        rf"""((?<![\w$-])(?<!\$\{{){_NAME}["']?\s*(?:[=!]==?|[=:])\s*+){_VALUE}""",
        rf"""((?:^|--|\bENV\s+){_NAME}["',]*[ \t]++)(?![-=]){_VALUE}""",
        r"()\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        r"()(?<![A-Za-z0-9+])(?=[A-Za-z+]{0,40}\d)[A-Za-z0-9+]{16,}[\w+/=.-]*",
    )
]
_HARMLESS_VALUE = re.compile(
    r"(?i)\d{0,5}|true|false|yes|no|on|off|none|all|null|\{\}|\[\]|\$\{?\w+\}?|\$\{\{[\w\s.|]+\}\}"
)
_ONE_WORD = re.compile("[a-z]{1,10}")
# Most passwords mix letters and digits, and few names do that are not hosts or files.
_LIKE_A_PASSWORD = re.compile(
    r"(?<![A-Za-z0-9])(?!ip6tables|python3\b|sha\d{1,3}sum\b)(?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z0-9]{7,}+(?![\w-]{0,60}\.[a-z])"
)
_IN_A_TABLE_OF_SECRETS = re.compile(r"(?is)(.*?(?:(?:token|key|password)s\.|$))(.*)")
_COMMAND = re.compile(
    r"(?:\w+\()?(?!echo |printf )[\w./*-]+(?: [a-z]{1,10}(?![^\s:)])){0,2}(?![^\s:)])|\w+\(|"
)
_PLAIN_ARGUMENT = re.compile(r"(?:--[a-z-]+|-[A-Za-z]{1,2}|[.~]{0,2}/[\w./*-]*|[|&;]+)?:?\*?\)?")


def shown_line(line: Line, is_secret: bool) -> str:
    """Return the line as `key: value`, or as it is written."""
    text, key = line.text.strip(), line.key
    is_a_variable = _ENVIRONMENT.search(key) and not _ONE_WORD.fullmatch(text)
    holds_secrets = (
        is_secret or _is_a_secret_file(line.span.path) or re.search(_SECRET_NAME, key) or is_a_variable
    )
    if holds_secrets and not _HARMLESS_VALUE.fullmatch(text):
        text = _name_alone(text)
    text = _LIKE_A_PASSWORD.sub(HIDDEN, masked(text))
    return f"{shown_key(key)}: {text}" if key else text


def shown_excerpt(path: str, line: str) -> str:
    """Return the line of a config that a finding points at."""
    return _name_alone(line) if _is_a_secret_file(path) else without_secrets(line)


def _is_a_secret_file(path: str) -> bool:
    file = posixpath.basename(path)
    return bool(_SECRET_FILE.search(file)) and not _SCRIPT.search(file)


def _name_alone(text: str) -> str:
    name = re.match(r"(?:export )?[A-Z][A-Z0-9_]{0,60}=(?=[^=])", text)
    return f"{name[0] if name else ''}{HIDDEN}"


def shown_key(key: str) -> str:
    """In a table of tokens, the keys are the secrets."""
    table, entry = _IN_A_TABLE_OF_SECRETS.findall(key)[0]
    return masked(table + _LIKE_A_PASSWORD.sub(HIDDEN, entry))


def shown_entry(text: str) -> str:
    """Return an entry of a list for every output. Of a command, that is its name, options and paths."""
    if " " not in text:
        return masked(text)
    if text.startswith("{"):
        return _LIKE_A_PASSWORD.sub(HIDDEN, masked(text))
    command = _COMMAND.findall(text[:_LONGEST_LINE])[0]
    words = text[len(command) : _LONGEST_LINE].split(" ")
    kept = (word if _PLAIN_ARGUMENT.fullmatch(word) else HIDDEN for word in words)
    return SafeText(command + " ".join(word for word, _ in groupby(kept)))


def masked(text: str) -> str:
    text, cut = text[:_LONGEST_LINE], "..." if len(text) > _LONGEST_LINE else ""
    # What was cut may have held the `@` that marks a password.
    text = re.sub(r"\S*$", "", text) if cut else text
    return without_secrets(text) + cut


def without_secrets(text: str) -> str:
    for pattern in _SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return SafeText(text)
