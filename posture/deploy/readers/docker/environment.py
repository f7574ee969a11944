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
from posture.deploy.readers.docker.values import one_or_more, split
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Text

_LINE = re.compile(r"^[ \t]*+(?:export[ \t]++)?([A-Za-z_][\w.\[\]-]*+)[ \t]*+(?:[=:](.*)|$)", re.MULTILINE)
_QUOTED = re.compile(r"""[ \t]*+(?:'[^']*+'|"(?>(?:[^"\\]++|\\.)*)")""", re.DOTALL)
_REFERENCE = re.compile(r"(?<!\$)\$\{?([A-Za-z_]\w*)")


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
        return {name: (fields.text(written, name), written.key_span(name)) for name in written}
    pairs = ((*split(item, "="), item.span) for item in fields.texts(holder, key))
    return {name: (value, span) for name, value, span in pairs}


def variables_facts(holder: Map, key: str) -> Iterator[Fact]:
    for label, (value, span) in variables_in(holder, key).items():
        if isinstance(label, Filled) and is_unset(label):
            yield Secret(f"a variable named by {spelled(label)}", is_credential=False, span=span)
            yield unknown(c.CONTROL_SOCKET, unset_reason(label), span)
            if BLANK in label:
                continue
        yield from variable_facts(label, value, span)


def _env_file(entry: Node, around: Surroundings) -> Iterator[Fact]:
    if isinstance(entry, Map):
        written = fields.required_text(entry, "path", "this env file")
    else:
        written = fields.as_text(entry, "an env file")
    name = around.host_path(written)
    reason = f"it is given the env file {shown(name)}, which could hold a credential"
    yield Secret(
        f"env file {spelled(name).removeprefix('./')}", is_credential=False, reason=reason, span=name.span
    )
    try:
        path = around.client_file(name)
        values = _assignments(around.inputs.read(path, encoding="utf-8"), name) if path else None
    except InputError:
        values = None  # The error could quote a secret.
    if values is None or is_unset(name):
        reason = f"the env file {shown(name)} is not read, and could point to a container engine"
        yield unknown(c.CONTROL_SOCKET, reason, name.span, digest_of(name))
    for variable, value in (values or {}).items():
        # Its own lines hold secrets, so nothing points into it.
        yield from variable_facts(variable, value, name.span)


def _assignments(source: Source, named_at: Text) -> dict[str, str | None]:
    values: dict[str, str | None] = {}
    position = 0
    while found := _LINE.search(source.text, position):
        bounds.at_most(bounds.LIST_ITEMS, len(values) + 1, "variables in one env file", named_at.span)
        # A quoted value may run over several lines, which must not be taken for names.
        quoted = None if found[2] is None else _QUOTED.match(source.text, found.start(2))
        position = max(found.end(), quoted.end() if quoted else 0)
        value = quoted[0].strip()[1:-1] if quoted else found[2] and found[2].partition(" #")[0].strip()
        names = _REFERENCE.findall(value or "") if not (quoted and quoted[0].endswith("'")) else []
        values[found[1]] = filled(named_at, value or "", {}, names, 0) if names else value
    return values
