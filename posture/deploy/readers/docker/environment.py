"""The variables that a container is given, by name or through env files."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Secret
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, display, filled, is_unset, shown, unset_reason
from posture.deploy.readers.common.secrets import is_a_reference, variable_facts
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker.values import one_or_more, split
from posture.findings import InputError, Source, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, texts_in

# A word that may be a piece of a secret counts as a name only if it is spelt as people spell names.
_USUAL_NAME = regex(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|[A-Z]{1,12}|[a-z]+(?:_[a-z]+)+")
_LINE = regex(r"^[ \t]*+(?:export[ \t]++)?([A-Za-z_][\w.\[\]-]*+)[ \t]*+(?:[=:](.*)|$)", re.MULTILINE)
_KEY_BLOCK = regex(r"^(.*-----BEGIN .*\n)(?:[\w+/=:,. -]*\n){0,1000}?(?=[ \t]*-----END )", re.MULTILINE)
_QUOTED = regex(r"""[ \t]*+(?:'[^']*+'|"(?>(?:[^"\\]++|\\.)*)")""", re.DOTALL)
_REFERENCE = regex(r"(?<![$\\])\$\{?([A-Za-z_]\w*)")


def environment_facts(service: Map, around: Surroundings) -> Iterator[Fact]:
    yield from variables_facts(service)
    for entry in one_or_more(service, "env_file"):
        yield from _env_file(entry, around)


def variables_in(holder: Map, key: str) -> dict[str, tuple[Text | None, Span]]:
    """Read a mapping, or a list of `NAME=value` and `NAME`. A variable with no value comes from the host."""
    written = fields.get(holder, key)
    if isinstance(written, Map):
        return {name: (fields.text(written, name), written.key_span(name)) for name in written}
    pairs = ((*split(item, "="), item.span) for item in fields.texts(holder, key))
    return {name: (value, span) for name, value, span in pairs}


def variables_facts(holder: Map) -> Iterator[Fact]:
    for label, (value, span) in variables_in(holder, "environment").items():
        if isinstance(label, Filled) and is_unset(label):
            yield Secret(f"a variable named by {display(label)}", is_credential=False, span=span)
            yield unknown(Field.REMOTE_ENGINES, unset_reason(label), span)
            if BLANK in label:
                continue
        yield from variable_facts(label, value, span)


def host_variable_facts(*nodes: Node) -> Iterator[Fact]:
    """Yield the variables of the host that placeholders put into text which the code can read."""
    for text in (text for node in nodes for text in texts_in(node)):
        for name in text.unset if isinstance(text, Filled) else ():
            facts = variable_facts(name if is_a_reference(name, text) else _hidden(name), None, text.span)
            yield from (fact for fact in facts if isinstance(fact, Secret))


def _hidden(name: str) -> str:
    """Spell a word that may be a piece of a secret so that it is compared, but never shown as a name."""
    return f"?_{name}"


def _env_file(entry: Node, around: Surroundings) -> Iterator[Fact]:
    if isinstance(entry, Map):
        written = fields.required_text(entry, "path", "this env file")
    else:
        written = fields.as_text(entry, "an env file")
    name = around.host_path(written)
    expands = around.is_compose and not (isinstance(entry, Map) and entry.get("format") == "raw")
    reason = f"it is given the env file {shown(name)}, which could hold a credential"
    yield Secret(
        f"env file {display(name).removeprefix('./')}", is_credential=False, reason=reason, span=name.span
    )
    try:
        path = around.client_file(name)
        values = _assignments(around.inputs.read(path, encoding="utf-8"), name, expands) if path else None
    except InputError:
        values = None  # The error could quote a secret.
    if values is None or is_unset(name):
        reason = f"the env file {shown(name)} is not read, and could point to a container engine"
        yield unknown(Field.REMOTE_ENGINES, reason, name.span, digest_of(name))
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
            name = _hidden(name)
        is_literal = not expands or (quoted and quoted[0].endswith("'"))
        sources = [] if is_literal else _REFERENCE.findall(value or "")
        values[name] = filled(named_at, value or "", {}, map(_hidden, sources), 0) if sources else value
    return values
