"""The one type in which text from a config reaches an output."""

import re
from functools import lru_cache
from typing import Self

from posture.patterns import regex

HIDDEN = "(hidden)"

TOKEN = regex(
    r"\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|sk-|[srw]k_(?:live|test)_|whsec_|hf_|npm_|pypi-|dckr_pat_"
    r"|AIza|ya29\.|SG\.|hvs\.|tskey-)(?=[\w.-]{0,200}?[0-9A-Z])[\w.-]{12,}"
    r"|\b[srw]k_(?:live|test)_[\w-]+|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\beyJ[\w-]{10,500}\.eyJ[\w.-]*"
)
"""The forms in which well-known services issue credentials."""

_WORD = regex(r"[^\s`]+")
_SCHEME = regex(r"[A-Za-z][A-Za-z0-9+.-]{0,30}://|^\W?//")
_DIGEST = regex(r"@sha\d+:[0-9a-fA-F]*\W*$")
_HOST_AND_PORT = regex(r"(?:[^/:@]*|\[[0-9a-fA-F:]*\])(?::[0-9]{1,5})?/")
_QUERY = regex(r"[?#].*?(?=[,;.)]*$)")
_NAMED_VALUE = regex(
    r"((?i:secret|token|passw(?:or)?d|passphrase|credentials?|api[_-]?key|private[_-]?key)\w{0,40}=)[^\s`]+"
)
_LINE_OF_A_KEY = regex(r"[A-Za-z0-9+/]{40,}")
_LONG_RUN = regex(r"[A-Za-z0-9+]{20,}")
# A name that is written in words changes between letters and digits, or between cases, far less often.
_CHANGE = regex(r"[a-z](?=[A-Z0-9])|[0-9](?=[A-Za-z])|[A-Z](?=[0-9])")
_NAME = regex(r"[A-Za-z_][\w.\[\]-]{0,99}", re.ASCII)


class SafeText(str):
    """Text that may be published. Making one removes logins, queries and whatever looks like a credential."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        return text if isinstance(text, cls) else cls._made_from(str(text))

    @classmethod
    @lru_cache(maxsize=4096)  # Most reasons recur in every config.
    def _made_from(cls, text: str) -> Self:
        return str.__new__(cls, _without_secrets(text))


def is_a_name(text: str, *, has_value: bool) -> bool:
    """Whether text that stands where a variable's name belongs is one, and not a piece of some value.

    A line of a key has no value after it, and can pass for a name. So there, mixed case needs a separator.
    """
    if not _NAME.fullmatch(text) or SafeText(text) != text or re.search("[0-9a-fA-F]{20}", text):
        return False
    return has_value or text.isupper() or text.islower() or re.search("[_.]", text) is not None


def _without_secrets(text: str) -> str:
    text = _LONG_RUN.sub(_unless_random, _LINE_OF_A_KEY.sub(_unless_random, TOKEN.sub(HIDDEN, text)))
    if "@" in text or "?" in text or "#" in text:
        text = _WORD.sub(lambda word: _address(word[0]), text)
    return _NAMED_VALUE.sub(rf"\1{HIDDEN}", text) if "=" in text else text


def _unless_random(run: re.Match[str]) -> str:
    text = run[0]
    is_mixed = not (text.islower() or text.isupper() or text.isdigit())
    return HIDDEN if is_mixed and len(_CHANGE.findall(text)) * 4 > len(text) else text


def _address(word: str) -> str:
    scheme = _SCHEME.search(word)
    digest = _DIGEST.search(word)
    start, end = scheme.end() if scheme else 0, digest.start() if digest else len(word)
    rest = word[start:end]
    if "@" in rest:
        # A password may hold a `/`. After a host and its port, an `@` names a version.
        host = _HOST_AND_PORT.match(rest)
        login, _, after = rest.rpartition("@")
        if not host and (scheme or ":" in login.partition("/")[0] or re.match(r"[^/]+\.[^/]+/", after)):
            rest = after
    if scheme or re.search(r"\?[^?]*=", rest):
        rest = _QUERY.sub("", rest, count=1)
    return word[:start] + rest + word[end:]
