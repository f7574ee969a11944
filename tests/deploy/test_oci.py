import json
import random

import pytest

from posture.deploy.readers.oci.table import CAPABILITY_SETS, KEYS
from tests.deploy.support import EVERYTHING, FIXTURES, assert_changes, case, fixture, gained, read
from tests.deploy.tables import (
    assert_json_row_is_honest,
    assert_only_widening_gains,
    keys_in_no_row,
    names_listed_in,
    rows_of,
)

CAPABILITIES = '"capabilities": {"bounding": [], "permitted": []},'
SECCOMP = next(line for line in fixture("oci").splitlines() if '"seccomp"' in line)
ROOT = {'"uid": 1000': '"uid": 0'}


def mount(entry):
    return {'"mounts": [': f'"mounts": [{{"destination": "/a", {entry}}}, '}


def linux(entry):
    return {'"linux": {': f'"linux": {{{entry},'}


def device(numbers):
    return linux(f'"devices": [{{"path": "/dev/null", {numbers}}}]')


def allowed(numbers):
    return {'"memory"': f'"devices": [{{"allow": true, {numbers}}}], "memory"'}


def annotation(key):
    return {'"root"': f'"annotations": {{"{key}": "a"}}, "root"'}


def mapped(container, host):
    mapping = f'"uidMappings": [{{"containerID": {container}, "hostID": {host}, "size": 2000}}]'
    return linux(mapping) | {'{"type": "pid"}': '{"type": "pid"}, {"type": "user"}'}


