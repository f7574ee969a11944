"""Content security policies as grants: each source, with the kinds of request that may use it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.grants.browser import (
    GOVERNED_BY,
    INLINE,
    KEYWORDS,
    WITHOUT_ADDRESS,
    PolicyKeyword,
    PolicySource,
    request_kinds,
)
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, display, shown
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows
from posture.findings import Span
from posture.syntax.tree import Text

MOST_SOURCES = 256

DIRECTIVES: Table = {
    **rows(" ".join(GOVERNED_BY.values()), judged()),
    **rows("sandbox frame-ancestors report-uri", inert("browsers ignore it in a `<meta>`")),
    "report-to": inert("only names where reports go"),
    **rows("upgrade-insecure-requests block-all-mixed-content", inert("allows no further host")),
}
_OTHER_DIRECTIVE = blocks_confirmation((), "is a directive that posture does not judge")
_NONCE_OR_HASH = re.compile(
    r"'(?:nonce|sha256|sha384|sha512)-[\w+/\ufffc-]+={0,2}'", re.ASCII | re.IGNORECASE
)
_HOST = re.compile(
    r"(?:([a-z][a-z0-9+.-]*)://)?(\*|(?:\*\.)?[a-z0-9.-]{1,253})(?::(\d+|\*))?(/.{0,500})?", re.IGNORECASE
)
_SCHEMES = {"http": [], "https": ["secure"], "ws": ["socket"], "wss": ["socket", "secure"]}


class _Allowed(NamedTuple):
    name: str
    terms: frozenset[str]
    is_keyword: bool = False


_ANY_ADDRESS = _Allowed("anywhere", frozenset())
_ANY_CODE = _Allowed("any inline code", frozenset(), True)


def policy_facts(policies: Sequence[Text], owner: str, span: Span) -> Iterator[Fact]:
    """A request must pass every policy. `span` is where to point if there is none."""
    parsed = [(_directives(part), policy) for policy in policies for part in policy.split(",")]
    bounds.at_most(MOST_SOURCES, len(parsed), "content security policies", span)
    for directives, policy in parsed:
        for name in sorted(directives.keys() - DIRECTIVES.keys()):
            reason = f"{shown(_like(policy, name))} {_OTHER_DIRECTIVE.why}"
            yield unknown((), reason, policy.span, digest_of(sorted(directives[name])))
    span = policies[-1].span if policies else span
    uses: dict[_Allowed, list[str]] = {}
    for use, chain in GOVERNED_BY.items():
        allowed = [each for each in (_ANY_ADDRESS, _ANY_CODE) if use in request_kinds(each.is_keyword)]
        for directives, policy in parsed:
            if deciding := next((each for each in chain.split() if each in directives), None):
                allowed = _in_both(allowed, list(_sources(directives[deciding], use, policy)), span)
        for each in allowed:
            uses.setdefault(each, []).append(use)
    for each, its_uses in uses.items():
        grant = PolicyKeyword if each.is_keyword else PolicySource
        yield grant(owner, each.name, each.terms, tuple(its_uses), span=span)


def _like(policy: Text, word: str) -> str:
    """A word of the policy, which is not quoted if a variable may have given it."""
    return policy.like(word) if isinstance(policy, Filled) and word not in policy.template else word


def _directives(policy: str) -> dict[str, list[str]]:
    """The first of each name counts, and one with a character beyond ASCII is ignored."""
    directives: dict[str, list[str]] = {}
    for part in policy.split(";"):
        if (words := re.findall(r"[^\t\n\f\r ]+", part)) and part.replace(BLANK, "").isascii():
            directives.setdefault(words[0].lower(), words[1:])
    return directives


def _sources(words: list[str], use: str, policy: Text) -> Iterator[_Allowed]:
    bounds.at_most(MOST_SOURCES, len(words), "sources in one directive", policy.span)
    has_nonce = any(map(_NONCE_OR_HASH.fullmatch, words))
    for word in words:
        keyword = word.lower()
        if _NONCE_OR_HASH.fullmatch(word):
            # These change with every build, and each allows code that the page itself holds.
            if use in INLINE:
                yield _Allowed("code with a nonce or hash", frozenset({"'unsafe-inline'", "nonce"}), True)
        elif keyword in KEYWORDS:
            if use in KEYWORDS[keyword] and not (has_nonce and keyword == "'unsafe-inline'"):
                wider = {"'wasm-unsafe-eval'": "'unsafe-eval'", "'unsafe-hashes'": "'unsafe-inline'"}
                yield _Allowed(keyword, frozenset({keyword, wider.get(keyword, keyword)}), True)
        elif use not in WITHOUT_ADDRESS:
            terms = _terms(word) or {word, display(_like(policy, word))}
            name = {"*": "any web address", "'self'": "the page's origin"}.get(keyword)
            yield _Allowed(name or display(_like(policy, word)), frozenset(terms))


def _terms(source: str) -> set[str] | None:
    """All that an address must be to match. `*` matches web addresses only, and so not `data:` or `blob:`."""
    if source == "*":
        return {"web"}
    if source.lower() == "'self'":
        return {"web", "self"}
    if source.endswith(":"):
        scheme = source[:-1].lower()
        return (
            {"web", "socket" if scheme.startswith("ws") else "http", *_SCHEMES[scheme]}
            if scheme in _SCHEMES
            else {scheme}
        )
    if not (found := _HOST.fullmatch(source)):
        return None
    scheme, host, port, path = (found[1] or "").lower(), found[2].lower(), found[3], found[4] or "/"
    terms = _terms(f"{scheme or 'http'}:") or set()
    labels = host.split(".")
    terms |= {f"below {'.'.join(labels[index:])}" for index in range(1, len(labels))}
    terms |= {f"host {host}"} if labels[0] != "*" else set()
    is_usual_port = port in (None, "443" if "secure" in terms else "80")
    terms |= {f"port {'usual' if is_usual_port else port}"} if port != "*" else set()
    terms |= {f"path {path[: slash.end()]}" for slash in re.finditer(r"(?<=.)/|[^/]\Z", path)}
    return terms


def _in_both(first: list[_Allowed], second: list[_Allowed], span: Span) -> list[_Allowed]:
    both: dict[frozenset[str], _Allowed] = {}
    for one in first:
        for other in (each for each in second if each.is_keyword == one.is_keyword):
            terms = one.terms | other.terms
            if terms in (one.terms, other.terms):
                both.setdefault(terms, other if terms == other.terms else one)
            elif sum(term.startswith("host ") for term in terms) < 2:
                both.setdefault(terms, _Allowed(f"{one.name} within {other.name}", terms, one.is_keyword))
        bounds.at_most(MOST_SOURCES, len(both), "sources for one kind of request", span)
    return list(both.values())
