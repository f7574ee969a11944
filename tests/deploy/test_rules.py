"""The rules alone, on descriptions that no reader made."""

from dataclasses import replace
from ipaddress import ip_network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from posture.deploy import controls
from posture.deploy.model import grants as g
from posture.deploy.model.addresses import EVERY_ADDRESS
from posture.deploy.model.facts import (
    MountPoint,
    OtherReading,
    Partial,
    Proxy,
    Unpinned,
    known,
    unknown,
)
from posture.deploy.model.fields import Field
from posture.deploy.parsing.placeholders import BLANK, filled
from posture.deploy.rules import judging, powers
from posture.deploy.verdict import STRENGTH
from posture.findings import Source, Span
from posture.syntax.tree import text_at
from tests.deploy.support import named

SPAN = Span(Source("box"), 1)
AT = {"span": Span(Source("box"), 2), "reason": "it is so"}
DESCRIBED = [each for each in Field if each not in (Field.ORIGIN, Field.DEADLINE)]
HARDENED = [
    *(known(field, "it is hardened", SPAN) for field in DESCRIBED),
    g.User("1000", False, span=SPAN),
    g.Syscalls("allowlist", span=SPAN),
    *(g.Limit(resource, 1, span=SPAN) for resource in ("memory", "cpu", "processes", "deadline")),
]
ROOT = g.User("root", True, **AT)
HOST_PID = g.Privilege(g.Power.HOST_NAMESPACE, "PID", **AT)
HOST_CGROUPS = g.Privilege(g.Power.HOST_NAMESPACE, "cgroup", **AT)
BEYOND_FILES = "host-paths socket other-network"


def mount(source, writable=False):
    return g.Mount(text_at(source, AT["span"]), writable, **AT)


def egress(network, *ports):
    return g.Egress((ip_network(network),), ports=g.Ports("tcp", *ports) if ports else None, **AT)


def domain(name, port=443, **options):
    return g.Egress(domain=name, ports=g.Ports("tcp", port, port), **options, **AT)


def capability(name, **options):
    return g.Capability(name, **options, **AT)