CASES = [
    case(
        "a namespace left out",
        {'{"type": "pid"}, ': ""},
        no="sharing",
        unsure="host-paths socket other-network",
    ),
    case("the host's network", {'{"type": "network"}, ': ""}, no="sharing network"),
    case("a joined namespace", {'"network"': '"network", "path": "/run/netns/a"'}, unsure="sharing network"),
    case("init's namespace", {'"ipc"': '"ipc", "path": "/proc/1/ns/ipc"'}, no="sharing"),
    case(
        "a hook",
        {'"root"': '"hooks": {"createRuntime": [{"path": "/a"}]}, "root"'},
        unsure="network host-paths socket sharing",
    ),
    case("readonly is opt-in", {', "readonly": true': ""}, no="read-only-base"),
    case("noNewPrivileges is opt-in", {'"noNewPrivileges": true,': ""}, no="no-escalation"),
    case("seccomp is opt-in", {SECCOMP: ""}, no="host-interface"),
    case("no capabilities object", {CAPABILITIES: ""}, no="capabilities"),
    case("one capability", {'"permitted": []': '"permitted": ["CAP_KILL"]'}, unsure="capabilities"),
    case("a denylist", {'ACT_ALLOW"}': 'ACT_KILL"}', "ACT_ERRNO": "ACT_ALLOW"}, unsure="host-interface"),
    case("a profile that refuses nothing", {"ACT_ERRNO": "ACT_LOG"}, no="host-interface"),
    case(
        "a bind by option",
        mount('"type": "tmpfs", "source": "/a", "options": ["rbind"]'),
        no="host-paths",
        unsure="other-network",
    ),
    case("read-only", mount('"source": "/a", "options": ["bind", "ro"]'), unsure="host-paths"),
    case(
        "the last mode wins",
        mount('"source": "/a", "options": ["bind", "ro", "rw"]'),
        no="host-paths",
        unsure="other-network",
    ),
    case(
        "a disk",
        mount('"type": "ext4", "source": "/dev/sda"'),
        unsure="host-paths socket sharing other-network",
    ),
    case("the host's root", {'"rootfs"': '"/"'}, no="host-paths socket", unsure="sharing other-network"),
    case("a device", linux('"devices": [{"path": "/dev/kvm"}]'), unsure="sharing"),
    case("a harmless device", device('"type": "c", "major": 1, "minor": 3')),
    case("a disk by a harmless name", device('"type": "b", "major": 8, "minor": 0'), unsure="sharing"),
    case("a rule for a disk", allowed('"type": "b", "major": 8, "access": "rw"'), unsure="sharing"),
    case("a rule that covers /dev/mem", allowed('"type": "c", "major": 1'), unsure="sharing"),
    case("a rule for every device", allowed('"access": "rwm"'), unsure="sharing"),
    case("a rule for terminals", allowed('"type": "c", "major": 136')),
    case("a rule for mknod alone", allowed('"type": "b", "access": "m"')),
    case("a filter by annotation", annotation("run.oci.seccomp_bpf_data"), unsure="host-interface"),
    case("a limit by annotation", annotation("org.systemd.property.MemoryMax"), unsure="memory"),
    case("another annotation", annotation("org.example.owner")),
    *(
        case(path, mount(f'"source": "{path}", "options": ["bind", "ro"]'), unsure=f"host-paths {unsure}")
        for path, unsure in (
            ("/run/nri", "surroundings"),
            ("/var/run/snap.docker", "surroundings"),
            ("/run/containerd/s", "surroundings"),
            ("/run/nginx", "other-network"),
            ("//./pipe/containerd-containerd", "socket"),
            ("/dev/logs/disk", "sharing other-network"),
        )
    ),
    case("-1", {"268435456": "-1", "50000": "-1", '"limit": 64': '"limit": -1'}, no="memory cpu processes"),
    case("unified wins", {'"memory"': '"unified": {"memory.max": "max"}, "memory"'}, no="memory"),
    case("uid 0", ROOT, no="non-root", unsure="host-paths"),
    case(
        "root with /proc guarded",
        ROOT | linux('"readonlyPaths": ["/proc/sys", "/proc/sysrq-trigger"]'),
        no="non-root",
    ),
    case(
        "root that can remount",
        {**ROOT, '"bounding": []': '"bounding": ["CAP_SYS_ADMIN"]'},
        no="non-root",
        unsure="capabilities surroundings",
    ),
    case(
        "a bounding set that it cannot use",
        {'"bounding": []': '"bounding": ["CAP_SYS_ADMIN"]'},
        unsure="capabilities",
    ),
    case("unlimited swap", {'"swap": 268435456': '"swap": -1'}, unsure="memory"),
    case("swap left out", {', "swap": 268435456': ""}, unsure="memory"),
    case("a real-time process", {'"args"': '"scheduler": {"policy": "SCHED_RR"}, "args"'}, unsure="cpu"),
    case("a credential", {'"args"': '"env": ["API_TOKEN=abc"], "args"'}, no="no-ambient-secrets"),
    case("unconfined", {'"args"': '"apparmorProfile": "unconfined", "args"'}, no="mandatory-access"),
    case("an unknown key", linux('"more": 1'), unsure=EVERYTHING),
    case("a null in another case", linux('"Seccomp": null'), unsure=EVERYTHING),
    case("no uid", {'"uid": 1000, ': ""}, no="non-root", unsure="host-paths"),
    case("root mapped away", {'"uid": 1000': '"uid": 0', **mapped(0, 5000)}),
    case("mapped to root", mapped(1000, 0), no="non-root", unsure="host-paths"),
    case("not mapped", mapped(5000, 5000), unsure="non-root host-paths"),
    case("a key in another case", {'"args"': '"NoNewPrivileges": false, "args"'}, unsure=EVERYTHING),
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("oci", edits, **expected)


@pytest.mark.parametrize(
    ("edits", "opens"),
    [
        ({**ROOT, CAPABILITIES: ""}, True),
        ({CAPABILITIES: ""}, False),
        ({**ROOT, CAPABILITIES: "", **mapped(0, 5000)}, False),
        (device('"type": "b", "major": 8, "minor": 0'), True),
        (allowed('"access": "rwm"'), False),
    ],
)
def test_openings(edits, opens):
    assert bool(read("oci", edits).opening) == opens


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ({}, {"268435456": "268435457"}),
        ({}, {"100000": "50000"}),
        ({}, {'["read"]': '["read", "mount"]'}),
        (linux('"maskedPaths": ["/proc/kcore"]'), linux('"readonlyPaths": ["/proc/kcore"]')),
        (
            mount('"type": "tmpfs", "options": ["noexec"]'),
            mount('"type": "tmpfs", "options": ["noexec", "exec"]'),
        ),
        (
            allowed('"type": "c", "major": 10, "access": "r"'),
            allowed('"type": "c", "major": 10, "access": "rw"'),
        ),
        ({}, {'"gid": 1000': '"gid": 1000, "additionalGids": [999]'}),
    ],
)
def test_only_the_widening_is_a_gain(narrow, wide):
    assert_only_widening_gains("oci", narrow, wide)


