import pytest

from posture.deploy import controls
from posture.deploy.config import ConfigRequest, Configs
from posture.findings import InputError
from tests.deploy.support import EVERYTHING, MemoryFiles, assert_changes, case, fixture, gained, given, read

NONE, NNP, SCRATCH = "network_mode: none", '["no-new-privileges:true"]', "[/scratch]"
PATH = {"no": "host-paths", "unsure": "other-network"}
OUT = "egress no-internal-reach no-metadata dns-restricted"
OPEN = {"no": OUT, "unsure": "ingress-restricted"}
HOST_PID = {"no": "sharing", "unsure": "host-paths socket other-network"}
ALLOWLIST = '{"defaultAction": "SCMP_ACT_ERRNO", "syscalls": []}'
DENYLIST = '{"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [{"action": "SCMP_ACT_ERRNO"}]}'


def override(service):
    return {"files": {"more.yaml": f"services: {{worker: {service}}}"}, "also": ["more.yaml"]}


def neighbour(service):
    return {"files": {"compose.override.yaml": f"services: {{worker: {service}}}"}}


def options(*more):
    return {NNP: str(["no-new-privileges:true", *more])}


def anchored(anchor):
    return {"services:": f"x-base: &base {anchor}\nservices:", "    image:": "    <<: *base\n    image:"}


