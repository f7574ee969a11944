"""Finds the destinations that a watched text allows."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_network
from itertools import pairwise
from typing import NamedTuple

from posture.deploy.compare.lines import Line
from posture.deploy.compare.masking import without_secrets
from posture.deploy.model.addresses import within
from posture.findings import Span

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
# `block` alone may be a block of addresses.
_BLOCKING = re.compile(r"(?i)deny|denied|blocked|(?:block|black)[-_ ]?list")
_UNBLOCKING = re.compile(
    r"(?i)except|exclu|exempt|bypass|un(?:block|den)|ignore|skip|never|don.?t|default|!"
    r"|(?<![a-z])(?:not?|allow|white)"
)
# A script fetches from these hosts, or they are where traffic comes from.
_NO_DESTINATION = re.compile(r"(?i)(?<![\w.-])(?:curl|wget|ping|nc|src|-s|--source|saddr|listen|bind)\s")
_ALLOWING = re.compile(r"(?i)allow|accept|permit|white|dstdomain")
_PUNCTUATION = re.compile(r"""[\s\0"',\\-]*""")
_DENIAL = re.compile(
    r'(?:(?:sudo )?ip6?tables (?:-[AI] (?:[\w ./:,!-]|"\$\{?\w+\}?")+ -j (?:DROP|REJECT)'
    r"(?: --reject-with [\w-]+)?|-P \w+ DROP)(?: \|\| true)?"
    r"|(?P<squid>http_access deny [\w! -]+)) \n"
)
_REFUSING = re.compile(r"-j (?:DROP|REJECT)|\b(?:drop|reject|deny|blackhole|unreachable|prohibit)\b")
_NEGATED = re.compile(r" !([\w-]+)")
_SOURCES = re.compile(r"(?:\$\{?|@|--match-set )([\w-]+)")
_FILLS = re.compile(r"\bfor \w+ in|\bread |\bipset |\badd element|\w=")
_FUNCTION = re.compile(r"\s*(?:function )?([\w-]+) ?\(\)")
_WORDS, _PATHS, _COMMENT = re.compile(r"[\w.-]+"), re.compile(r"/[\w./-]+"), re.compile(r"(?:^|\s)#.*")
_MOST_STEPS_FOLLOWED = 3
_ENDS_JOINED = 5
_DENIED_NAMES = re.compile(r"\b(?:deny|block)[ \t]+([\w! \t-]+)")


class Listed(NamedTuple):
    line: Line
    """Without its hosts."""
    hosts: tuple[str, ...]
    rule: str = ""
    """The key or the words under which they are listed."""
    only_denies: bool = False
    """It is an entry of a list of hosts that are refused, so it is harmless to add."""

    @property
    def is_bare(self) -> bool:
        """Whether the line holds hosts and nothing else."""
        return bool(self.hosts) and not self.line.words

    def only_allows(self, entries: Collection[tuple[str, ...]]) -> bool:
        """Whether it only lists its hosts. Both revisions list hosts in lines with the words in `entries`."""
        rest = "".join(self.line.words)
        is_an_entry = self.line.words in entries or not re.search(r"\w", rest) or _ALLOWING.search(rest)
        return bool(self.hosts and is_an_entry)


def denied_names(lines: Sequence[Line]) -> set[str]:
    """Return the lists, files, variables and functions whose hosts end up in a rule that refuses them."""
    names: set[str] = set()
    function = ""
    statements = list(_statements(lines))
    for text in statements:
        function = found[1] if (found := _FUNCTION.match(text)) else function
        names.update(name for each in _DENIED_NAMES.findall(text) for name in each.split())
        names.update(_NEGATED.findall(text) if _ALLOWING.search(text) and not _REFUSING.search(text) else ())
        if _REFUSING.search(text) and "!" not in text:
            names.update(function if each.isdigit() else each for each in _SOURCES.findall(text))
    for _ in range(_MOST_STEPS_FOLLOWED):
        for text in (each for each in statements if not names.isdisjoint(_WORDS.findall(each))):
            names.update(map(posixpath.basename, _PATHS.findall(text)))
            if _FILLS.search(text):
                names.update(each for each in _SOURCES.findall(text) if not each.isdigit())
    return names - {"all", "", "null"}


