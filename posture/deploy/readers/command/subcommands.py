"""Reads the calls to an engine that start no container, such as `network create` and `build`."""

import re

from posture.deploy.parsing.options import Option
from posture.deploy.parsing.placeholders import BLANK, Filled, is_unset
from posture.deploy.readers.command import table
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.launcher import Launcher
from posture.deploy.readers.common.containers import repository_of
from posture.syntax.tree import Text, text_at


def identity(name: Text) -> str:
    """Return a name with each placeholder in it, so that two uses of one variable are one name."""
    unset = iter(name.unset if isinstance(name, Filled) else ())
    return re.sub(BLANK, lambda _: f"${{{next(unset, '')}}}", name)


def parsed(call: Call) -> tuple[list[Option], list[Text]]:
    syntax = table.ENGINE_SUBCOMMANDS.get(call.action)
    return syntax.split(call.texts, anywhere=call.action != "exec") if syntax else ([], call.texts)


def last_value(options: list[Option], name: str) -> Text | None:
    return next(reversed(values_of(options, name)), None)


def values_of(options: list[Option], name: str) -> list[Text]:
    return [each.value for each in options if each.name == name and each.value]


def telling_options(options: list[Option]) -> list[Text]:
    """Write the options that can give the code something in one spelling and one order."""
    kept = (each for each in options if each.name not in table.QUIET_ENGINE_OPTIONS)
    quiet = (
        each
        for each in kept
        if not (each.name == "--env" and table.QUIET_VARIABLE.search((each.value or "").partition("=")[0]))
    )
    return sorted(
        text_at("=".join([each.name, *map(identity, each.values)]), each.word.span) for each in quiet
    )


def tags_of(call: Call) -> list[Text]:
    return values_of(parsed(call)[0], "--tag")


def without_version(image: Text) -> Text:
    name = repository_of(image)
    return image.like(name) if isinstance(image, Filled) else text_at(name, image.span)


def objects_of(call: Call) -> set[str]:
    """Return the names of what a call to an engine makes or changes."""
    options, operands = parsed(call)
    if call.action == "build":
        operands = tags_of(call)
    if call.action in ("build", "tag", "commit"):
        return {identity(without_version(each)) for each in operands[call.action != "build" :]}
    if call.action == "cp":
        return {identity(each).partition(":")[0] for each in operands[-1:] if ":" in each}
    named = filter(
        None, [last_value(options, "--name"), *(operands[:1] if call.action == "exec" else operands)]
    )
    return set(map(identity, named))


def is_plain_network(launcher: Launcher, call: Call) -> bool:
    """Tell whether `--internal` alone decides where the network leads."""
    options, operands = parsed(call)
    is_stock = all(
        each.name in ("--internal", "--subnet", "--gateway", "--ip-range", *table.QUIET_ENGINE_OPTIONS)
        or (each.name, each.value) == ("--driver", "bridge")
        for each in options
    )
    is_settled = (
        len(operands) == 1 and not any(word.splits for word in call.words) and not is_unset(operands[0])
    )
    return is_stock and is_settled and (is_internal(call) or not launcher.may_set_a_firewall)


def is_internal(call: Call) -> bool:
    values = [each.value for each in parsed(call)[0] if each.name == "--internal"]
    return bool(values) and values[-1] in (None, "true", "1")