MERGING = [
    case(
        "a local list replaces the anchored one",
        {**anchored("{security_opt: [no-new-privileges]}"), NNP: "[seccomp=builtin]"},
        no="no-escalation",
    ),
    case(
        "a local deploy replaces the anchored limits",
        {
            **anchored("{deploy: {resources: {limits: {memory: 1g}}}}"),
            "mem_limit: 256m": "deploy: {replicas: 1}",
        },
        no="memory",
    ),
    case("an anchor's key is inherited", anchored("{privileged: true}"), no="privileged"),
    case(
        "!reset uncovers the anchor's value",
        {**anchored("{privileged: true}"), "# service": "privileged: !reset null"},
        no="privileged",
    ),
    case("a tag inside an anchor", anchored("{pid: !reset null}"), unsure=EVERYTHING),
    case("an override adds to cap_add", **override("{cap_add: [CHOWN]}"), unsure="capabilities"),
    case("an override's empty list drops nothing", **override("{cap_drop: []}")),
    case("an override's null changes nothing", **override("{read_only: null}")),
    case("!reset", **override("{cap_drop: !reset []}"), no="capabilities"),
    case("!override", **override("{cap_drop: !override [KILL]}"), no="capabilities"),
    case("a later option wins", **override("{security_opt: [no-new-privileges=false]}"), no="no-escalation"),
    case(
        "a repeated option keeps its first place",
        options("no-new-privileges=false"),
        **override("{security_opt: ['no-new-privileges:true']}"),
        no="no-escalation",
    ),
    case(
        "what is included beats what is extended",
        {"# service": "extends: base", "# top": "  base: {privileged: false}\ninclude: [a.yaml]"},
        files={"a.yaml": "services: {worker: {privileged: true}}"},
        no="privileged",
    ),
    case("ro vanishes by target", {SCRATCH: "[./a:/data:ro]"}, **override("{volumes: [./b:/data]}"), **PATH),
    case(
        "a repeated volume may replace nothing",
        {SCRATCH: "[/data, ./a:/data]"},
        **override("{volumes: [/data]}"),
        **PATH,
    ),
    case("a bind is replaced by target", {SCRATCH: "[./a:/data]"}, **override("{volumes: [/data]}")),
    case(
        "networks add up",
        {NONE: "networks: [inner]", "# top": "networks: {inner: {internal: true}}"},
        **override("{networks: {default: }}"),
        **OPEN,
    ),
    case("a second document", {"# top": "---\nservices: {worker: {pid: host}}"}, **HOST_PID),
    case("extends", {"# service": "extends: base", "# top": "  base: {privileged: true}"}, no="privileged"),
    case(
        "extends from file to file",
        {"# service": "extends: {file: lib/a.yaml, service: a}"},
        files={
            "lib/a.yaml": "services: {a: {extends: {file: b.yaml, service: b}}}",
            "lib/b.yaml": "services: {b: {privileged: true}}",
        },
        no="privileged",
    ),
    case(
        "!reset acts on the extended service",
        {"# service": "extends: base\npid: !reset null", "# top": "  base: {pid: host}"},
    ),
    case("extends an unknown service", {"# service": "extends: ${BASE}"}, unsure=EVERYTHING),
    case(
        "include",
        {"# top": "include: [lib/a.yaml]"},
        files={"lib/a.yaml": "services: {worker: {ipc: host}}"},
        no="sharing",
    ),
    case("a remote include", {"# top": "include: [oci://example.org/base]"}, unsure=EVERYTHING),
    case("the override beside it weakens", **neighbour("{privileged: true}"), no="privileged"),
    case(
        "the override beside it may be left out",
        {"read_only: true": "read_only: false"},
        **neighbour("{read_only: true}"),
        unsure="read-only-base",
    ),
    case(
        "COMPOSE_FILE in .env",
        files={".env": "COMPOSE_FILE=compose.yaml:more.yaml", **override("{pid: host}")["files"]},
        **HOST_PID,
    ),
    case(
        "several named files mean -f",
        files=neighbour("{privileged: true}")["files"] | override("{}")["files"],
        also=["more.yaml"],
    ),
]
PLACEHOLDERS = [
    case("a default contradicts", {"# service": "privileged: ${P:-true}"}, no="privileged"),
    case("a default never holds", {"# service": "privileged: ${P:-false}"}, unsure="privileged surroundings"),
    case("unset", {"# service": "privileged: $P"}, unsure="privileged surroundings"),
    case("given", {"# service": "privileged: ${P:-true}"}, variables={"P": "false"}),
    case("empty takes :-", {NONE: "network_mode: ${N:-none}"}, variables={"N": ""}),
    case("empty does not take -", {NONE: "network_mode: ${N-none}"}, variables={"N": ""}, **OPEN),
    case("nested", {"# service": "pid: ${A:-${B:-host}}"}, **HOST_PID),
    case("an unset user", {'"1000:1000"': "${U}"}, unsure="non-root"),
    case("only the group is unset", {'"1000:1000"': "1000:${G}"}),
    case("a default user", {'"1000:1000"': "${U:-1000}:1000"}, unsure="non-root"),
    case("a default limit", {"256m": "${M:-1g}"}, unsure="memory"),
    case("a default of no limit", {"pids_limit: 64": "pids_limit: ${P:--1}"}, no="processes"),
    case("a default cap_drop", {"[ALL]": '["${D:-ALL}"]'}, unsure="capabilities"),
    case(
        "an unset option",
        options("${O}"),
        unsure="no-escalation host-interface host-paths memory cpu processes",
    ),
    case("an unset option value", options("seccomp=${S}"), unsure="host-interface"),
    case("an unset source", {SCRATCH: '["${V}:/v"]'}, unsure="host-paths socket sharing other-network"),
    case(
        "an unset folder", {SCRATCH: '["${V}/a:/v"]'}, no="host-paths", unsure="socket sharing other-network"
    ),
    case(
        "an unset target", {SCRATCH: '["./a:${T}"]'}, no="host-paths", unsure="other-network read-only-base"
    ),
    case("filled before it is split", {SCRATCH: '["${V}"]'}, variables={"V": "./a:/a"}, **PATH),
    case(
        "a default does not hide behind the same name",
        {NONE: 'networks: [inner, "${N:-inner}"]', "# top": "networks: {inner: {internal: true}}"},
        unsure="network",
    ),
    case(
        "a default of not external",
        {SCRATCH: "[vol:/v]", "# top": 'volumes: {vol: {external: "${E:-false}"}}'},
        unsure="host-paths socket other-network",
    ),
    case(".env contradicts", {"# service": "privileged: $P"}, files={".env": "P='true'\n"}, no="privileged"),
    case(
        ".env never holds",
        {"# service": "privileged: $P"},
        files={".env": "P=false"},
        unsure="privileged surroundings",
    ),
]
PRIVILEGES = [
    *(
        case(f"privileged: {yes}", {"# service": f"privileged: {yes}"}, no="privileged")
        for yes in ("yes", '"on"')
    ),
    *(
        case(f"user {user}", {'"1000:1000"': user}, no="non-root")
        for user in ("root", '"0:5"', '"00"', '"+0"')
    ),
    case("a user's name", {'"1000:1000"': "nobody"}, unsure="non-root"),
    *(case(spelt, {NNP: f"[{spelt}]"}) for spelt in ("no-new-privileges", "no-new-privileges=T")),
    case("the last option wins", options("no-new-privileges:0"), no="no-escalation"),
    case("seccomp off", options("seccomp:unconfined"), no="host-interface"),
    case("an allowlist", options("seccomp=p.json"), files={"p.json": ALLOWLIST}),
    case("a denylist", options("seccomp=p.json"), files={"p.json": DENYLIST}, unsure="host-interface"),
    case("a missing profile", options("seccomp=p.json"), unsure="host-interface"),
    case("apparmor off", options("apparmor=unconfined"), no="mandatory-access"),
    case("any case of ALL", {"[ALL]": "[all]"}),
    case("cap_add ALL wins", {"# service": "cap_add: [all]"}, no="capabilities", unsure="read-only-base"),
    case("some dropped", {"[ALL]": "[CAP_NET_RAW]"}, no="capabilities"),
    case("ipc: host", {"# service": "ipc: host"}, no="sharing"),
    *(case(f"{key}: host", {"# service": f"{key}: host"}, unsure="sharing") for key in ("uts", "cgroup")),
    case("writable cgroups", options("writable-cgroups"), unsure="memory cpu processes"),
    case("a tmpfs over /usr", {"# service": "tmpfs: /usr"}, unsure="read-only-base"),
    case("pid: host", {"# service": "pid: host"}, **HOST_PID),
    case(
        "another's PID namespace",
        {"# service": "pid: service:b", "# top": "  b: {pid: host, network_mode: none}"},
        no="sharing",
        unsure="host-paths socket network",
    ),
    case("a device", {"# service": "devices: [/dev/kvm]"}, unsure="sharing"),
    case("a privileged hook", {"# service": "post_start: [{command: a, privileged: true}]"}, no="privileged"),
    case("profiles hide nothing", {"# service": "profiles: [debug]\nprivileged: true"}, no="privileged"),
    case("an unknown key", {"# service": "sandbox: loose"}, unsure=EVERYTHING),
    case("an extension key", {"# service": "x-note: loose"}),
]
NETWORKS = [
    case("the default network", {NONE: ""}, **OPEN),
    case("an empty list", {NONE: "networks: []"}, **OPEN),
    case("the host's", {NONE: "network_mode: host"}, no="network sharing"),
    case(
        "all internal",
        {NONE: "", "# top": "networks: {default: {internal: true}}"},
        unsure="no-internal-reach dns-restricted ingress-restricted",
    ),
    case("one open", {NONE: "networks: [a, b]", "# top": "networks: {a: {internal: true}, b: }"}, **OPEN),
    case("external", {NONE: "networks: [a]", "# top": "networks: {a: {external: true}}"}, unsure="network"),
    case("a service's", {NONE: "network_mode: service:b", "# top": "  b: {image: b}"}, **OPEN),
    case("a container's", {NONE: "network_mode: container:b"}, unsure="network sharing"),
    case("joined by another", {"# top": "  b: {network_mode: 'service:worker'}"}, unsure="other-network"),
    case(
        "a remote engine",
        {NONE: "environment: [DOCKER_HOST=tcp://engine:2375]"},
        no=OUT,
        unsure="socket ingress-restricted",
    ),
]
MOUNTS = [
    case(
        "an image as a volume", {"/scratch": "{type: image, source: a, target: /a}"}, no="pinned-components"
    ),
    case("cached is writable", {SCRATCH: "[./a:/a:cached]"}, **PATH),
    case("read-only", {SCRATCH: "[./a:/a:ro]"}, unsure="host-paths"),
    case("long form", {SCRATCH: "[{type: bind, source: a, target: /a}]"}, **PATH),
    case("a Windows path", {SCRATCH: r"['C:\a:/a']"}, **PATH),
    case("a named volume", {SCRATCH: "[data:/a]", "# top": "volumes: {data: }"}),
    case(
        "a named volume that is a bind",
        {SCRATCH: "[data:/a]", "# top": "volumes: {data: {driver_opts: {o: bind, device: /etc}}}"},
        **PATH,
    ),
    case("volumes_from", {"# service": "volumes_from: [b]", "# top": "  b: {volumes: [/etc:/e]}"}, **PATH),
    case("use_api_socket", {"# service": "use_api_socket: true"}, no="socket", unsure="other-network"),
    *(
        case(
            f"{path} read-only", {SCRATCH: f"[{path}:/s:ro]"}, no="socket", unsure="host-paths other-network"
        )
        for path in ("/var/run/docker.sock", "//run/", "/var", "/etc/../run/containerd", "/run/user/1000")
    ),
    case("the root", {SCRATCH: "[/:/host:ro]"}, no="host-paths socket", unsure="sharing other-network"),
    case("another socket", {SCRATCH: "[/run/a.sock:/s:ro]"}, unsure="host-paths socket other-network"),
    case("climbing out", {SCRATCH: "[../../run:/s:ro]"}, unsure="host-paths socket other-network"),
    case(
        "a secret file",
        {"# service": "secrets: [a]", "# top": "secrets: {a: {file: ./a}}"},
        no="no-ambient-secrets",
        unsure="host-paths",
    ),
    case(
        "a volume shared with an engine",
        {
            SCRATCH: "[data:/a]",
            "# top": "  b: {image: 'docker:dind', volumes: [data:/run]}\nvolumes: {data: }",
        },
        unsure="socket other-network",
    ),
]
LIMITS = [
    case("under deploy", {"mem_limit: 256m": "deploy: {resources: {limits: {memory: 1G}}}"}),
    case("both, agreeing", {"# service": "deploy: {resources: {limits: {memory: 268435456}}}"}),
    case("zero", {"256m": "0"}, no="memory"),
    case("a reservation", {"mem_limit": "mem_reservation"}, no="memory"),
    case("unlimited", {"pids_limit: 64": "pids_limit: -1"}, no="processes"),
    case("a weight", {"cpus: 1": "cpu_shares: 512"}, no="cpu"),
    case("a quota", {"cpus: 1": "cpu_quota: 50000"}),
    case("a negative quota lifts `cpus`", {"# service": "cpu_quota: -1"}, no="cpu"),
    case("a quota of 0 is none", {"# service": "cpu_quota: 0"}),
    case("a parent cgroup", {"cpus: 1": "cgroup_parent: runs"}, unsure="cpu"),
    case("a tag", {"@sha256": ":"}, no="pinned-components"),
    case("a build", {"# service": "build: ."}, unsure="pinned-components"),
]
INNER = {NONE: "networks: [inner]"}
INTERNAL = "no-internal-reach dns-restricted ingress-restricted"
PRIVILEGED_BASE = "services: {base: {privileged: true}}"
EXTENDS = "services: {worker: {extends: {file: common.yaml, service: base}}}"


