import json
import random

import pytest

from posture.deploy.readers.nsjail.table import FIELDS
from posture.findings import InputError
from tests.deploy.support import EVERYTHING, FIXTURES, assert_changes, case, gained, given, read
from tests.deploy.tables import assert_only_widening_gains, assert_row_is_honest, names_listed_in, rows_of

MEMORY, PIDS, OUTSIDE = "cgroup_mem_max: 268435456", "cgroup_pids_max: 64", 'outside_id: "4000"'
NPROC = "rlimit_nproc: 10 rlimit_nproc_type: VALUE"
SWAP, PROC = "cgroup_mem_swap_max: 0", 'mount { dst: "/proc" fstype: "proc" rw: true }'
DEFAULTS = {"no": "host-interface cpu processes", "unsure": "non-root memory"}

THROUGH_PROC = "host-paths socket other-network"


def add(text):
    return {"# top": text}


def bind(source, target, more=""):
    return f'mount {{ src: "{source}" dst: "{target}" is_bind: true {more} }}'


CASES = [
    case("the defaults", text="# nothing\n", **DEFAULTS),
    case("an empty file", text="", **DEFAULTS),
    case(
        "more strange fields than known",
        text="name: 'a' colour: 1 size: 2",
        no=DEFAULTS["no"],
        unsure=EVERYTHING,
    ),
    case("JSON", text=json.dumps({"timeLimit": 5, "cgroupPidsMax": "0", "mount": []}), **DEFAULTS),
    case(
        "JSON with a bind",
        text=json.dumps({"mount": [{"src": "/a", "dst": "/a", "isBind": True}]}),
        no=DEFAULTS["no"],
        unsure="non-root memory host-paths",
    ),
    case("rlimit_as binds one process", {MEMORY: "rlimit_as: 700"}, unsure="memory"),
    case("memsw alone", {"mem_max": "mem_memsw_max"}, unsure="memory"),
    case("no limit at all", {MEMORY: "cgroup_mem_max: 0 rlimit_as_type: INF"}, no="memory"),
    case("rlimit_nproc alone", {PIDS: "rlimit_nproc: 10"}, no="processes"),
    case("rlimit_nproc with its type", {PIDS: NPROC}),
    case("rlimit_nproc and root", {PIDS: NPROC, OUTSIDE: ""}, unsure="processes non-root"),
    case("disable_rl", {PIDS: f"{NPROC} disable_rl: true"}, no="processes"),
    case("an affinity", {"cgroup_cpu_ms_per_sec": "max_cpus"}, unsure="cpu"),
    case("inside 1000 is host root", {'"0"': '"1000"', '"4000"': '"0"'}, no="non-root"),
    case("an empty id", {'"4000"': '""'}, unsure="non-root"),
    case("no user namespace", add("clone_newuser: false"), no="non-root"),
    case("a second map to root", add('uidmap { inside_id: "1" outside_id: "0" }'), unsure="non-root"),
    case("the host's network", add("clone_newnet: f"), no="network sharing"),
    *(
        case(way, add(way), unsure="network")
        for way in ('macvlan_iface: "a"', 'iface_own: "a"', "user_net {}")
    ),
    case("listening", add("mode: LISTEN"), no="ingress-restricted"),
    case(
        "listening on loopback", add('mode: LISTEN bindhost: "::ffff:127.0.0.1"'), unsure="ingress-restricted"
    ),
    case("swap is not limited", {SWAP: ""}, unsure="memory"),
    case("swap is limited by the total", {SWAP: "cgroup_mem_memsw_max: 268435456"}),
    case("a harmless device", add('mount { src: "/dev/null" dst: "/dev/null" is_bind: true rw: true }')),
    case("a writable /usr", add('mount { dst: "/usr/" fstype: "tmpfs" rw: true }'), unsure="read-only-base"),
    case(
        "root and a writable proc",
        {OUTSIDE: 'outside_id: "0"', **add(PROC)},
        no="non-root",
        unsure="host-paths",
    ),
    case(
        "the host's processes in proc",
        add("mount_proc: true clone_newpid: false"),
        no="sharing",
        unsure="deadline host-paths socket other-network",
    ),
    case(
        "a placeholder in a path",
        add(bind("{JOB}/a", "/a")),
        unsure="host-paths sharing socket other-network",
    ),
    case("a placeholder for the user", {'"4000"': '"{UID}"'}, unsure="non-root"),
    case("a placeholder in the policy", {"read,": "{MORE},"}, unsure="host-interface"),
    case("a policy's own braces", {"{ read, write, exit_group }": "{read}"}),
    case(
        "a filled placeholder",
        add("{MORE}"),
        variables={"MORE": "mode: EXECVE"},
        no="deadline sharing",
        unsure=THROUGH_PROC,
    ),
    case("a named policy", {"ALLOW {": "POLICY p { ALLOW {", "DEFAULT": "} USE p DEFAULT"}),
    case("an included policy", {"DEFAULT KILL": "#include x"}, unsure="host-interface"),
    case("a passed descriptor", add("pass_fd: [2, 3]"), unsure="host-paths socket network"),
    case("no supervisor", add("mode: 3"), no="deadline sharing", unsure=THROUGH_PROC),
    case("no time limit", {"time_limit: 30": "time_limit: 0x0"}, no="deadline"),
    case("no PID namespace", add("clone_newpid: false"), no="sharing", unsure=f"deadline {THROUGH_PROC}"),
    case(
        "no mount namespace",
        add("clone_newns: false"),
        no="sharing host-paths read-only-base socket",
        unsure="other-network memory cpu processes",
    ),
    case("keep_caps", add("keep_caps: True;"), no="capabilities", unsure="read-only-base"),
    case("one capability", add('cap: "CAP_KILL"'), unsure="capabilities"),
    case("a policy sets no-new-privileges anyway", add("disable_no_new_privs: true")),
    case(
        "new privileges",
        text="disable_no_new_privs: true",
        no=f"{DEFAULTS['no']} no-escalation",
        unsure=DEFAULTS["unsure"],
    ),
    case("Kafel kills by default", {'seccomp_string: "DEFAULT KILL"': ""}),
    case("a denylist", {"ALLOW {": "ERRNO(1) {", "DEFAULT KILL": "DEFAULT ALLOW"}, unsure="host-interface"),
    case("only logging", {"DEFAULT KILL": "/* DEFAULT KILL */ DEFAULT LOG"}, no="host-interface"),
    case(
        "a list of mounts",
        add('mount: [{dst: "/", fstype: "tmpfs", rw: 1}, <dst: "/p" fstype: "proc">]'),
        no="read-only-base",
    ),
    case(
        "joined and escaped text",
        add("mount { src: '/run/' \"docker\\x2esock\" dst: '/s' is_bind: true }"),
        no="socket",
        unsure="host-paths other-network",
    ),
    case(
        "a writable bind",
        add('mount { src: "/a" dst: "/a" is_bind: true rw: true }'),
        no="host-paths",
        unsure="other-network",
    ),
    case("src_content", add('mount { src_content: "a" dst: "/a" is_bind: true }')),
    case(
        "prefix_src_env",
        add('mount { prefix_src_env: "HOME" src: "/a" dst: "/a" is_bind: true }'),
        unsure="host-paths sharing socket other-network",
    ),
    case("a fork's field", add(bind("/cefs", "/cefs", "needs_mount_propagation: true")), unsure="host-paths"),
    case("an unknown field", add('greeting: "a"'), unsure=EVERYTHING),
    case(
        "an unknown field of a mount", add('mount { dst: "/p" fstype: "proc" more: true }'), unsure=EVERYTHING
    ),
    case("a flag of the launcher", overridden=["filesystem.read-only-base"], unsure="read-only-base"),
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("nsjail", edits, **expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time_limit: 0", "set twice"),
        ("mount {", "never closed"),
        ("}", "field name belongs"),
        ('cwd: "/', "not closed"),
        ("cwd '/'", "no colon"),
        ("keep_caps: yes", "neither true nor false"),
        ("mode: TWICE", "not a value"),
        ("// note", "no meaning"),
        (r'cwd: "\q"', "escape"),
        ("a {" * 100, "nested"),
        ("time_limit: {TIMEOUT}", "template, and its placeholder `{TIMEOUT}` has no value"),
        ("{SHARED_MOUNT}", "placeholder `{SHARED_MOUNT}`"),
        ("port: {{ port }}", "placeholder"),
        ("port: ${PORT}", "placeholder"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message) as raised:
        read("nsjail", add(text))
    assert raised.value.span.line == 11


def test_a_template_that_starts_with_a_placeholder_is_not_taken_for_json():
    with pytest.raises(InputError, match=r"placeholder `\{HEADER}`"):
        read("nsjail", text="{HEADER}\ntime_limit: 5")


def test_no_grant_shows_a_variable():
    mounts = bind("{DIR}", "/{DIR}", "noexec: true") + ' mount { dst: "/{DIR}/a" fstype: "tmpfs" rw: true }'
    assert "hunter2" not in str(given(read("nsjail", add(mounts), variables={"DIR": "/hunter2"})))


def test_a_copy_of_the_policy_file_is_compared_and_confirms_nothing():
    text = 'seccomp_policy_file: "/etc/box/calls.policy"'
    report = read("nsjail", text=text, files={"calls.policy": "ALLOW { read }"})
    assert ("syscall", "only read") in given(report)
    assert report.verdicts["boundary.host-interface"].outcome == "cannot-tell"


WORK, MASK = bind("/srv/a", "/a", "rw: true"), 'mount { dst: "/a/keys" fstype: "tmpfs" }'


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ({}, {"time_limit: 30": "time_limit: 86400"}),
        ({}, {"read,": "read, mount,"}),
        ({"read,": "read { fd == 0 },"}, {}),
        ({"ALLOW {": "KILL { read } ALLOW {"}, {}),
        ({"ALLOW {": "ERRNO(1) { read { fd > 2 } } ALLOW {"}, {}),
        ({MEMORY: "rlimit_as: 100"}, {MEMORY: "rlimit_as: 200"}),
        ({}, {MEMORY: ""}),
        ({}, {SWAP: ""}),
        ({}, add("rlimit_nofile: 33")),
        ({}, add("rlimit_fsize_type: HARD")),
        ({}, add('envar: "UPSTREAM"')),
        ({}, add(PROC)),
        ({'"tmpfs"': '"tmpfs" options: "size=1m"'}, {'"tmpfs"': '"tmpfs" options: "size=2097152"'}),
        (add(f"{WORK} {MASK}"), add(WORK)),
        (add(f"{WORK} {bind('/srv/a/.git', '/a/.git')}"), add(WORK)),
        ({}, add(f"{bind('/srv/a', '/a', 'noexec: true')} {MASK}")),
    ],
)
def test_only_the_widening_is_a_gain(narrow, wide):
    assert_only_widening_gains("nsjail", narrow, wide)


