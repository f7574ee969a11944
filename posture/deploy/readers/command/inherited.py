"""What any sandbox gets from its script beside its flags: limits, and credentials among its arguments."""

import re
from collections.abc import Iterator, Sequence
from math import inf

from posture.deploy.model.facts import Fact, protection
from posture.deploy.model.grants import Mount, Secret, Volume
from posture.deploy.model.grants.limits import process_limits
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, as_written
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.shell.commands import ULIMIT
from posture.deploy.readers.command.shell.values import Unsettled, constant, leaves, rendered, span_of
from posture.deploy.readers.common.secrets import variable_facts
from posture.findings import Span
from posture.syntax.tree import Text

# By the letter of `ulimit`, the limit and bash's unit for it.
_LIMITS = {
    "c": ("CORE", 1024), "d": ("DATA", 1024), "f": ("FSIZE", 1024), "l": ("MEMLOCK", 1024),
    "m": ("RSS", 1024), "n": ("NOFILE", 1), "s": ("STACK", 1024), "t": ("CPU", 1), "u": ("NPROC", 1),
    "v": ("AS", 1024),
}  # fmt: skip
_PRINTS_A_CREDENTIAL = re.compile(r"(?i)token|secret|passw|credential|\.ssh/|api[_-]?key")


def ulimit_facts(call: Call) -> Iterator[Fact]:
    """Only bwrap hands the limits on as they are. For the others, `diff` notices when one changes."""
    limits: dict[str, tuple[float, Span]] = {}
    for letter, value in call.started.inherited(ULIMIT).items():
        span = span_of(next(filter(None, leaves(value)), call.started).place)
        amount = re.fullmatch("([0-9]{1,18})|unlimited", constant(value) or "")
        if amount and letter in _LIMITS and call.program == "bwrap":
            name, unit = _LIMITS[letter]
            limits[name] = int(amount[1]) * unit if amount[1] else inf, span
        else:
            content = digest_of(rendered(value, with_conditions=True))
            yield protection(f"`ulimit -{letter}` limits what starts it", span, content)
    if call.program == "bwrap":
        yield from process_limits(limits, call.name.span)


def credential_arguments(call: Call, command: Sequence[Text]) -> Iterator[Fact]:
    """The script's own arguments and other variables are the code's input, and so count as nothing."""
    for before, word in zip(["", *command], command, strict=False):
        names = [*word.unset, *word.given] if isinstance(word, Filled) else []
        found = [
            each for name in names if name.isidentifier() for each in _credentials(name, None, word.span)
        ]
        flag, _, value = word.partition("=") if word.startswith("--") else (before, "", word)
        is_named_so = flag.startswith("--") and _credentials(flag[2:], value, word.span)
        is_printed = any(_PRINTS_A_CREDENTIAL.search(call.started.origins.get(name, "")) for name in names)
        if not found and (is_named_so or is_printed or _credentials("value", word, word.span)):
            reason, origin = "one of its arguments looks like a credential", digest_of(as_written(word))[:4]
            found = [
                Secret("an argument of its command", False, origin=origin, reason=reason, span=word.span)
            ]
        yield from found


def without_known_variables(forms: Sequence[Call], readings: list[list[Fact]]) -> list[list[Fact]]:
    """Drop the grant for a variable that the script sets, takes as an argument, or mounts."""
    arguments = {id(call.started): call.started.arguments for call in forms}.values()
    own = (each for value in arguments for each in leaves(value) if isinstance(each, Unsettled))
    names = {each.name for each in own if each.is_override or re.fullmatch(r"(?:argument )?\d+", each.name)}
    for fact in (each for facts in readings for each in facts if isinstance(each, Mount | Volume)):
        source = fact.source if isinstance(fact, Mount) else fact.name
        names.update(source.unset if isinstance(source, Filled) else ())
    known, others = set[Span](), set[Span]()
    for call in forms:
        for before, word in zip([call.name, *call.texts], call.texts, strict=False):
            if isinstance(word, Filled) and word.unset:
                (known if names.issuperset(word.unset) else others).update((word.span, before.span))

    def is_known(fact: Fact) -> bool:
        is_a_variable = (
            isinstance(fact, Secret) and not fact.is_credential and fact.name.startswith("variable ")
        )
        return is_a_variable and fact.span in known and fact.span not in others

    return [[each for each in facts if not is_known(each)] for facts in readings]


def _credentials(name: str, value: str | None, span: Span) -> list[Secret]:
    facts = variable_facts(name, value, span)
    return [each for each in facts if isinstance(each, Secret) and each.is_credential]