def beside_it(*services, networks="inner: {internal: true}, outer: {}"):
    return {"# top": "".join(f"  {each}\n" for each in services) + f"networks: {{{networks}}}"}


RESOLVING = [
    case("an empty default", {"# service": 'ipc: "${M:-}"'}, unsure="sharing"),
    case("empty in .env", {"# service": "ipc: $M"}, files={".env": "M=\n"}, unsure="sharing"),
    case(
        "a bind with an empty default is the project's folder",
        {SCRATCH: '[{type: bind, source: "${S:-}", target: /a}]'},
        no="host-paths",
        unsure="socket other-network",
    ),
    case(
        "extends starts at the first file's folder",
        files={
            "ci/a.yaml": EXTENDS,
            "ci/common.yaml": "services: {base: {}}",
            "common.yaml": PRIVILEGED_BASE,
        },
        also=["ci/a.yaml"],
        no="privileged",
    ),
    case(
        "include starts at the first file's folder",
        files={"ci/a.yaml": "include: [b.yaml]", "b.yaml": "services: {worker: {ipc: host}}"},
        also=["ci/a.yaml"],
        no="sharing",
    ),
    case(
        "an include's project_directory",
        {"# top": "include: [{path: ci/a.yaml, project_directory: .}]"},
        files={"ci/a.yaml": EXTENDS, "common.yaml": PRIVILEGED_BASE},
        no="privileged",
    ),
    case(
        "an include's own .env",
        {"# top": "include: [ci/a.yaml]"},
        files={"ci/a.yaml": "services: {worker: {ipc: '${M:-private}'}}", "ci/.env": "M=host"},
        no="sharing",
    ),
    case(
        "a variable in COMPOSE_FILE",
        files={".env": "S=more\nCOMPOSE_FILE=compose.yaml:${S}.yaml", **override("{ipc: host}")["files"]},
        unsure=EVERYTHING,
        no="sharing",
    ),
    case(
        "COMPOSE_FILE names a missing file", files={".env": "COMPOSE_FILE=compose.yaml:a"}, unsure=EVERYTHING
    ),
    case("an unknown nested key", {"# service": "deploy: {resources: {burst: 1}}"}, unsure=EVERYTHING),
    case("an unknown top-level key", {"# top": "sandboxes: {a: b}"}, unsure=EVERYTHING),
    case(
        "a pre_start hook is a container of its own",
        {"# service": "pre_start: [{command: a}]"},
        unsure="non-root capabilities no-escalation read-only-base memory cpu processes",
    ),
    case("a runtime that adds GPUs", {"# service": "runtime: nvidia"}, unsure="sharing"),
    case("gVisor", {"# service": "runtime: runsc"}),
    case(
        "another runtime",
        {"# service": "runtime: mine"},
        unsure="sharing capabilities host-interface surroundings",
    ),
    case("unlimited swap", {"# service": "memswap_limit: -1"}, unsure="memory"),
    case("a credential", {"# service": "environment: [API_TOKEN]"}, no="no-ambient-secrets"),
    case("one in an env file", {"# service": "env_file: a"}, files={"a": "TOKEN=x"}, no="no-ambient-secrets"),
    case(
        "an engine in an env file",
        INNER | beside_it() | {"# service": "env_file: a"},
        files={"a": "export DOCKER_HOST=tcp://a:1"},
        unsure=f"socket {INTERNAL}",
    ),
    case(
        "a missing env file", INNER | beside_it() | {"# service": "env_file: a"}, unsure=f"socket {INTERNAL}"
    ),
]
PLACED = "deploy: {placement: {constraints: [a]}, resources: {limits: {memory: 1g, cpus: 1, pids: 9}}}"
RESOLVING += [
    case(
        "Swarm ignores some settings",
        {"mem_limit: 256m": PLACED, "cpus: 1\n": "\n", "pids_limit: 64": ""},
        unsure="network no-escalation",
    ),
    case("Swarm refuses the file", {"# service": "deploy: {mode: global}"}),
    case("$PWD is the project's folder", {SCRATCH: '["$PWD/a:/a:ro"]'}, unsure="host-paths"),
    case("all of ${PWD}", {SCRATCH: '["${PWD}:${PWD}"]'}, **PATH),
]
PEERS = [
    case("an internal peer", INNER | beside_it("db: {networks: [inner]}"), unsure=INTERNAL),
    case("a proxy", INNER | beside_it("proxy: {networks: [inner, outer]}"), unsure="network"),
    case("a peer on the host's network", INNER | beside_it("b: {network_mode: host}"), unsure="network"),
    case(
        "a proxy behind a peer",
        INNER
        | beside_it(
            "app: {networks: [inner, far]}",
            "proxy: {networks: [far, default]}",
            networks="inner: {internal: true}, far: {internal: true}",
        ),
        unsure="network",
    ),
    case(
        "a proxy among many",
        INNER
        | beside_it(*(f"s{n}: {{networks: [inner]}}" for n in range(40)), "p: {networks: [inner, outer]}"),
        unsure="network",
    ),
    case(
        "one name, two keys",
        INNER | beside_it(networks="inner: {name: a, internal: true}, b: {name: a}"),
        **OPEN,
    ),
    case(
        "the default network's name",
        INNER | beside_it(networks="inner: {name: x_default, internal: true}"),
        **OPEN,
    ),
    case(
        "an engine's loopback",
        {NONE: "network_mode: service:b"}
        | beside_it("b: {image: a.org/docker/library/docker:27, networks: [inner]}"),
        unsure="socket other-network",
    ),
    case(
        "a firewall beside it",
        {NONE: "network_mode: service:b", "# top": "  b: {cap_add: [NET_ADMIN]}"},
        unsure="network",
    ),
    case(
        "a helper joins its PID namespace",
        {"# top": "  b: {pid: 'service:worker', network_mode: none, volumes: [/srv:/srv]}"},
        unsure="host-paths socket other-network",
    ),
    case(
        "one volume, two keys",
        {
            SCRATCH: "[a:/a]",
            "# top": "volumes: {a: {name: v}, b: {name: v, driver_opts: {o: bind, device: /srv}}}",
        },
        **PATH,
    ),
    case("a published port", {NONE: "ports: [80:80]"}, no="network"),
    case("a port on loopback", {NONE: "ports: ['127.0.0.1:80:80']"}, **OPEN),
    case("a port with no network", {"# service": "ports: [80:80]"}),
]
CASES = [*MERGING, *PLACEHOLDERS, *PRIVILEGES, *NETWORKS, *MOUNTS, *LIMITS, *RESOLVING, *PEERS]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("compose", edits, **expected)