# By rule: what is added to the hardened sandbox, what that contradicts, and what it leaves unconfirmed.
CASES = {
    "known_fields_confirm": [([], "", "")],
    "doubts_block_confirmation": [
        ([unknown(Field.MOUNTS, **AT)], "", BEYOND_FILES),
        ([unknown(Field.ANYTHING, **AT)], "", "restrictions pinned-components"),
        ([unknown(Field.REMOTE_ENGINES, **AT)], "", ""),
        ([unknown(Field.REMOTE_ENGINES, **AT), egress("203.0.114.7/32", 443, 443)], "", "socket"),
    ],
    "user_is_not_root": [([ROOT], "non-root", ""), ([g.User("app", None, **AT)], "", "non-root")],
    "privileges_contradict": [([g.Privilege(g.Power.WRITABLE_ROOT, **AT)], "read-only-base", "")],
    "host_namespaces": [
        ([g.Privilege(g.Power.HOST_NAMESPACE, "IPC", **AT)], "sharing", ""),
        ([HOST_CGROUPS], "", ""),
        ([HOST_CGROUPS, MountPoint("/sys/fs/cgroup", False, "cgroup", **AT)], "", "sharing"),
    ],
    "host_devices": [([g.Device("/dev/fuse", **AT)], "", "sharing")],
    "kept_capabilities": [
        ([capability("KILL")], "", "capabilities"),
        ([capability("KILL", is_chosen=False)], "capabilities", ""),
    ],
    "system_call_filter": [
        ([g.Syscalls("none", **AT)], "host-interface", ""),
        ([g.Syscalls("denylist", **AT)], "", "host-interface"),
    ],
    "host_paths_are_given": [([mount("/srv/data")], "", "host-paths"), ([mount("/dev/null", True)], "", "")],
    "unknown_sources": [
        (
            [g.Mount(filled(text_at("$A", SPAN), BLANK, {}, ["A"], 0), False, **AT)],
            "",
            f"sharing {BEYOND_FILES}",
        )
    ],
    "mounted_sockets": [([mount("/srv/app.sock")], "", BEYOND_FILES)],
    "mounted_kernel_paths": [([mount("/dev/fuse")], "", "sharing host-paths other-network")],
    "writable_base_system": [
        ([MountPoint("/usr/", True, "tmpfs", **AT)], "", "read-only-base"),
        ([MountPoint(BLANK, True, **AT)], "", "read-only-base"),
        ([MountPoint("/usr", False, **AT), MountPoint("/usr/src/app", True, **AT)], "", ""),
    ],
    "mounted_cluster_credentials": [
        ([MountPoint("/home/a/.kube/config", False, **AT)], "", "socket"),
        ([MountPoint("/root/.kube", True, "tmpfs", **AT)], "", ""),
    ],
    "open_egress": [([egress("64.0.0.0/6", 443, 443)], "", "egress dns-restricted")],
    "name_servers": [([egress("9.9.9.9/32", 53, 53)], "", "dns-restricted")],
    "internal_addresses": [
        ([egress("10.0.0.0/16", 443, 443)], "no-internal-reach", ""),
        (
            [g.Egress(name="a.example", ports=g.Ports("tcp", 443, 443), **AT)],
            "",
            "no-internal-reach no-metadata",
        ),
    ],
    "metadata_addresses": [([egress("169.254.169.254/32", 80, 80)], "no-metadata", "no-internal-reach")],
    "open_ingress": [([g.Ingress(EVERY_ADDRESS, **AT)], "ingress-restricted", "")],
    "peers_pass_traffic_on": [
        ([g.Peer("db", "network", **AT)], "", "no-internal-reach ingress-restricted"),
        ([g.Peer("proxy", "network", frozenset({g.Peer.OPEN_NETWORK}), **AT)], "", "network"),
    ],
    "domain_patterns": [
        ([domain("example.org")], "", "no-internal-reach no-metadata"),
        ([domain("*.example.org")], "", "no-internal-reach no-metadata dns-restricted"),
        ([domain("*.org")], "egress", "no-internal-reach no-metadata dns-restricted"),
        ([domain("example.org", 53, only=g.Egress.LOOKUPS)], "", ""),
        ([domain("*", 53, only=g.Egress.LOOKUPS)], "dns-restricted", ""),
    ],
    "peers_reach_further": [
        ([g.Egress(EVERY_ADDRESS, through="proxy", **AT)], "", "egress dns-restricted"),
        ([replace(egress("203.0.114.7/32", 443, 443), through="proxy")], "", ""),
    ],
    "proxies_decide": [
        ([Proxy(**AT)], "", ""),
        (
            [Proxy(**AT), egress("10.0.5.10/32", 3128, 3128)],
            "",
            "egress no-internal-reach no-metadata dns-restricted",
        ),
    ],
    "hard_limits": [
        ([g.Limit("cpu", None, **AT)], "cpu", ""),
        ([g.Limit("cpu", 1, is_decisive=False, **AT)], "", "cpu"),
    ],
    "swap_counts_as_memory": [
        ([g.Limit("swap", None, **AT)], "", "memory"),
        ([g.Limit("swap", 0, **AT)], "", ""),
    ],
    "ambient_secrets": [([g.Secret("a token", **AT)], "no-ambient-secrets", "")],
    "unpinned_components": [([Unpinned(**AT)], "pinned-components", "")],
    "openings_lift_restrictions": [
        ([g.Privilege(g.Power.CONTROL_SOCKET, **AT)], "socket", "restrictions"),
        ([g.Device("/dev/sda", **AT)], "", "restrictions"),
    ],
    "capabilities_lift_restrictions": [
        ([capability("SYS_ADMIN")], "", "capabilities surroundings"),
        ([capability("SYS_RAWIO")], "", "capabilities surroundings"),
        ([capability("DAC_READ_SEARCH")], "", "capabilities host-paths socket"),
        ([capability("MAC_ADMIN")], "", "capabilities mandatory-access"),
        ([capability("SYS_ADMIN", over_host=False)], "", "capabilities read-only-base"),
        ([capability("SYS_ADMIN", over_host=False, is_usable=False)], "", "capabilities"),
    ],
    "unknown_capabilities_may_lift_restrictions": [
        ([unknown(Field.CAPABILITIES, **AT)], "", "capabilities surroundings"),
        ([unknown(Field.DEFAULT_CAPABILITIES, **AT)], "", "capabilities"),
    ],
    "host_processes_lead_to_their_files": [
        ([HOST_PID], "sharing", BEYOND_FILES),
        ([HOST_PID, capability("SYS_PTRACE")], "sharing", "capabilities surroundings"),
    ],
    "sockets_may_lift_restrictions": [
        ([mount("/run/user/1000/bus")], "", "surroundings"),
        ([mount("/srv/api.sock"), g.Group("docker", **AT)], "", "surroundings"),
        ([mount("/srv/api.sock")], "", BEYOND_FILES),
    ],
    "writable_cgroups_lift_limits": [
        ([MountPoint("/c", True, "cgroup", **AT)], "", "memory cpu processes"),
        ([mount("/sys/fs/cgroup", True)], "host-paths", "other-network memory cpu processes"),
    ],
    "root_writes_kernel_settings": [
        ([ROOT, MountPoint("/proc", True, "proc", **AT)], "non-root", "host-paths"),
        ([MountPoint("/proc", True, "proc", **AT)], "", ""),
    ],
}
FACTS = [fact for cases in CASES.values() for facts, _, _ in cases for fact in facts]


