from contextlib import suppress

import pytest

from posture.deploy import controls as c
from posture.deploy.compare.gains import gains
from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.readers.docker.flags import FLAGS as FLAG_TABLES
from posture.findings import InputError
from tests.deploy.support import MemoryFiles, assert_changes, case, gained, given, outcomes, read

BEFORE, CALL, FLAGS, OFFLINE = "# before", "exec docker run", '"${FLAGS[@]}"', "--network none"
PRIVILEGED = "FLAGS+=(--privileged)"
# The container rules find these inert, or they matter only beside another flag.
LEFT_TO_COMPOSE = {
    "--cpu-period",
    "--entrypoint",
    "--expose",
    "--label",
    "--log-driver",
    "--log-opt",
    "--name",
    "--restart",
    "--volume-driver",
}

CASES = [
    case("wrappers", {CALL: "sudo -E env A=1 timeout -k 5 60 /usr/bin/docker container create"}),
    case("flags after the image", {'"$@"': "--privileged $MORE"}),
    case("a harmless condition", {BEFORE: "[ -t 0 ] && FLAGS+=(-it)"}),
    case(
        "many harmless conditions",
        {BEFORE: "\n".join(f"[ -n $A{n} ] && FLAGS+=(-l a{n})" for n in range(30))},
    ),
    case("a branch that exits", {BEFORE: f"if a; then {PRIVILEGED}; exit 1; fi"}),
    case("a subshell", {BEFORE: f"({PRIVILEGED}); a=$({PRIVILEGED}); {PRIVILEGED} | cat"}),
    case("a local variable", {BEFORE: f"f() {{ local FLAGS; {PRIVILEGED}; }}; f"}),
    case("a function that is not called", {BEFORE: f"f() {{ {PRIVILEGED}; }}"}),
    case("a quoted unknown value", {FLAGS: '--label "a=$A" -w "$(pwd)" --hostname=h$$'}),
    case("text that only names a call", {BEFORE: "echo docker run --privileged a; cat <<E\ndocker run a\nE"}),
    case("a comment in backticks", {OFFLINE: f"{OFFLINE} `# offline`"}),
    case("a program in a variable", {BEFORE: 'D="docker run"', CALL: "$D"}),
    case("eval of plain words", {CALL: "eval docker run", '"$@"': ""}),
    case("an alias of something else", {BEFORE: "alias ll='ls -l'"}),
    case("a program that is looked up", {CALL: '"$(command -v docker.exe || which docker)" run'}),
    case(
        "a mount with an unknown part",
        {FLAGS: '--mount "type=tmpfs,dst=/$A"'},
        unsure="host-paths socket other-network read-only-base",
    ),
    case("an unknown mount", {FLAGS: '--mount "$A"'}, unsure="host-paths socket other-network"),
    case("no limits", {'"${LIMITS[@]}"': ""}, no="memory cpu processes"),
    case("no process limit", {"--pids-limit 64": "--pids-limit -1"}, no="processes"),
    case("a time limit", {"docker run": "podman run --timeout 60"}, holds="deadline"),
    case("a tag", {'"$IMAGE"': "box:1"}, no="pinned-components"),
    case("a credential", {FLAGS: "-e API_TOKEN"}, no="no-ambient-secrets"),
    case("no access policy", {FLAGS: "--security-opt apparmor=unconfined"}, no="mandatory-access"),
    case("escalation", {"--security-opt no-new-privileges": ""}, no="no-escalation"),
    case(
        "the engine's socket",
        {FLAGS: "-v /run/docker.sock:/s"},
        no="host-paths socket",
        unsure="other-network",
    ),
    case("no read-only root", {"--read-only": ""}, no="read-only-base"),
    case("a conditional protection", {"--read-only": "${SAFE:+--read-only}"}, no="read-only-base"),
    case("a default", {"--cpus 1": '--cpus "${CPUS:-1}"'}, unsure="cpu"),
    case("a later update", {"# after": "docker update --cpus 8 box"}, unsure="cpu memory processes"),
    case("an update of another container", {"# after": "docker update --cpus 8 other"}),
]
WEAKENINGS = [
    {OFFLINE: "--network host"},
    {"--user 1000:1000": "--user 0"},
    {BEFORE: f"[ -n $A ] && {PRIVILEGED}"},
    {"--cpus 1": ""},
]