@pytest.mark.parametrize(
    ("edits", "message", "line"),
    [
        ({"# service": "read_only: false"}, "written twice", 13),
        ({"# service": "privileged: maybe"}, "neither true nor false", 13),
        ({"[ALL]": "ALL"}, "must be a list", 6),
        ({"256m": "lots"}, "not an amount", 9),
        ({"# service": "deploy: {resources: {limits: {memory: 1g}}}"}, "disagree", 13),
        ({"# service": "extends: worker"}, "circle", 13),
        ({"# service": "extends: base"}, "no such service", 13),
        ({"# service": "extends: {file: gone.yaml, service: a}"}, "gone.yaml does not exist", 13),
        ({"# top": "include: [compose.yaml]"}, "circle", 14),
        ({"# service": "hostname: ${A"}, "not a valid placeholder", 13),
        ({"services:": "jobs:"}, "no `services`", 1),
    ],
)
def test_errors(edits, message, line):
    with pytest.raises(InputError, match=message) as raised:
        read("compose", edits)
    assert raised.value.span.line == line


@pytest.mark.parametrize(
    ("edits", "control", "line"),
    [
        ({"[ALL]": "[]"}, controls.CAPABILITIES, 6),
        ({'["no-new-privileges:true"]': "[]"}, controls.ESCALATION, 7),
        ({"network_mode: none": "networks: []"}, controls.EGRESS, 8),
    ],
)
def test_an_empty_list_is_reported_at_its_own_line(edits, control, line):
    verdict = read("compose", edits).verdicts[control]
    assert (verdict.outcome, verdict.span.line) == ("contradicted", line)