def listed_in(lines: Sequence[Line], denied: Collection[str]) -> list[Listed]:
    """A host on a line that denies, or in a list under such a line, is left as part of the text."""
    found, heading = [], ""
    lines = _without_comments(lines)
    for line, statement in zip(lines, _statements(lines), strict=True):
        listed = _listed(line)
        if not listed.is_bare and re.search(r"\w", line.text):
            heading = statement
        if listed.hosts:
            # A value in a tree is explained by its key, and a line of text by the last that says more.
            is_a_value = bool(line.path) and "\n" not in line.words and listed.is_bare
            around = _HOST.sub("", statement if is_a_value else f"{heading} {statement}")
            context = f"{posixpath.basename(line.span.path)} {line.key} {around}"
            rule = " ".join(dict.fromkeys(re.findall(r"\w+", f"{line.key} {around}")))
            is_denied = _DENYING.search(context) or any(word in denied for word in _WORDS.findall(context))
            # Code lists private ranges more often to refuse them than to allow them.
            is_denied = is_denied or (
                line.is_code and _is_private(listed.hosts) and not _ALLOWING.search(context)
            )
            # A file's name speaks for its hosts only if they stand under no words of their own.
            says_so = _BLOCKING.search(rule or context) and not _UNBLOCKING.search(context)
            listed = (
                Listed(line, (), only_denies=listed.is_bare and bool(says_so))
                if is_denied or _NO_DESTINATION.search(statement)
                else listed._replace(rule=rule)
            )
        found.append(listed)
    return found


def _is_private(hosts: Sequence[str]) -> bool:
    with suppress(ValueError):
        return not any(ip_network(each, strict=False).is_global for each in hosts)
    return False


def _statements(lines: Sequence[Line]) -> Iterator[str]:
    """Yield, for each line, its text without comments, joined to the two ends of any that it continues."""
    texts: list[str] = []
    for index, line in enumerate(lines, 1):
        texts.append(_COMMENT.sub("", line.text))
        if not line.text.endswith("\\") or index == len(lines):
            whole = " ".join(
                texts if len(texts) <= 2 * _ENDS_JOINED else texts[:_ENDS_JOINED] + texts[-_ENDS_JOINED:]
            )
            yield from (whole if len(texts) <= 2 * _ENDS_JOINED else f"{whole} {text}" for text in texts)
            texts = []


def _without_comments(lines: Sequence[Line]) -> Sequence[Line]:
    """A file with one word on each line is a list, whatever its name, and `#` starts a comment there."""
    entries = [_COMMENT.sub("", line.text).split() for line in lines]
    if any(
        len(words) > 1 or line.words != (line.text, "\n") for line, words in zip(lines, entries, strict=True)
    ):
        return lines
    return [replace(line, words=(*words, "\n")) for line, words in zip(lines, entries, strict=True) if words]


def _listed(line: Line) -> Listed:
    if line.text.lstrip().startswith("#") or not _HOST.search(line.text):
        return Listed(line, ())
    hosts: list[str] = []
    is_alone = _PUNCTUATION.fullmatch(_HOST.sub("", line.text.partition(" #")[0])) is not None
    visible = without_secrets(f"{line.key.rpartition('.')[2]}: {line.text}" if line.path else line.text)

    def taken(found: re.Match[str]) -> str:
        is_in_a_url = found.string[: found.start()].endswith("//")
        is_likely = is_alone or is_in_a_url or found["address"] or _USUAL_ENDING.fullmatch(found["ending"])
        if not is_likely or _LOCAL.match(found["host"]) or found[0] not in visible:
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


def denials_in(lines: Sequence[Line]) -> set[Span]:
    """Return the places of the whole statements that can only refuse traffic, and so are harmless to add."""
    # Squid allows what no rule matches if its last rule denies, unless that rule denies all.
    has_last_word = any(line.words[:4] == ("http_access", "deny", "all", "\n") for line in lines)
    return {
        line.span
        for previous, line in pairwise(lines)
        if previous.words[-1:] == ("\n",)
        and (found := _DENIAL.fullmatch(" ".join(line.words)))
        and (has_last_word or not found["squid"])
    }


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