def reader(text, **files):
    return Configs(MemoryFiles({"run.sh": text, **files})).reader(ConfigRequest("command", ("run.sh",)))


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert assert_changes("command", edits, **expected).boundary_kind == "container"


@pytest.mark.parametrize(
    "lines",
    [
        PRIVILEGED,
        f"if a; then {PRIVILEGED}; fi",
        f"if a; then :; elif b; then :; else {PRIVILEGED}; fi",
        f"a || {PRIVILEGED}",
        f"a && {{ {PRIVILEGED}; }} >log",
        f"case $1 in a) {PRIVILEGED};; *) exit;; esac",
        'case $1 in a) A=--privileged;& b) FLAGS=("$A");; esac',
        f"while a; do case $1 in -p) {PRIVILEGED}; break;; esac; FLAGS=(); done",
        'for each in rm privileged; do FLAGS+=("--$each"); done',
        f"f() {{ a && return; {PRIVILEGED}; }}; f",
        f"f() {{ {PRIVILEGED}; a && return; FLAGS=(); }}; f",
        'add() { shift; FLAGS+=("$@"); }; add a --privileged',
        f"set_up_debug() {{ {PRIVILEGED}; }}; set_up_$MODE",
        f"f() {{ {PRIVILEGED}; }}; trap f DEBUG",
        f"if a; then {PRIVILEGED}; break; return; fi",
        f"A=\\ \n{PRIVILEGED}",
        f'a=${{b:$i:1}}; [[ $a = *"x"* ]] && {PRIVILEGED}; exec {{fd}}<>lock',
        "FLAGS[0]=--privileged",
        "declare -a FLAGS=(--{rm,privileged})",
        ': "${A:=--privileged}"; FLAGS=($A)',
        "IFS=,; A=--rm,--privileged; FLAGS=($A)",
        'set -- --privileged; FLAGS=("$1")',
        'source "$(dirname "$0")/lib.sh"',
        'docker() { shift; command docker run --privileged "$@"; }',
    ],
)
def test_a_flag_that_may_be_added_is_a_certain_gain(lines):
    edits, files = {BEFORE: lines, CALL: "docker run"}, {"lib.sh": PRIVILEGED}
    assert outcomes(read("command", edits, files=files))[c.HOST_SHARING] == "contradicted"
    assert any(
        each.is_certain and "privileged" in each.after for each in gained("command", edits, files=files)
    )