@pytest.mark.parametrize("dropped", ["[]", "[NET_RAW]"])
def test_an_unread_base_may_add_to_a_list(dropped):
    edits = {"[ALL]": dropped, '["no-new-privileges:true"]': "[]", "# service": "extends: $BASE"}
    verdicts = read("compose", edits).verdicts
    assert verdicts[controls.CAPABILITIES].outcome == verdicts[controls.ESCALATION].outcome == "cannot-tell"


def test_the_environment_is_never_read(monkeypatch):
    monkeypatch.setenv("P", "false")
    assert_changes("compose", {"# service": "privileged: ${P}"}, unsure="privileged surroundings")


def test_a_verdict_points_into_the_file_that_decides():
    report = read("compose", files={"compose.override.yaml": "services:\n  worker:\n    privileged: true\n"})
    assert str(report.verdicts[controls.CAPABILITIES].span) == "compose.override.yaml:3:17"
    assert report.opening.span == report.verdicts[controls.HOST_SHARING].span
    assert report.paths == ("compose.yaml", "compose.override.yaml")


def test_includes_that_double_at_each_level_are_refused():
    files = {f"{n}.yaml": f"include: [{n + 1}.yaml, {n + 1}.yaml]" for n in range(30)}
    with pytest.raises(InputError, match="merge more than"):
        read("compose", text=fixture("compose") + "include: [0.yaml]", files={**files, "30.yaml": "{}"})


