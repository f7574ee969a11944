"""The steps that may filter a job's traffic. They run inside the runner, so they confirm nothing."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, follows
from posture.deploy.model.fields import NETWORK
from posture.deploy.model.grants import Egress
from posture.deploy.model.watched import WatchedFiles, WatchedText, WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written
from posture.deploy.readers.command.effects import effect_of
from posture.deploy.readers.command.watching import watched_list
from posture.deploy.readers.common.commands import without_messages
from posture.deploy.readers.github_actions.jobs import Job, action_of, inputs_of
from posture.deploy.readers.github_actions.scripts import StepScripts
from posture.deploy.readers.github_actions.table import PLAIN_ACTION
from posture.deploy.readers.github_actions.watching import starts_of_commands
from posture.syntax.tree import Map, Text, map_of, text_at

ON_THE_INTERNET = frozenset({"on the internet"})
"""As a selector's term, it makes the whole internet cover each host that a firewall allows."""
_FIREWALL = re.compile(r"harden-runner|bullfrog|firewall|\begress\b|\b(ip6?tables|nft|ufw)\b", re.IGNORECASE)


def firewall_facts(job: Job, scripts: StepScripts) -> Iterator[Fact]:
    steps = list(job.steps())
    firewalls = [index for index, step in enumerate(steps) if _is_firewall(step, scripts, index)]
    for index in firewalls:
        yield from _of_step(steps[index], scripts, index)
    if firewalls:
        earlier: list[Text] = []
        for index, step in enumerate(steps[: firewalls[0]]):
            if not (action := action_of(step)):
                earlier += starts_of_commands(step, [call for _, call in scripts.of_step(index)])
            elif not PLAIN_ACTION.fullmatch(action):
                earlier.append(text_at(action, step.span))
        label, reason = "what runs before the firewall", "its traffic is not filtered"
        yield watched_list(label, reason, sorted(set(earlier)), steps[firewalls[0]].span, only_gives=True)


def _is_firewall(step: Map, scripts: StepScripts, index: int) -> bool:
    if calls := [call for _, call in scripts.of_step(index)]:
        return any(_FIREWALL.search(each.line) and effect_of(each) != "none" for each in calls)
    text = action_of(step) or without_messages(fields.text(step, "run") or "")
    return inputs_of(step).get("egress-policy") != "audit" and _FIREWALL.search(text) is not None


def _of_step(step: Map, scripts: StepScripts, index: int) -> Iterator[Fact]:
    reason, span, inputs = (
        "this step may filter traffic, but from inside the runner",
        step.span,
        inputs_of(step),
    )
    yield follows(NETWORK, reason, span)
    if endpoints := inputs.pop("allowed-endpoints", None):
        for endpoint in as_written(endpoints).split():
            yield Egress(
                name=endpoint, terms=ON_THE_INTERNET | {endpoint}, reason=reason, span=endpoints.span
            )
    settings = {key: step.get(key) for key in ("if", "continue-on-error", "env")}
    uses = text_at(action_of(step), span) if "uses" in step else None
    tree = map_of(span, {**settings, "uses": uses, "with": map_of(span, inputs) or None})
    label, reason = "the firewall step", "it decides what gets out"
    yield WatchedTree(label=label, tree=tree, is_protection=True, lists_hosts=True, reason=reason, span=span)
    if run := fields.text(step, "run"):
        yield WatchedText(label=label, pieces=(as_written(run),), reason=reason, span=span)
        found = filter(None, (owner.script_path(call) for owner, call in scripts.of_step(index)))
        paths = tuple(path for path, _ in found)
        yield WatchedFiles(label=label, patterns=paths, lists_hosts=True, reason=reason, span=span)