@pytest.mark.parametrize(
    "edits",
    [
        *(
            {FLAGS: words}
            for words in ("$MORE", '"$MORE"', '"$@"', "$(cat flags)", "-l $A", "*", "--new", "${!A}")
        ),
        *({'"$IMAGE" "$@"': words} for words in ("$OTHER", '"$OTHER" sh', '"$@"')),
        *({CALL: words} for words in ("ssh host docker run", "$SUDO docker run", '"${DOCKER:-docker}" run')),
        *(
            {BEFORE: lines}
            for lines in (
                "read -ra FLAGS",
                "mapfile -t FLAGS < flags",
                "printf -v FLAGS %s $A",
                "source /etc/box.conf",
                'eval "$(settings)"',
                "eval 'FLAGS=(--privileged)'",
                "export $(cat settings)",
                "declare -n A=FLAGS",
                "alias docker='docker --context a'",
                'while a; do FLAGS=("$B"); B=$C; C=--privileged; done',
                'for each; do FLAGS+=("$each"); done',
                "if a; then b; done",
                "\n".join(f"if a; then FLAGS+=(-la{n}); else FLAGS+=(-wb{n}); fi" for n in range(12)),
            )
        ),
    ],
    ids=lambda edits: str(*edits.values())[:40],
)
def test_what_is_unknown_confirms_nothing_and_stops_the_gate(edits):
    report = read("command", edits)
    assert "holds" not in outcomes(report).values()
    assert report.unread
    assert gained("command", edits)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"[ $A ] && {PRIVILEGED}", PRIVILEGED),
        (f"[ $A ] && {PRIVILEGED}", f"[ $A ] || {PRIVILEGED}"),
        (f"A=0; [ $A = 1 ] && {PRIVILEGED}", f"A=1; [ $A = 1 ] && {PRIVILEGED}"),
        (f"[ ${{A:-0}} = 1 ] && {PRIVILEGED}", f"[ ${{A:-1}} = 1 ] && {PRIVILEGED}"),
        (f"if [ $A ]; then {PRIVILEGED}; else :; fi", f"if [ $A ]; then :; else {PRIVILEGED}; fi"),
        ('FLAGS=(-m "${A:-1g}")', 'FLAGS=(-m "${A:-2g}")'),
        ('FLAGS=(-v "${A:-/srv/a}:/a")', 'FLAGS=(-v "${A:-/srv}:/a")'),
        ('FLAGS=(-v "$A:/a")', 'FLAGS=(-v "$B:/a")'),
        ('A=/a/b; FLAGS=(-v "${A%b}:/a")', 'A=/b; FLAGS=(-v "${A%b}:/a")'),
        ("FLAGS=($A)", "FLAGS=($A); [ $B ] && FLAGS+=(-v /etc:/etc)"),
        ("f() { echo -t; }; FLAGS=($(f))", "f() { echo --privileged; }; FLAGS=($(f))"),
        ("FLAGS=($IMAGE_FLAGS)", "FLAGS=($IMAGE_FLAGS --privileged)"),
        ("FLAGS=($A value)", "FLAGS=($A value -v /:/host)"),
        ("", "export DOCKER_HOST=ssh://other"),
        ("", "[ $A ] && DOCKER_CONTEXT=default"),
        ("", "unset DOCKER_HOST"),
        ("DOCKER_HOST=unix:///run/user/1000/docker.sock", "DOCKER_HOST=unix:///run/docker.sock"),
        ("export DOCKER_CONTEXT=rootless", ""),
        ("", "docker exec -u 0 box sh"),
        ("", "docker network connect bridge box"),
        ("", "[ $A ] && docker run --name box --privileged other"),
    ],
)
def test_the_gate_stops(before, after):
    assert gained("command", {BEFORE: after}, before={BEFORE: before})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"[ $A ] && {PRIVILEGED}", ""),
        (PRIVILEGED, f"[ $A ] && {PRIVILEGED}"),
        (f"[ $A ] && {PRIVILEGED}", f"echo more\n\n[ $A ]  &&  {PRIVILEGED}; [ $B ] && FLAGS+=(-t)"),
        ("[ $A ] && FLAGS+=(-t)", "[ $B ] && FLAGS+=(-t)"),
        ("FLAGS=($A)", "echo more\nFLAGS=(${A} -l a)"),
        ('FLAGS=(-m "${A:-2g}")', 'FLAGS=(-m "${A:-1g}")'),
        ('FLAGS=(-v "$PWD:/a")', 'FLAGS=(--volume "$(pwd)":/a:ro)'),
        ("IMAGE=box:1", "IMAGE=box:2"),
        ("", "docker exec box ls; docker rm box"),
        ("", "export DOCKER_BUILDKIT=1 CONTAINER_NAME=a CONTAINERS_CONF=a"),
        ("", "DOCKER_HOST=ssh://other docker ps"),
        ("export DOCKER_HOST=ssh://a", 'echo more\nDOCKER_HOST="ssh://a"; export DOCKER_HOST'),
    ],
)
def test_the_gate_passes(before, after):
    assert not gained("command", {BEFORE: after}, before={BEFORE: before})


@pytest.mark.parametrize("way", ["export {};", "{}", "env {}", "sudo {}"])
def test_a_variable_counts_like_the_engine_option_that_it_stands_for(way):
    def edits(variable, engine):
        return {CALL: f"{way.format(variable)} {engine} run"}

    other_host = edits("DOCKER_HOST=ssh://other", "docker")
    assert outcomes(read("command", other_host)) == outcomes(read("command"))
    assert gained("command", other_host, before=edits("A=1", "docker"))
    assert "holds" in outcomes(read("command", edits("A=1", "podman"))).values()
    assert "holds" not in outcomes(read("command", edits("CONTAINERS_CONF=a", "podman"))).values()


