"""The variables that a container is given, by name or through env files."""

import re
from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.grants import Secret
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, filled, is_unset, shown, spelled, unset_reason
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.docker.network import is_offline
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker.values import one_or_more, split, texts_in
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Text, text_at

_NAME = re.compile(r"[A-Za-z_][\w.\[\]-]*+")
# A word that may be a piece of a secret counts as a name only if it is spelt as people spell names.
_USUAL_NAME = re.compile(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|[A-Z]{1,12}|[a-z]+(?:_[a-z]+)+")
_LINE = re.compile(rf"^[ \t]*+(?:export[ \t]++)?({_NAME.pattern})[ \t]*+(?:[=:](.*)|$)", re.MULTILINE)
_KEY_BLOCK = re.compile(r"^(.*-----BEGIN .*\n)(?:[\w+/=:,. -]*\n){0,1000}?(?=[ \t]*-----END )", re.MULTILINE)
_QUOTED = re.compile(r"""[ \t]*+(?:'[^']*+'|"(?>(?:[^"\\]++|\\.)*)")""", re.DOTALL)
_REFERENCE = re.compile(r"(?<![$\\])\$\{?([A-Za-z_]\w*)")
_UNBRACED = re.compile(r"(?<![^\s=:/,'\"])\$([A-Z]\w*)|\$(\w+)")
UNNAMED = "..."
"""Stands for the name of a placeholder that may really be a piece of a secret."""


def environment_facts(service: Map, around: Surroundings) -> Iterator[Fact]:
    facts = [*variables_facts(service, "environment")]
    for entry in one_or_more(service, "env_file"):
        facts += _env_file(entry, around)
    # With no network, an engine is within reach only through a mount, and those are judged.
    offline = is_offline(service)
    return (fact for fact in facts if not (offline and isinstance(fact, Doubt) and fact.unread is None))


def variables_in(holder: Map, key: str) -> dict[str, tuple[Text | None, Span]]:
    """From a mapping, or a list of `NAME=value` and `NAME`. One with no value comes from the host."""
    written = fields.get(holder, key)
    if isinstance(written, Map):
        entries = [(name, fields.text(written, name), written.key_span(name)) for name in written]
    else:
        entries = [(*split(item, "="), item.span) for item in fields.texts(holder, key)]
    variables = {}
    for name, value, span in entries:
        if not is_unset(name) and not _NAME.fullmatch(name):
            # In a slip such as `TOKEN:abc`, all that follows the name is its value.
            start = _NAME.match(name)
            value = text_at(name, span, plain=False)
            name = start[0] if start and _USUAL_NAME.fullmatch(start[0]) else UNNAMED
        variables[name] = value, span
    return variables


def variables_facts(holder: Map, key: str) -> Iterator[Fact]:
    for label, (value, span) in variables_in(holder, key).items():
        if isinstance(label, Filled) and is_unset(label):
            yield Secret(f"a variable named by {spelled(label)}", is_credential=False, span=span)
            yield unknown(c.CONTROL_SOCKET, unset_reason(label), span)
            if BLANK in label:
                continue
        yield from variable_facts(label, value and without_stray_names(value), span)


def host_variable_facts(*nodes: Node) -> Iterator[Fact]:
    """Yield the variables of the host that placeholders put into text which the code can read."""
    for text in (without_stray_names(text) for node in nodes for text in texts_in(node)):
        for name in text.unset if isinstance(text, Filled) else ():
            yield from (fact for fact in variable_facts(name, None, text.span) if isinstance(fact, Secret))


def without_stray_names(value: Text) -> Text:
    """Hide the placeholders that a dollar sign in a password makes, as in `pa$word`."""
    if not isinstance(value, Filled):
        return value
    stray = {
        found[1] or found[2]
        for found in _UNBRACED.finditer(value.template)
        if not _USUAL_NAME.fullmatch(found[1] or "")
    }
    unset = (UNNAMED if name in stray else name for name in value.unset)
    return filled(value.template, value, value.given, unset, value.certain)


def _env_file(entry: Node, around: Surroundings) -> Iterator[Fact]:
    if isinstance(entry, Map):
        written = fields.required_text(entry, "path", "this env file")
    else:
        written = fields.as_text(entry, "an env file")
    name = around.host_path(written)
    expands = around.is_compose and not (isinstance(entry, Map) and entry.get("format") == "raw")
    reason = f"it is given the env file {shown(name)}, which could hold a credential"
    yield Secret(
        f"env file {spelled(name).removeprefix('./')}", is_credential=False, reason=reason, span=name.span
    )
    try:
        path = around.client_file(name)
        values = _assignments(around.inputs.read(path, encoding="utf-8"), name, expands) if path else None
    except InputError:
        values = None  # The error could quote a secret.
    if values is None or is_unset(name):
        reason = f"the env file {shown(name)} is not read, and could point to a container engine"
        yield unknown(c.CONTROL_SOCKET, reason, name.span, digest_of(name))
    for variable, value in (values or {}).items():
        # Its own lines hold secrets, so nothing points into it.
        yield from variable_facts(variable, value, name.span)


def _assignments(source: Source, named_at: Text, expands: bool) -> dict[str, str | None]:
    """Read an env file. Nothing in a value, and no line of a key, is taken for a name."""
    values: dict[str, str | None] = {}
    text, position = _KEY_BLOCK.sub(r"\1", source.text), 0
    while found := _LINE.search(text, position):
        bounds.at_most(bounds.LIST_ITEMS, len(values) + 1, "variables in one env file", named_at.span)
        quoted = None if found[2] is None else _QUOTED.match(text, found.start(2))
        position = max(found.end(), quoted.end() if quoted else 0)
        name = found[1]
        value = quoted[0].strip()[1:-1] if quoted else found[2] and found[2].partition(" #")[0].strip()
        if not (value or "").strip("=") and not _USUAL_NAME.fullmatch(name):
            if value is not None:
                continue  # It is empty, or the last line of some base64.
            name = UNNAMED
        if value and expands and _REFERENCE.search(value) and not (quoted and quoted[0].endswith("'")):
            value = filled(named_at, value, {}, [name], 0)
        values[name] = value
    return values