def test_harmless_edits_gain_nothing():
    edits = {
        "rootfs": "rootfs-2",
        '["run"]': '["run", "-v"], "env": ["LOG_LEVEL=debug"]',
        **annotation("org.example.a"),
    }
    assert gained("oci", edits | {'1000, "gid": 1000': '1001, "gid": 1001'}) == []


def test_the_table_has_every_key_of_the_schema():
    assert keys_in_no_row(names_listed_in(FIXTURES / "oci-keys.txt"), KEYS) == []


def document_with_every_list():
    document = json.loads(fixture("oci"))
    linux, identity = document["linux"], [{"containerID": 0, "hostID": 5000, "size": 2000}]
    document["mounts"] = [{"destination": "/a", "type": "bind", "source": "/srv/a"}]
    document["process"]["rlimits"] = [{"type": "RLIMIT_NOFILE", "hard": 64}]
    linux["namespaces"].append({"type": "user"})
    linux |= {"uidMappings": identity, "gidMappings": identity}
    linux["devices"] = [{"path": "/dev/kvm", "type": "c", "major": 10, "minor": 232}]
    linux["resources"]["devices"] = [{"allow": True, "type": "c", "major": 10, "minor": 232}]
    linux["seccomp"]["syscalls"][0]["args"] = [{"index": 0, "value": 1, "op": "SCMP_CMP_EQ"}]
    del linux["resources"]["pids"]
    return document


# Two values for each key that does not take a number.
VALUES = {
    **dict.fromkeys(("noNewPrivileges", "disableOOMKiller", "readonly", "allow"), (False, True)),
    **dict.fromkeys(
        (*CAPABILITY_SETS, "names", "maskedPaths", "readonlyPaths", "architectures", "flags"), ([], ["A"])
    ),
    **dict.fromkeys(("defaultAction", "action"), ("SCMP_ACT_ERRNO", "SCMP_ACT_ALLOW")),
    **dict.fromkeys(("process.user.uid", "process.user.gid", "containerID"), (0, 9000)),
    "hostID": (5000, -1000),
    "size": (2000, 1),
    "env": ([], ["TOKEN=abc"]),
    "additionalGids": ([], [6]),
    "oomScoreAdj": (0, -500),
    "policy": ("SCHED_OTHER", "SCHED_FIFO"),
    "annotations": ({}, {"run.oci.handler": "a"}),
    "unified": ({}, {"io.max": "a"}),
    "rootfsPropagation": ("private", "shared"),
    "root.path": ("rootfs", "/"),
    "access": ("r", "w"),
    "type": ("c", "b"),
    "mounts.type": ("bind", "tmpfs"),
    "mounts.destination": ("/a", "/usr"),
    "mounts.options": (["ro"], ["rw"]),
    "linux.namespaces.type": ("pid", "time"),
    "process.rlimits.type": ("RLIMIT_NOFILE", "RLIMIT_CORE"),
    "linux.resources.memory.swap": (2**30, 2**31),
}


@pytest.mark.parametrize("name", [name for name, row in rows_of(KEYS).items() if row.inside is None])
def test_a_change_to_any_key_is_inert_or_shows(name):
    numbers = random.Random(name).sample(range(2, 130), 2)
    values = VALUES.get(name) or VALUES.get(name.rpartition(".")[2], numbers)
    assert_json_row_is_honest("oci", document_with_every_list(), name, rows_of(KEYS)[name], values)


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    *({f'{{"type": "{name}"}}, ': ""} for name in ("pid", "ipc", "network")),
    {'"readonly": true': '"readonly": false'},
    {'"rootfs"': '"/"'},
    {'"uid": 1000': '"uid": 0'},
    {'"bounding": []': '"bounding": ["CAP_KILL"]'},
    {'"noNewPrivileges": true,': ""},
    {"ACT_ERRNO": "ACT_ALLOW"},
    {"268435456": "-1"},
    {'"mounts": [': '"mounts": [{"destination": "/a", "source": "/run", "options": ["bind"]}, '},
]