@pytest.mark.parametrize(
    "edits",
    [
        {'"run"': '"runner"'},
        {'"4000"': '"4001"'},
        {"time_limit: 30": "time_limit: 0x1e"},
        {"read, write": "write, /* note */ read"},
        add('envar: "LOG_LEVEL=debug" keep_env: false clone_newnet: true mode: ONCE'),
    ],
)
def test_harmless_edits_gain_nothing(edits):
    assert gained("nsjail", edits) == []


def test_the_table_has_every_field_of_config_proto():
    beyond_upstream = {"chroot_dir", "is_root_rw", "persona_addr_limit3gb", "mount.needs_mount_propagation"}
    assert set(rows_of(FIELDS)) == names_listed_in(FIXTURES / "nsjail-fields.txt") | beyond_upstream


def field_with_values(name, number):
    """What the field needs around it, with `%s` in its place, and a value that is not its default."""
    on_by_default = name.startswith("clone_new") and name != "clone_newtime"
    value = "false" if on_by_default or name == "mount.mandatory" else VALUES.get(name, "true")
    if name.endswith("_type"):
        return "%s", "VALUE" if name in ("rlimit_nproc_type", "rlimit_stack_type") else "INF"
    if name.startswith("rlimit_"):
        return f"%s {name}_type: VALUE", number
    if name.startswith(("cgroup_", "max_", "port")) and name not in VALUES:
        value = number
    return AROUND.get(name, "%s"), value


