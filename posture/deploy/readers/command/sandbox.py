"""Describes one sandbox of a script: each form of its call, and what the rest of the script does to it."""

from typing import NamedTuple

from posture.deploy.model.facts import Fact
from posture.deploy.parsing.settings import unread
from posture.deploy.readers.command.bwrap import bwrap_facts
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.engines import engine_facts, later_change_doubts
from posture.deploy.readers.command.forms import in_any_form
from posture.deploy.readers.command.inherited import ulimit_facts, without_known_variables
from posture.deploy.readers.command.launcher import Launcher, Site
from posture.deploy.readers.command.neighbours import Neighbours
from posture.deploy.readers.command.nsjail import nsjail_facts
from posture.deploy.readers.command.surroundings import ScriptSurroundings
from posture.deploy.readers.command.watching import OtherCommands, watched_conditions
from posture.findings import InputError, Source


class Described(NamedTuple):
    facts: list[Fact]
    parts: dict[str, list[Fact]]
    neighbours: list[list[str]]
    """The words of each file that the call names, for the digest."""


def described(launcher: Launcher, site: Site) -> Described:
    inputs, span = launcher.shell.inputs, site.forms[0].name.span
    others = Neighbours(launcher, site)
    readings, errors, opened = list[list[Fact]](), list[InputError](), dict[str, Source]()
    for call in site.forms:
        with inputs.for_one_target():
            try:
                readings.append(_facts_of(launcher, call))
            except InputError as error:
                errors.append(error)
            opened |= inputs.opened
    if not readings:
        raise errors[0]
    named = (
        each
        for path, each in opened.items()
        if path not in inputs.opened and path not in launcher.dockerfiles
    )
    neighbours = [each.text.split() for each in named]
    inputs.opened |= opened
    merged = in_any_form(without_known_variables(site.forms, readings))
    facts, parts = merged.facts, {"every form": merged.in_every_form}
    facts += watched_conditions(launcher, site, merged)
    if errors:
        reason = "under some conditions the command is not valid"
        facts.append(unread("one form of the command", None, errors[0].span or span, reason))
    for change in launcher.calls:
        facts += later_change_doubts(change, site.forms[0], site.name)
    facts += [*others.facts(), *OtherCommands(launcher, site).watched(others.users_of_files)]
    return Described(facts, parts, neighbours)


def _facts_of(launcher: Launcher, call: Call) -> list[Fact]:
    if call.is_engine:
        own = engine_facts(call, ScriptSurroundings(launcher, call))
    elif call.program == "bwrap":
        own = bwrap_facts(call)
    else:
        own = nsjail_facts(call, launcher.shell.inputs, None if call.has_moved else launcher.shell.folder)
    return [*call.doubts, *own, *ulimit_facts(call)]