def outcomes(facts):
    found = {control: each.outcome for control, each in judging.judged(facts, SPAN).verdicts.items()}
    return dict.fromkeys(controls.ALL, "cannot-tell") | found


def expected(contradicted="", unconfirmed=""):
    found = dict.fromkeys(controls.ALL, "cannot-tell") | dict.fromkeys(controls.SANDBOX, "holds")
    found |= dict.fromkeys(named(unconfirmed), "cannot-tell")
    return found | dict.fromkeys(named(contradicted), "contradicted")


@pytest.mark.parametrize(
    ("facts", "no", "unsure"), [pytest.param(*each, id=name) for name in CASES for each in CASES[name]]
)
def test_a_rule_gives_its_verdicts(facts, no, unsure):
    assert outcomes([*HARDENED, *facts]) == expected(no, unsure)


@pytest.mark.parametrize("rule", [*judging.DIRECT_RULES, *powers.RULES], ids=lambda rule: rule.__name__)
def test_every_rule_has_a_case_that_fails_without_it(rule, monkeypatch):
    for module, name in ((judging, "DIRECT_RULES"), (powers, "RULES")):
        monkeypatch.setattr(module, name, [each for each in getattr(module, name) if each is not rule])
    cases = CASES[rule.__name__]
    assert any(outcomes([*HARDENED, *facts]) != expected(no, unsure) for facts, no, unsure in cases)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(FACTS), max_size=6), st.sampled_from(FACTS), st.data())
def test_adding_a_grant_never_improves_a_verdict(facts, added, data):
    before = [*HARDENED, *facts]
    after = [*before]
    after.insert(data.draw(st.integers(0, len(before))), added)
    was, now = outcomes(before), outcomes(after)
    assert [control for control in was if STRENGTH[now[control]] > STRENGTH[was[control]]] == []
    assert judging.judged(after, SPAN).opening or not judging.judged(before, SPAN).opening


def test_an_empty_description_confirms_nothing():
    assert set(outcomes([]).values()) == {"cannot-tell"}


@pytest.mark.parametrize(
    ("field", "unconfirmed"),
    [
        (Field.CAPABILITIES, "capabilities surroundings"),
        (Field.NAMESPACES, "sharing surroundings"),
        (Field.MOUNTS, f"read-only-base {BEYOND_FILES}"),
        (Field.SWAP, "memory"),
    ],
)
def test_a_field_that_is_not_described_is_unknown(field, unconfirmed):
    facts = [each for each in HARDENED if getattr(each, "about", ()) != (field,)]
    assert outcomes(facts) == expected("", unconfirmed)


def test_a_placeholder_s_default_contradicts_but_never_confirms():
    assert outcomes([*HARDENED, replace(ROOT, assumed=True)]) == expected("non-root")
    assert outcomes([*HARDENED, g.User("7", False, assumed=True, **AT)]) == expected("", "non-root")


def test_a_default_contradicts_nothing_while_something_is_unread():
    facts = [*HARDENED, g.Privilege(g.Power.WRITABLE_ROOT, **AT), Partial([AT["span"]], span=SPAN)]
    assert outcomes(facts) == expected("", "read-only-base")


@pytest.mark.parametrize(("others", "is_addition"), [([*HARDENED, ROOT], False), ([ROOT], True)])
def test_of_two_readings_the_weaker_counts(others, is_addition):
    facts = [*HARDENED, OtherReading(others, is_addition, reason="if it is so", span=SPAN)]
    assert outcomes(facts) == expected("", "non-root")
    assert "root, if it is so" in [each.value for each in judging.judged(facts, SPAN).grants]


def test_a_limit_on_the_whole_machine_survives_an_opening():
    deadline = g.Limit("deadline", 60, is_beyond_the_host=True, span=SPAN)
    facts = [*HARDENED[:-1], deadline, g.Privilege(g.Power.CONTROL_SOCKET, **AT)]
    assert [control for control, outcome in outcomes(facts).items() if outcome == "holds"] == named(
        "deadline pinned-components"
    )