VALUES = {
    **dict.fromkeys(("traffic_rule", "exec_bin"), '{ path: "/a" }'),
    **dict.fromkeys(("uidmap", "gidmap"), '{ outside_id: "0" }'),
    **dict.fromkeys(("uidmap.count", "gidmap.count", "time_limit", "pass_fd"), 7),
    **{f"{kind}map.{side}_id": '"7"' for kind in ("uid", "gid") for side in ("inside", "outside")},
    "mount": '{ src: "/a" dst: "/a" is_bind: true }',
    "user_net": "{ backend: PASTA }",
    "mode": "EXECVE",
    "bindhost": '"::1"',
    "oom_score_adj": -1000,
    "seccomp_string": '"ALLOW { read }"',
    "mount.fstype": '"proc"',
    "mount.options": '"size=1m"',
    "mount.dst": '"/a/keys"',
}
AROUND = {
    **dict.fromkeys(("port", "bindhost"), "mode: LISTEN %s"),
    **{f"macvlan_vs_{end}": 'macvlan_iface: "eth0" %s' for end in ("ip", "nm", "gw", "ma", "mo")},
    **{
        f"{kind}map.{key}": f"{kind}map {{ %s }}"
        for kind in ("uid", "gid")
        for key in FIELDS["uidmap"].inside
    },
    **{f"{kind}map.inside_id": f"clone_newuser: false {kind}map {{ %s }}" for kind in ("uid", "gid")},
    **{f"mount.{key}": bind("/srv/a", "/a", "%s") for key in FIELDS["mount"].inside},
    "mount.is_bind": 'mount { dst: "/a" %s }',
    **dict.fromkeys(("mount.fstype", "mount.options"), 'mount { dst: "/a" rw: true %s }'),
    **dict.fromkeys(("mount.mandatory", "mount.prefix_dst_env"), f"{WORK} {MASK[:-1]} %s }}"),
    "mount.src": 'mount { dst: "/a" is_bind: true %s }',
    "mount.dst": f'{WORK} mount {{ fstype: "tmpfs" %s }}',
}


@pytest.mark.parametrize("name", rows_of(FIELDS))
def test_a_change_to_any_field_is_inert_or_shows(name):
    around, value = field_with_values(name, random.Random(name).randrange(2000, 9000))
    without, changed = around % "", around % f"{name.rpartition('.')[2]}: {value}"
    assert_row_is_honest(rows_of(FIELDS)[name], read("nsjail", text=without), read("nsjail", text=changed))


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    *({"# top": f"clone_new{name}: false"} for name in ("net", "ns", "pid", "ipc")),
    {"# top": "keep_caps: true"},
    {"# top": 'cap: "CAP_KILL"'},
    {"# top": "disable_rl: true"},
    {"# top": "pass_fd: 3"},
    {"# top": 'mount { src: "/" dst: "/" is_bind: true rw: true }'},
    {'"4000"': '"0"'},
    {"DEFAULT KILL": "DEFAULT ALLOW"},
    {"time_limit: 30": "time_limit: 0"},
    {"cgroup_mem_max: 268435456": ""},
    {"cgroup_pids_max: 64": "rlimit_nproc_type: VALUE"},
]