@pytest.mark.parametrize("engine", FLAG_TABLES)
def test_each_flag_is_inert_or_can_change_what_the_gate_sees(engine):
    values = ["1000", "0", "-5", "9g", "host", "ALL", "/a", "/a:/a", "80:80", "a:host-gateway"]
    values += ["A_TOKEN=a", "type=bind,src=/a,dst=/a", "size=1g", "nproc=9"]
    plain, unseen = read("command", text=f"{engine} run -m 1g --read-only box"), set()
    for name, flag in FLAG_TABLES[engine].items():
        for value in ["true", "false"] if flag.is_switch else values:
            with suppress(InputError):
                changed = read(
                    "command", text=f"{engine} run -m 1g --read-only {name}={value} box", target=f"{engine}-1"
                )
                if gains(plain, changed) or gains(changed, plain):
                    break
        else:
            unseen.add(name)
    inert = {name for name, flag in FLAG_TABLES[engine].items() if flag.setting.role == "inert"}
    assert unseen == inert | (LEFT_TO_COMPOSE & FLAG_TABLES[engine].keys())


def test_a_grant_points_at_the_line_that_gives_it():
    [gain] = gained("command", {BEFORE: "[ $A ] && FLAGS+=(-v /srv/a:/a:ro)"})
    assert (gain.after, gain.span.line) == ("/srv/a (read-only)", 7)


def test_the_spec_can_settle_a_variable_and_its_value_is_never_shown():
    edits = {FLAGS: '$MORE -v "/$S:/a:ro" -e "A=$S" -e TOKEN=hunter2 --cap-add "$S"'}
    report = read("command", edits, variables={"MORE": "--rm -t", "S": "hunter2"})
    assert outcomes(report)[c.EGRESS] == "holds"
    reasons = [each.reason for each in (*report.doubts, *report.verdicts.values())]
    assert "hunter2" not in repr([given(report), reasons]).lower()


def test_targets_and_twins():
    script = reader(
        """start() { docker run --name "$1" "$2"; }
        run() { "$@"; }
        id=$(docker run -d box:1)
        start web box:2; start db other
        run podman run other
        run podman run box
        command -v bwrap && bwrap --version && bwrap --unshare-all sh"""
    )
    assert script.targets() == ["web", "db", "docker-2", "podman-1", "podman-2", "bwrap-1"]
    assert (script.find("docker-1"), script.twins("docker-2")) == ("web", ["web", "podman-2"])


def test_a_path_from_the_scripts_own_folder_is_relative_to_it():
    lines = 'HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"; FLAGS=(-v "$(dirname "$HERE")/a:/a")'
    assert ("mount", "../a (writable)") in given(read("command", {BEFORE: lines}))


def test_a_call_inside_a_string_is_watched_but_confirms_nothing():
    sides = [
        read("command", text=f'sudo sh -c "docker run --net none {more} box"')
        for more in ("", "--privileged")
    ]
    assert "holds" not in outcomes(sides[0]).values()
    assert any(each.is_certain for each in gains(*sides))


def test_a_profile_beside_the_script_is_read_unless_the_script_has_moved():
    edits, files = (
        {FLAGS: "--security-opt seccomp=calls.json"},
        {"calls.json": '{"defaultAction": "SCMP_ACT_ERRNO"}'},
    )
    assert read("command", edits, files=files).paths == ("run.sh", "calls.json")
    assert (
        outcomes(read("command", {**edits, BEFORE: "cd /srv"}, files=files))[c.HOST_INTERFACE]
        == "cannot-tell"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("docker ps", "has no `docker run`"),
        ('docker run "box', "cannot parse|is missing"),
        ("docker run --rm", "names no image"),
        ("docker run --user", "has no value"),
        ("#" * 600_000, "characters in one script"),
        ("docker run box\n" * 257, "more than 256 calls"),
        ("(" * 2000 + " docker run box " + ")" * 2000, "nests too deeply|cannot parse"),
        ("docker run " + "{a,b}" * 40, "steps to follow"),
        (
            "".join(f"f{n}() {{ f{n + 1}; f{n + 1}; }}\n" for n in range(40)) + "f0; docker run box",
            "steps to follow",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input(text, message):
    with pytest.raises(InputError, match=message):
        read("command", text=text)


def test_a_value_that_doubles_becomes_unknown():
    assert read("command", {BEFORE: "A=a\n" + "A=$A$A\n" * 60 + 'FLAGS=("$A")'}).unread
