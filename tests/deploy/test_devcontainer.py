import json

import pytest

from posture.deploy import controls
from posture.deploy.compare.gains import gains
from posture.deploy.config import read_config
from posture.deploy.readers.devcontainer.table import COMMANDS, DEVCONTAINER
from posture.findings import InputError
from tests.deploy.closed_tables import listed_names, row_of
from tests.deploy.support import (
    EVERYTHING,
    MemoryFiles,
    assert_changes,
    case,
    fixture,
    gained,
    given,
    outcomes,
    read,
)

TOP, FLAG = "/* top */", "/* flag */"
WORKSPACE = '"workspaceMount": "type=tmpfs,target=/work,tmpfs-size=64m",'
IMAGE = '"image": "debian@sha256:6f805985cd49b31819e1696162e9fb9ac876924082e7a167f29e9260eb0c1ab1"'
PATH = {"no": "host-paths", "unsure": "other-network"}
MAY_ADD = "privileged no-escalation surroundings"
OTHER_IMAGE = {"debian@": "example.org/box@"}
PIN = "@sha256:" + "0" * 64


def top(text):
    return {TOP: f"{text},\n  {TOP}"}


def flags(*words):
    return {FLAG: f"{json.dumps(words)[1:-1]},\n    {FLAG}"}


def label(*entries):
    return {"variables": {"IMAGE_METADATA": json.dumps(entries)}}