def test_the_reason_names_the_proxy():
    report = read("compose", INNER | beside_it("db: {networks: [inner]}", "gate: {networks: [inner, outer]}"))
    assert "`gate`, which is on an open network too" in report.verdicts[controls.EGRESS].reason


def test_a_path_starts_at_the_file_that_holds_it():
    base = "services: {base: {volumes: ['./keys:/k'], env_file: a.env}}"
    files = {"lib/base.yaml": base, "lib/a.env": "API_KEY=hunter2"}
    report = read("compose", {"# service": "extends: {file: lib/base.yaml, service: base}"}, files=files)
    assert {("mount", "./lib/keys (writable)"), ("secret", "variable API_KEY")} <= given(report)
    assert {grant.span.path for grant in report.grants} == {"compose.yaml", "lib/base.yaml"}


def test_lines_within_a_quoted_value_are_not_names():
    report = read(
        "compose", {"# service": "env_file: a"}, files={"a": 'CERT="one\nhunter2\ntwo"\nFROM_HOST\n'}
    )
    assert {value for kind, value in given(report) if kind == "secret"} == {
        "env file a",
        "variable FROM_HOST",
    }


@pytest.mark.parametrize(
    ("setting", "env_file", "names"),
    [
        ("env_file: a", "HASH=$2y$10$MARK\nB=x${MARK}", {"HASH", "B"}),
        ("env_file: [{path: a, format: raw}]", "HASH=$2y$10$MARK", set()),
        (
            "env_file: a",
            "KEY=-----BEGIN KEY-----\nMARK\n-----END KEY-----\nA_B",
            {"KEY", "A_B"},
        ),
        ("env_file: a", "CERT=abc\nxMARKx\nMARKsecretKey==\n", {"with an unusual name"}),
        ("environment: ['API_TOKEN:MARK', 'DB_PASSWORD: MARK=']", "", {"API_TOKEN", "DB_PASSWORD"}),
        ("environment: {API_TOKEN=MARK}", "", {"with an unusual name"}),
        (
            "environment: {A: pa$MARK, B: $xMARK, C: $TOKEN}",
            "",
            {"A", "B", "C, from TOKEN"},
        ),
        ("command: login -p pa$MARK", "", {"with an unusual name"}),
    ],
)
def test_no_part_of_a_value_is_taken_for_a_name(setting, env_file, names):
    report = read("compose", {"# service": setting}, files={"a": env_file})
    assert {value[9:] for _, value in given(report) if value.startswith("variable ")} == names
    assert not any("MARK" in each.reason for each in (*report.verdicts.values(), *report.doubts))


