"""A frame's attributes: its `sandbox` tokens, its content's origin, and the features that it may use."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, follows, known, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Allowance, Power
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, display, is_unset, shown, unset_reason
from posture.deploy.parsing.settings import audit, setting_for, unread
from posture.deploy.readers.web.page import Page
from posture.deploy.readers.web.table import ATTRIBUTES, TOKENS
from posture.findings import Span
from posture.syntax.tree import Map, Text
from posture.text import joined

_WAYS_OUT = {
    "allow-popups-to-escape-sandbox": "it can open its own address in a window that has no sandbox",
    "allow-top-navigation": "it can load its own address in place of the page, with no sandbox",
    "allow-top-navigation-by-user-activation": "after a click, it can load its own address with no sandbox",
    "allow-same-site-none-cookies": "its requests carry the cookies of the site that serves it",
}
_WORD = re.compile(r"[^\t\n\f\r ]+")
_ABSOLUTE = re.compile(r"(?:([a-z][a-z0-9+.-]*):|(?=//))/*(?:[^/?#]*@)?([^/?#]*)")
_PAGE = "the page's"


def _allowance(detail: str, span: Span, *terms: str) -> Allowance:
    return Allowance(Power.OTHER, detail, frozenset(terms), span=span)


def frame_facts(frame: Map, page: Page) -> Iterator[Fact]:
    bounds.at_most(bounds.LIST_ITEMS, len(frame), "attributes on one frame", frame.span)
    for fact in (
        *_origin_facts(frame, page),
        *_token_facts(frame),
        *_feature_facts(frame),
        *audit(frame, ATTRIBUTES),
    ):
        is_unread = isinstance(fact, Doubt) and fact.unread is not None
        yield replace(fact, about=(Field.ORIGIN,)) if isinstance(fact, Doubt) and is_unread else fact


def settings_of(frame: Map) -> dict[str, object]:
    """The attributes that matter, whatever their layout."""
    kept = {
        name: value
        for name, value in frame.items()
        if (row := setting_for(name, ATTRIBUTES)) is None or row.role != "inert"
    }
    return {**kept, "sandbox": None if (tokens := _tokens(frame)) is None else sorted(tokens)}


def address_of(frame: Map) -> str:
    return "about:srcdoc" if "srcdoc" in frame else re.split("[?#]", str(frame.get("src", "")))[0]


def runs_scripts_as_the_page(frame: Map, page: Page) -> bool:
    tokens = _tokens(frame)
    needed = {"allow-same-origin", "allow-scripts"}
    return (tokens is None or needed <= tokens) and _origin_of(frame, page) == _PAGE


def _text(frame: Map, name: str) -> Text | None:
    value = frame.get(name)
    return value if isinstance(value, Text) else None


def _words(text: Text) -> list[str]:
    """In lower case. Only ASCII letters change, as in browsers."""
    words = _WORD.findall(re.sub("[A-Z]+", lambda found: found[0].lower(), text))
    bounds.at_most(bounds.LIST_ITEMS, len(words), "words in one attribute", text.span)
    return words


def _tokens(frame: Map) -> set[str] | None:
    sandbox = _text(frame, "sandbox")
    return None if sandbox is None else set(_words(sandbox))


def _token_facts(frame: Map) -> Iterator[Fact]:
    if (sandbox := _text(frame, "sandbox")) is None:
        yield _allowance("no `sandbox` attribute", frame.span, "token")
        return
    tokens, span = set(_words(sandbox)), sandbox.span
    if is_unset(sandbox):
        yield unknown(
            Field.ORIGIN,
            unset_reason(sandbox),
            span,
            digest_of(sandbox.template if isinstance(sandbox, Filled) else ""),
        )
    elif strangers := sorted(tokens - set(TOKENS)):
        name = sandbox.like(strangers[0]) if isinstance(sandbox, Filled) else strangers[0]
        yield unread("sandbox", strangers, span, f"posture does not know the token {shown(name)}")
    for token in sorted(tokens & set(TOKENS)):
        part_of = ["allow-top-navigation"] if token.startswith("allow-top-navigation-") else []
        yield _allowance(token, span, "token", token, *part_of)
        if token in _WAYS_OUT and (token != "allow-popups-to-escape-sandbox" or "allow-popups" in tokens):
            reason = f"with `{token}`, {_WAYS_OUT[token]}"
            yield follows(Field.ORIGIN, reason, span)


def _origin_of(frame: Map, page: Page) -> str:
    """The origin that the content would have with no sandbox."""
    source = _text(frame, "src")
    if "srcdoc" in frame or source is None or not source.strip():
        return _PAGE
    for address in (source, page.base):
        if address is None:
            break
        # Browsers drop tabs and line ends anywhere in an address, and take a backslash for a slash.
        plain = re.sub(r"^[\0- ]+|[\t\n\r]", "", address).replace("\\", "/").lower()
        settled = address[: address.certain] if isinstance(address, Filled) and address.unset else None
        if settled is not None and not re.match(r"(?:\w+:)?//[^/]+/|(?!\w*:)(?:/?[^/:]+[/?#]|/\w)", settled):
            return display(address)
        if found := _ABSOLUTE.match(plain):
            scheme, host = found[1], found[2]
            if scheme in ("about", "javascript", "blob"):
                return _PAGE
            if scheme not in (None, "http", "https"):
                return f"a `{scheme[:20]}:` address"
            port = {"http": ":80", "https": ":443"}.get(scheme, "")
            origin = (f"{scheme}://" if scheme else "//") + host.removesuffix(port)
            return display(address) if isinstance(address, Filled) and address.given else origin
    return _PAGE


def _origin_facts(frame: Map, page: Page) -> Iterator[Fact]:
    sandbox, tokens, origin = _text(frame, "sandbox"), _tokens(frame), _origin_of(frame, page)
    span = frame.span if sandbox is None else sandbox.span
    if tokens is not None and "allow-same-origin" not in tokens:
        reason = "its `sandbox` lacks `allow-same-origin`, so the framed content gets an origin of its own"
        yield known(Field.ORIGIN, reason, span)
        return
    why = "it has no `sandbox`" if tokens is None else "it has `allow-same-origin`"
    terms = ["origin", "credentialless"] if "credentialless" in frame else ["origin"]
    if origin != _PAGE:
        place = frame["src"].span
        yield _allowance(f"the origin of {origin}", place, *terms, origin, digest_of(_given(frame)))
        reason = f"{why}, so it has the origin of {origin}; a person must judge what else that origin holds"
    elif runs_scripts_as_the_page(frame, page):
        if tokens is not None:
            why += " and `allow-scripts`"
        source = "its content comes from the page's own origin"
        if "srcdoc" not in frame and not frame.get("src"):
            source = "with no `src` it has the page's origin, unless a script loads another"
        reason = f"{why}, and {source}, so its scripts can reach the page and its storage"
        yield Allowance(Power.SAME_ORIGIN, "", frozenset(terms), reason=reason, span=span)
        return
    else:
        yield _allowance("the page's origin, with no scripts", span, *terms, _PAGE)
        reason = f"{why} and comes from the page's origin, so only the ban on scripts keeps it from the page"
    yield follows(Field.ORIGIN, reason, span)


def _given(frame: Map) -> dict[str, str]:
    source = frame.get("src")
    return source.given if isinstance(source, Filled) else {}


def _feature_facts(frame: Map) -> Iterator[Fact]:
    allow, refused, seen = _text(frame, "allow"), list[str](), set[str]()
    if allow is not None and isinstance(allow, Filled):
        yield unknown((), "its `allow` comes from a placeholder", allow.span, digest_of(allow))
    elif allow is not None:
        for directive in re.split("[;,]", " ".join(_words(allow))):
            feature, *origins = directive.split() or [""]
            if feature and feature not in seen and origins == ["'none'"]:
                refused.append(feature)
            elif feature:
                yield from (_feature(feature, origin, allow.span) for origin in origins or ["'src'"])
            seen.add(feature)
    for name, feature in (("allowfullscreen", "fullscreen"), ("allowpaymentrequest", "payment")):
        if name in frame and feature not in seen:
            yield _feature(feature, "*", frame[name].span)
    detail = "the features that frames have by default" + (f", except {joined(refused)}" if refused else "")
    yield _allowance(detail, (allow or frame).span, "default features", *refused)


def _feature(feature: str, origin: str, span: Span) -> Allowance:
    whom = {"'src'": "", "*": ", for any origin"}.get(origin, f", for {origin}")
    only_for = [] if origin == "*" else [origin]
    return _allowance(f"the feature {feature}{whom}", span, f"feature {feature}", *only_for)