CASES = [
    case("comment marks in a string", top('"postStartCommand": "a // b /* c ,]"')),
    case("privileged", top('"privileged": true'), no="privileged"),
    case("any text is true", top('"privileged": "false"'), no="privileged"),
    case("false does not undo a flag", top('"privileged": false') | flags("--privileged"), no="privileged"),
    case("capAdd", top('"capAdd": ["SYS_PTRACE"]'), unsure="capabilities"),
    case("securityOpt comes after runArgs", flags("--security-opt", "no-new-privileges=false")),
    case("runArgs come after containerUser", flags("-u", "0"), no="non-root"),
    case("remoteUser", top('"remoteUser": "root"'), no="non-root"),
    case("a named remoteUser", top('"remoteUser": "node"'), unsure="non-root"),
    case("only the first process is root", {'"1000"': '"root", "remoteUser": "1000"'}, unsure="non-root"),
    case("the workspace is mounted by default", {WORKSPACE: ""}, **PATH),
    case("an empty workspaceMount mounts nothing", {WORKSPACE: '"workspaceMount": "",'}),
    case("a mount as text", top('"mounts": ["source=${localEnv:HOME}/.ssh,target=/k,type=bind"]'), **PATH),
    case(
        "a mount as an object",
        top('"mounts": [{"type": "bind", "source": "/var/run/docker.sock", "target": "/s"}]'),
        no="host-paths socket",
        unsure="other-network",
    ),
    case("an unset word", flags("${localEnv:FLAGS}"), unsure=EVERYTHING),
    case("an unknown property", top('"sandbox": 1'), unsure=EVERYTHING),
    case("a GPU", top('"hostRequirements": {"gpu": "optional"}'), unsure="sharing"),
    case("a forwarded port", top('"forwardPorts": [80]'), unsure="ingress-restricted"),
    case("a token", top('"remoteEnv": {"A": "${localEnv:GITHUB_TOKEN}"}'), no="no-ambient-secrets"),
    case("an image that may have a label", OTHER_IMAGE, unsure=f"non-root {MAY_ADD}"),
    case("an image with no label", OTHER_IMAGE, **label()),
    case("a label that adds", OTHER_IMAGE, **label({"id": "a", "privileged": True}), no="privileged"),
    case("a label's user", OTHER_IMAGE, **label({"remoteUser": "root"}), no="non-root"),
    case("a feature", top('"features": {"example.org/a:1": {}}'), unsure=MAY_ADD, no="pinned-components"),
    case(
        "Docker in Docker",
        top(f'"features": {{"ghcr.io/devcontainers/features/docker-in-docker{PIN}": {{}}}}'),
        unsure=MAY_ADD,
        no="privileged",
    ),
    case(
        "a local feature",
        top('"features": {"./a": {}}'),
        files={"a/devcontainer-feature.json": '{"id": "a", "securityOpt": ["seccomp=unconfined"],}'},
        no="host-interface",
    ),
    case("a missing local feature", top('"features": {"./a": {}}'), unsure=EVERYTHING),
    case(
        "a Dockerfile",
        {IMAGE: '"build": {"dockerfile": "D", "args": {"U": "0"}}', '"containerUser": "1000",': ""},
        files={"D": f"FROM debian{PIN}\nARG U=1\nUSER $U"},
        no="non-root",
    ),
    case(
        "a Dockerfile that sets the label",
        {IMAGE: '"dockerFile": "D"'},
        files={"D": f"FROM debian{PIN}\nLABEL devcontainer.metadata=a"},
        unsure=f"non-root {MAY_ADD}",
    ),
    case(
        "a firewall of its own",
        {'"--network=none"': '"--cap-add=NET_ADMIN"'} | top('"postStartCommand": "firewall"'),
        unsure="network capabilities",
    ),
]
WEAKENINGS = [
    top('"privileged": true, "capAdd": ["BPF"]'),
    {WORKSPACE: ""},
    {'"1000"': '"root"'},
    {'"--read-only", ': ""},
    {"--network=none": "--network=host"},
    {'"no-new-privileges"': '"seccomp=unconfined"'},
    flags("--pid", "${localEnv:PID}"),
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("devcontainer", edits, **expected)


@pytest.mark.parametrize(
    ("edits", "message", "line"),
    [
        ({'"Agent",': '"Agent"'}, "not valid JSON", 4),
        ({TOP: "/* top"}, "never closed", 14),
        ({'["no-new-privileges"]': "[,]"}, "not valid JSON", 8),
        (top('"name": "again"'), "written twice", 14),
        (top('"capAdd": "ALL"'), "must be a list", 14),
        ({f"{IMAGE},": ""}, "no `image`", 1),
        (top('"dockerComposeFile": "gone.yaml"'), "gone.yaml does not exist", 14),
        (top('"dockerComposeFile": []'), "does not say which files", 14),
    ],
)
def test_errors(edits, message, line):
    with pytest.raises(InputError, match=message) as raised:
        read("devcontainer", edits)
    assert raised.value.span.line == line


def with_compose(**more):
    config = {"dockerComposeFile": ["../ci/compose.yaml", "more.yaml"], "service": "worker", **more}
    files = {
        ".devcontainer/devcontainer.json": json.dumps(config),
        ".devcontainer/more.yaml": "services: {worker: {image: 'debian:12', volumes: ['./a:/a:ro']}}",
        "ci/compose.yaml": fixture("compose"),
    }
    return read_config(MemoryFiles(files), "devcontainer", [".devcontainer/devcontainer.json"])


def test_a_compose_service_gets_no_workspace_and_no_run_arguments():
    report = with_compose(runArgs=["--privileged"])
    assert [value for kind, value in given(report) if kind == "mount"] == ["./a (read-only)"]
    assert outcomes(report)[controls.HOST_SHARING] == outcomes(report)[controls.EGRESS] == "holds"


def test_properties_go_over_a_compose_service_and_its_mounts_are_writable():
    mount = "type=bind,source=${localWorkspaceFolder}/keys,target=/k,readonly"
    report = with_compose(containerUser="root", capAdd=["BPF"], mounts=[mount, "source=v,target=/v"])
    wanted = {
        ("user", "root"),
        ("capability", "BPF"),
        ("mount", "../keys (writable)"),
        ("mount", "volume v (writable)"),
    }
    assert wanted <= given(report)
    assert report.unread == []


def test_a_missing_service_gets_the_nearest():
    with pytest.raises(InputError, match="no service") as raised:
        with_compose(service="wroker")
    assert "`worker`" in raised.value.help


FIREWALL = {'"--network=none"': '"--cap-add=NET_ADMIN"'}


@pytest.mark.parametrize(
    ("before", "edits", "is_gain"),
    [
        (top('"remoteUser": "node"') | {'"containerUser": "1000",': ""}, {TOP: ""}, True),
        (FIREWALL | top('"postStartCommand": "firewall"'), {TOP: ""}, True),
        (FIREWALL | top('"postStartCommand": "firewall"'), top('"postStartCommand": "true"'), True),
        (top('"features": {"a.org/a:1": {}}'), top('"features": {"a.org/a:1": {}, "a.org/b:1": {}}'), True),
        (top('"features": {"a.org/a:1": {}}'), top('"features": {"a.org/a:2": {"version": "3"}}'), False),
        (OTHER_IMAGE, {"6f80": "ffff"}, False),
        (flags("--cap-add", "BPF"), {FLAG: ""} | top('"capAdd": ["CAP_BPF"]'), False),
        ({}, top('"customizations": {"vscode": {"extensions": ["a"]}}, "postCreateCommand": "make"'), False),
    ],
)
def test_the_gate(before, edits, is_gain):
    assert bool(gained("devcontainer", edits, before=before)) == is_gain


def test_the_table_has_every_property_of_the_schema():
    assert [
        name for name in listed_names("devcontainer-settings.txt") if row_of(name, DEVCONTAINER) is None
    ] == []


VALUES = {
    "appPort": 80, "build": {"dockerfile": "D"}, "capAdd": ["BPF"], "containerEnv": {"TOKEN": "a"},
    "containerUser": "1000", "customizations": {"codespaces": {"repositories": {"a/b": {}}}},
    "dockerComposeFile": "compose.yaml", "dockerFile": "D", "features": {"a.org/a": {}}, "forwardPorts": [80],
    "hostRequirements": {"gpu": True}, "image": "a.org/a", "initializeCommand": "a",
    "mounts": ["type=bind,source=/a,target=/a"], "privileged": True, "remoteEnv": {"A": "${localEnv:A}"},
    "remoteUser": "root", "runArgs": ["--read-only"], "secrets": {"A": {}},
    "securityOpt": ["no-new-privileges"], "workspaceMount": "", "service": "other",
    **dict.fromkeys(COMMANDS, "ulimit -u 9"),
}  # fmt: skip
# These matter only where a firewall is set, as in test_container_watching.py.
ABOUT_A_FIREWALL = {"overrideCommand", "runServices", "waitFor"}


@pytest.mark.parametrize("key", sorted(DEVCONTAINER.keys() - ABOUT_A_FIREWALL))
def test_a_property_is_inert_or_shows_in_diff(key):
    def report(config):
        files = {"D": "FROM debian\nUSER 1", "compose.yaml": "services: {a: {user: '1'}, other: {user: '0'}}"}
        return read("devcontainer", text=json.dumps(config), files=files)

    base = {"image": "debian", "service": "a"} | (
        {"dockerComposeFile": "compose.yaml"} if key == "service" else {}
    )
    is_inert = DEVCONTAINER[key].role == "inert"
    before, after = report(base), report(base | {key: "a" if is_inert else VALUES[key]})
    assert after.unread == []
    assert bool(gains(before, after) or gains(after, before)) != is_inert