@pytest.mark.parametrize(
    ("volume", "path"),
    [
        ("${DATA}/sets:${DATA}/x", "$DATA/sets"),
        ("${DATA:-${B:-/hunter2}}/sets:/x", "$DATA/sets"),
        ("/srv/${GIVEN}_a/[b]:/x", "/srv/${GIVEN}_a/[b]"),
        ("/srv:/${GIVEN}", "/srv"),
        ("${DATA:-/hunter2}:/x", "the value from the placeholder DATA"),
    ],
)
def test_a_path_is_shown_with_its_literal_part(volume, path):
    report = read("compose", {SCRATCH: f"['{volume}']"}, variables={"GIVEN": "hunter2"})
    assert ("mount", f"{path} (writable)") in given(report)


def test_an_env_file_past_the_limit_is_not_read():
    files = {"a": "".join(f"A{n}=1\n" for n in range(5001))}
    assert (
        "`a` is not read"
        in read("compose", {NONE: "env_file: a"}, files=files).verdicts[controls.CONTROL_SOCKET].reason
    )


def test_twins_extend_it_or_run_its_image():
    others = (
        "  a: {extends: worker, image: b}\n  b: {extends: a}\n  c: {image: 'example.org/worker:2'}\n  d: {}"
    )
    files = MemoryFiles({"compose.yaml": fixture("compose", {"# top": others})})
    reader = Configs(files).reader(ConfigRequest("compose", ("compose.yaml",)))
    assert sorted(reader.twins("worker")) == ["a", "b", "c"]


def test_a_file_that_compose_would_prefer_is_beside_it():
    files = MemoryFiles(dict.fromkeys(["compose.yaml", "docker-compose.yml"], fixture("compose")))
    reader = Configs(files).reader(ConfigRequest("compose", ("docker-compose.yml",)))
    assert reader.files_beside() == ["compose.yaml"]


CROWD = [f"s{n}: {{networks: [inner]}}" for n in range(40)]
NETWORKED = INNER | beside_it("web: {networks: [outer]}")


@pytest.mark.parametrize(
    ("before", "edits", "after"),
    [
        ({"# service": "runtime: runsc"}, {"# service": ""}, "the default runtime"),
        ({SCRATCH: "[.:/w, ./.git:/w/.git:ro]"}, {SCRATCH: "[.:/w]"}, ". (writable)"),
        ({SCRATCH: "[.:/w, /dev/null:/w/.env]"}, {SCRATCH: "[.:/w]"}, ". (writable)"),
        (
            {"# service": "devices: ['/dev/a:/dev/a:r']"},
            {"# service": "devices: [/dev/a]"},
            "writing to a device: /dev/a",
        ),
        ({"# service": "gpus: [{count: 1}]"}, {"# service": "gpus: all"}, "GPUs: all"),
        ({}, {"256m": "1g"}, "memory: 1 GiB"),
        ({}, {"# service": "tmpfs: /a:size=1m"}, "storage of tmpfs /a: 1 MiB"),
        ({}, {"# service": "command: [run, $API_TOKEN]"}, "variable API_TOKEN"),
        ({}, {'"1000:1000"': "1000:0"}, "group root"),
        (
            {"# service": "ulimits: {nofile: 64}"},
            {"# service": ""},
            "the host's default for each limit on one process that is not listed",
        ),
        ({"# service": "devices: [/dev/fuse]"}, {"# service": "devices: [/dev/fuse, /dev/sda]"}, "/dev/sda"),
        (beside_it(), INNER, "the host (shares its network's bridge)"),
        (
            NETWORKED,
            beside_it("web: {networks: [inner, outer]}"),
            "web (shares its network, and reaches an open network)",
        ),
        (
            INNER | beside_it(*CROWD),
            beside_it(*CROWD, "new: {networks: [inner]}"),
            "many services (shares its network)",
        ),
        ({NONE: "ports: ['127.0.0.1:80:80']"}, {NONE: "ports: [80:80]"}, "anywhere, port 80/tcp"),
    ],
)
def test_what_gives_more_is_a_gain(before, edits, after):
    assert after in [gain.after for gain in gained("compose", edits, before=before)]


