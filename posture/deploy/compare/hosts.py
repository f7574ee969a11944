"""Finds the destinations that a watched text allows."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from ipaddress import ip_network
from typing import NamedTuple

from posture.deploy.compare.lines import Line
from posture.deploy.compare.masking import without_secrets
from posture.deploy.model.addresses import within

_HOST = re.compile(
    r"(?:(?<=//)|(?<=[=:]/)|(?<![\w$/.\\-]))(?P<host>"
    r"(?P<address>\d{1,3}(?:\.\d{1,3}){3}(?:/\d{1,2})?|[0-9a-f]{0,4}:[0-9a-f:]{1,37}/\d{1,3})"
    r"|(?:\*{0,2}\\?\.)?(?:[a-z0-9][a-z0-9-]{0,62}\\?\.){1,12}(?P<ending>[a-z]{2,24})"
    r")(?P<port>:\d{1,5})?(?![\w(-]|\.\w|[^\s/]{0,200}@)"
)
# Among other words, a dotted name with any other ending is more likely a file or an identifier.
_USUAL_ENDING = re.compile(
    "com|org|net|dev|app|edu|gov|info|cloud|tech|xyz|site|goog|internal|local|example|test"
    "|(?!sh|py|js|ts|rb|go|rs|md|gz|xz|so|tf|db|id|ip)[a-z]{2}"
)
_LOCAL = re.compile(r"127\.|0\.0\.0\.0$|::1/")
_DENYING = re.compile(r"(?i)den(?:y|ie)|block|black|drop|reject|except|exclu|forbid|disallow|\bban|!|\bnot\b")
_ALLOWING = re.compile(r"(?i)allow|accept|permit|white|dstdomain")
_PUNCTUATION = re.compile(r"""[\s\0"',\\-]*""")
_DENIED_NAMES = re.compile(r"\b(?:deny|block)[ \t]+([\w! \t-]+)")


class Listed(NamedTuple):
    line: Line
    """Without its hosts."""
    hosts: tuple[str, ...]

    @property
    def is_bare(self) -> bool:
        """Whether the line holds hosts and nothing else."""
        return bool(self.hosts) and not self.line.words

    @property
    def only_allows(self) -> bool:
        """Whether the line does nothing once its hosts are gone."""
        rest = "".join(self.line.words)
        return bool(self.hosts) and (not re.search(r"\w", rest) or _ALLOWING.search(rest) is not None)


def denied_names(lines: Sequence[Line]) -> set[str]:
    """Return the lists and files that a rule denies, as Squid's `http_access deny NAME` does."""
    names = {name for line in lines for found in _DENIED_NAMES.findall(line.text) for name in found.split()}
    for line in lines:
        if _denies(line.text, names):
            names.update(map(posixpath.basename, re.findall(r"/[\w./-]+", line.text)))
    return names - {"all"}


def listed_in(lines: Sequence[Line], denied: Collection[str]) -> list[Listed]:
    """A host on a line that denies, or in a list under such a line, is left as part of the text."""
    found, heading = [], ""
    for line in _without_comments(lines):
        listed = _listed(line)
        if not listed.is_bare and re.search(r"\w", line.text):
            heading = line.text
        own = "" if listed.is_bare else _HOST.sub("", line.text)
        name = posixpath.basename(line.span.path)
        context = f"{name} {line.key} {own or ('' if line.key and len(line.words) == 2 else heading)}"
        found.append(Listed(line, ()) if listed.hosts and _denies(context, denied) else listed)
    return found


def _without_comments(lines: Sequence[Line]) -> Sequence[Line]:
    """A file with one word on each line is a list, whatever its name, and `#` starts a comment there."""
    entries = [re.sub(r"(?:^|\s)#.*", "", line.text).split() for line in lines]
    if any(
        len(words) > 1 or line.words != (line.text, "\n") for line, words in zip(lines, entries, strict=True)
    ):
        return lines
    return [replace(line, words=(*words, "\n")) for line, words in zip(lines, entries, strict=True) if words]


def _denies(text: str, denied: Collection[str]) -> bool:
    text = re.sub(r"(?:^|\s)#.*", "", text)
    return _DENYING.search(text) is not None or any(word in denied for word in re.findall(r"[\w.-]+", text))


def _listed(line: Line) -> Listed:
    if line.text.lstrip().startswith("#") or not _HOST.search(line.text):
        return Listed(line, ())
    hosts: list[str] = []
    is_alone = _PUNCTUATION.fullmatch(_HOST.sub("", line.text.partition(" #")[0])) is not None

    visible = without_secrets(f"{line.key.rpartition('.')[2]}: {line.text}" if line.path else line.text)

    def taken(found: re.Match[str]) -> str:
        is_in_a_url = found.string[: found.start()].endswith("//")
        is_likely = is_alone or is_in_a_url or found["address"] or _USUAL_ENDING.fullmatch(found["ending"])
        if not is_likely or _LOCAL.match(found["host"]):
            return found[0]
        if found[0] not in visible:
            return found[0]
        hosts.append(found[0].replace("\\", ""))
        return ""

    words = []
    for word in line.words:
        rest = word if line.is_code and not word.startswith(('"', "'", "`")) else _HOST.sub(taken, word)
        if rest == word or not _PUNCTUATION.fullmatch(rest):
            words.append(
                rest if rest == word else re.sub(r"[ \t,]+", " ", rest).replace('" ', '"').replace(' "', '"')
            )
    if not hosts:
        return Listed(line, ())
    kept = tuple(word for word in words if word != ",")
    return Listed(replace(line, words=() if all(map(_PUNCTUATION.fullmatch, kept)) else kept), tuple(hosts))


def is_covered(host: str, earlier: Collection[str]) -> bool:
    """`*.a.org` covers the names below a.org, `.a.org` covers a.org too, and a range covers its addresses."""
    steps = host.lstrip("*.").split(".")
    above = [".".join(steps[index:]) for index in range(1, len(steps))]
    wildcards = [f".{'.'.join(steps)}", *(mark + name for name in above for mark in (".", "*."))]
    if host in earlier or any(each in earlier for each in wildcards):
        return True
    try:
        network = ip_network(host, strict=False)
        ranges = [each for each in earlier if "/" in each and ":" not in each.partition("/")[2]]
        return any(within(network, ip_network(each, strict=False)) for each in ranges)
    except ValueError:
        return False