@pytest.mark.parametrize(
    ("before", "edits"),
    [
        ({}, {"6f80": "ffff"}),
        ({SCRATCH: "[.:/w]"}, {SCRATCH: "[.:/w, ./.git:/w/.git:ro]"}),
        ({"# service": "gpus: all"}, {"# service": "gpus: [{device_ids: ['0']}]"}),
        ({}, {"256m": "128m"}),
        ({SCRATCH: '["$PWD/a:/a"]'}, {SCRATCH: "[./a:/a]"}),
        ({SCRATCH: "[~/a:/a]"}, {SCRATCH: '[{type: bind, source: "${HOME}/a", target: /a}]'}),
        ({}, {"mem_limit: 256m": "deploy: {resources: {limits: {memory: 268435456}}}"}),
        ({}, {"cpus: 1": "cpu_quota: 100000"}),
        ({}, {"# service": "environment: {LOG_LEVEL: debug}\nlabels: [a=b]\nulimits: {nofile: 64}"}),
        ({}, {"# service": "security_opt2: null\ndns: []"}),
        ({SCRATCH: "[./a:/a]"}, {SCRATCH: "[{type: bind, source: ./a/b, target: /b, read_only: true}]"}),
        ({"read_only: true": ""}, {"read_only: true": "read_only: true\n    tmpfs: /tmp"}),
        (beside_it() | {NONE: "networks: [outer]"}, INNER),
        (NETWORKED, {NONE: NONE}),
        (NETWORKED, beside_it("web: {networks: [outer], ports: [80]}", "db: {networks: [outer]}")),
        (INNER | beside_it(*CROWD), beside_it(*CROWD[1:])),
        (INNER | beside_it(*CROWD), beside_it(*CROWD[:3])),
        ({NONE: "ports: [80:80]"}, {NONE: "ports: [{target: 80, published: 8080, host_ip: 127.0.0.1}]"}),
        ({NONE: "network_mode: host"}, {NONE: "ports: [80:80]"}),
        (
            {"# service": "sysctls: [net.ipv4.ip_forward=0]"},
            {"# service": "sysctls: {net.ipv4.ip_forward: 0}"},
        ),
        ({"# service": "dns: 192.0.2.1"}, {"# service": "dns: [192.0.2.1]"}),
        ({"# service": "pid: host\nsecrets: [a]"}, {"# service": ""}),
    ],
)
def test_what_gives_no_more_passes(before, edits):
    assert gained("compose", edits, before=before) == []


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    {"# service": "privileged: true"},
    {"# service": "cap_add: [NET_RAW]"},
    {"# service": "pid: ${PID}"},
    {"# service": "use_api_socket: true"},
    {"# service": "devices: [/dev/kvm]"},
    {'"1000:1000"': "root"},
    {"read_only: true": "read_only: ${RO:-false}"},
    {"[ALL]": "[KILL]"},
    {'"no-new-privileges:true"': '"no-new-privileges:false"'},
    {"security_opt: [": "security_opt: [seccomp=unconfined, "},
    {"network_mode: none": "network_mode: host"},
    {"mem_limit: 256m": ""},
    {"cpus: 1": "cpuset: '0-63'"},
    {"pids_limit: 64": "pids_limit: -1"},
    {"volumes: [": "volumes: [./a:/a:ro, "},
    {"/scratch]": "/scratch, /run:/b]"},
]
