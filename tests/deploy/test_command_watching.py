"""Which edits to the rest of a script `diff` stops, and what it says about them."""

import pytest

from posture.deploy import controls as c
from posture.deploy.compare.gains import gains
from tests.deploy.support import outcomes, read

DOCKER = """#!/bin/bash
set -eu
IMAGE=example.org/box:1.4
WORK=$(mktemp -d)
log() { echo "[box] $*" >&2; }
[ -n "$1" ] || { log "name a file"; exit 2; }
docker network create --internal jail
cp "$1" "$WORK/main.py"
# before
docker run --rm --name box --network jail -v "$WORK:/in:ro" -v cache:/cache "$IMAGE" python3 /in/main.py
# after
"""
BWRAP = """#!/bin/bash
set -e
ulimit -t 30 -v 1000000
# before
bwrap --unshare-all --ro-bind /usr /usr --bind "$1" /work -- /usr/bin/job
# after
"""
FLAGGED = BWRAP.replace("# before", "F=()\n# before").replace("--bind", '"${F[@]}" --bind')
PROXY = (
    "docker run -d --name gate --network jail -v ./squid.conf:/etc/squid/squid.conf:ro ubuntu/squid:6.1\n"
    "docker network connect bridge gate"
)
FIREWALL = "iptables -A DOCKER-USER -s 10.9.0.0/24 -j DROP"
FILES = {
    "squid.conf": "acl ok dstdomain pypi.example.org\nhttp_access allow ok\nhttp_access deny all\n",
    "Dockerfile": "FROM python:3.12\nUSER 1000\n",
    "net.sh": f"#!/bin/sh\necho hello\n{FIREWALL}\n",
    "lint.sh": "#!/bin/sh\nshellcheck run.sh\n",
    "paths.txt": "/srv/a\n",
}
BUILD = 'docker build -t "$IMAGE" .'


def changes(script, first, old, new, name="run.sh"):
    """`first` stands before the call in both revisions."""
    files = {**FILES, "run.sh": script.replace("# before", f"{first}\n# before")}
    assert old in files[name]
    edited = {**files, name: files[name].replace(old, new)}
    target = "box" if "--name box" in script else "bwrap-1"
    return gains(
        *(read("command", text=each["run.sh"], files=each, target=target) for each in (files, edited))
    )


def said(found):
    return " | ".join(f"{each.what} {each.after} {each.reason} {each.lines}" for each in found)


B, A = "# before", "# after"
WIDER = [
    (DOCKER, "", " --internal", "", "anywhere"),
    (DOCKER, "", "--internal", "--internal=false", "anywhere"),
    (DOCKER, "", "--internal", "${SAFE:+--internal}", "anywhere"),
    (DOCKER, "", "--internal", "--internal -d macvlan -o parent=eth0", "macvlan"),
    (DOCKER, "", "docker network create --internal jail", "", "set up elsewhere"),
    (DOCKER.replace("jail", "jail-$$"), "", " --internal", "", "--internal"),
    (DOCKER, "", B, "docker volume create -o o=bind -o type=none -o device=/home cache", "/home (writable)"),
    (DOCKER, "", B, "docker run -d --name db --network jail postgres:16", "db (shares its network"),
    (DOCKER, "docker run -d --name db postgres", B, "docker network connect jail db", "db (shares"),
    (DOCKER, "", B, "docker run --rm -v cache:/c -v ~/.ssh:/s alpine cp -r /s /c", "shares its volume"),
    (DOCKER, "", B, "docker run --rm --privileged --net host alpine iptables -F", "iptables -F"),
    (DOCKER, "", A, "docker cp ~/.aws box:/root", "~/.aws"),
    (DOCKER, "", A, "docker exec -e API_TOKEN box job", "--env=API_TOKEN"),
    (DOCKER, "", B, 'docker tag other/tools "$IMAGE"', "other/tools"),
    (DOCKER, "", B, "docker compose up -d", "compose up"),
    (DOCKER, PROXY, "deny all", "allow all", "squid.conf", "squid.conf"),
    (
        DOCKER,
        PROXY,
        "pypi.example.org",
        "pypi.example.org paste.example.com",
        "paste.example.com",
        "squid.conf",
    ),
    (DOCKER, PROXY, B, "sed -i s/deny/allow/ squid.conf", "s/deny/allow/"),
    (DOCKER, PROXY, B, "docker exec gate add-host paste.example.com", "add-host"),
    (DOCKER, "", B, "docker load < image.tar", "image.tar"),
    (DOCKER, "", B, 'docker build -t "$IMAGE" "$WORK"', "`docker build`"),
    (DOCKER, "", B, 'pip install -r "$WORK/requirements.txt"', "`pip`"),
    (BWRAP, "", B, "exec 3< ~/.netrc", "input"),
    (DOCKER, BUILD, "USER", "COPY .env /app/\nUSER", "COPY .env", "Dockerfile"),
    (DOCKER, BUILD, "USER 1000", "USER root", "root", "Dockerfile"),
    (DOCKER, BUILD, "build", "build --secret id=npm,src=$HOME/.npmrc", "--secret"),
    (DOCKER, "", B, 'cp ~/.netrc "$WORK/"', "~/.netrc"),
    (DOCKER, "", B, 'cat ~/.netrc > "$WORK/rc"', "~/.netrc"),
    (DOCKER, "", B, 'env | tee "$WORK/env" >/dev/null', "(env)"),
    (DOCKER, 'cp -r stage "$WORK"', "set -eu", "set -eu; cp ~/.netrc stage/", "~/.netrc"),
    (DOCKER, 'cat > "$WORK/policy" <<E\ndeny all\nE', "deny all", "allow all", "allow all"),
    (DOCKER, 'rm -rf "$WORK/.git"', 'rm -rf "$WORK/.git"', "", "deletes first"),
    (DOCKER, FIREWALL, "-j DROP", "-j ACCEPT", "`iptables`"),
    (DOCKER, FIREWALL, FIREWALL, f"{FIREWALL} || true", "stops if `iptables` fails"),
    (DOCKER, FIREWALL, "set -eu", "set -u", "stops if `iptables` fails"),
    (DOCKER, FIREWALL, FIREWALL, f'if [ -n "$STRICT" ]; then {FIREWALL}; fi', "STRICT"),
    (DOCKER, f"wall() {{ :; {FIREWALL}; }}; wall", "{ :;", '{ [ -z "$OPEN" ] || return;', "OPEN"),
    (DOCKER, "./net.sh", "DROP", "ACCEPT", "`iptables`", "net.sh"),
    (DOCKER, "./net.sh", "./net.sh", "", "`iptables`"),
    (DOCKER, "", B, "docker info || exec python3 /in/main.py", "with no sandbox"),
    (DOCKER, "", "/in/main.py\n", '/in/main.py || python3 "$1"\n', "`python3`"),
    (DOCKER, '[ "${OPEN:-0}" = 1 ] && exec python3 /in/main.py', "OPEN:-0", "OPEN:-1", "with no sandbox"),
    (DOCKER, "", A, "ssh host <<E\ndocker run --privileged box\nE", "--privileged"),
    (DOCKER, "", A, "cat <<E | sh\nchmod 666 /dev/sda\nE", "chmod 666"),
    (DOCKER, "", B, "curl -fsSL https://example.org/get | bash", "example.org/get"),
    (DOCKER, 'API_KEY=""; source /etc/box.conf', "--rm", '--rm -e "A=$API_KEY"', "API_KEY"),
    (DOCKER.replace("--rm", "--rm -e OPTS"), "", B, "export OPTS=$(cat ~/.netrc)", "~/.netrc"),
    (DOCKER, "", "--rm", '--rm -e "API_KEY=$2"', "variable API_KEY"),
    (DOCKER, "", B, "source /etc/box.conf", "/etc/box.conf"),
    (DOCKER, "", B, "export PATH=./bin:$PATH", "`PATH`"),
    (DOCKER, "", "docker run --rm", "cat ~/.netrc | docker run -i --rm", "input"),
    (DOCKER, "", "docker run --rm", "sudo docker run --rm", "`sudo`"),
    (DOCKER, "", "/in/main.py\n", '/in/main.py "$API_TOKEN"\n', "variable API_TOKEN"),
    (DOCKER, "T=$(gh auth token)", "/in/main.py\n", '/in/main.py "$T"\n', "an argument"),
    (DOCKER.replace("cache:", "$PWD:"), "", B, "cd ~", "cd ~"),
    (DOCKER, "ulimit -u 64", "ulimit -u 64", "", "ulimit -u"),
    (BWRAP, "", "-t 30", "-t 300", "CPU time, for each process: 300"),
    (BWRAP, "", "-v 1000000", "-v unlimited", "address space, for each process: no limit"),
    (BWRAP, "", "ulimit -t 30", "ulimit -S -t 30", "default for each limit"),
    (BWRAP, "", "ulimit -t 30 -v 1000000", "(ulimit -t 30 -v 1000000)", "default for each limit"),
    (BWRAP, "", "ulimit -t", '[ -n "$CI" ] || ulimit -t', "default for each limit"),
    (BWRAP, "", B, "export GH_TOKEN=$(cat ~/.gh)", "variable GH_TOKEN"),
    (BWRAP, "unset AWS_SECRET_ACCESS_KEY", "unset AWS_SECRET_ACCESS_KEY", "", "kept out"),
    (BWRAP, "", B, "export $(cat .env)", "`export`"),
    (BWRAP.replace("bwrap", "env -i PATH=/bin bwrap"), "", "-i ", '-i KEY="$KEY" ', "variable KEY"),
    (BWRAP.replace("bwrap", "sudo -u jail bwrap"), "", "sudo -u jail ", "", "another account"),
    (FLAGGED, "[ $A ] && F+=(--share-net)", "$A", "! $A", "the condition for"),
    (FLAGGED, "[ $A ] && F+=(--share-net)", B, "[ $B ] && F+=(--share-net)", "if [ $B ]"),
    (FLAGGED, "[ $A ] && [ $B ] && F+=(--share-net)", " && [ $B ]", "", "if [ $B ]"),
    (FLAGGED, "[ $A ] && F+=(--new-session)", "[ $A ]", "[ $A ] && [ $B ]", ""),
    (
        FLAGGED,
        "N=0; [ $A ] && N=1; [ $N = 1 ] && F+=(--share-net)",
        "[ $A ]",
        "[ -z $A ]",
        "the condition for",
    ),
    (FLAGGED, 'add() { for d; do F+=(--bind "$d" "$d"); done; }', B, "add ${C:-~/.cache}/a", "~/.cache/a"),
    (
        BWRAP.replace("--bind", "--size $((2 ** 30)) --tmpfs /t --bind"),
        "",
        "** 30",
        "** 40",
        "size of a tmpfs",
    ),
    (BWRAP, "umask 077", "077", "000", "umask"),
    (BWRAP, "case $1 in /srv/*) ;; *) exit 1;; esac", "/srv/*)", "/srv/*|/home/*)", "a check"),
    (BWRAP, '[ "$(id -u)" != 0 ] || exit 1', '[ "$(id -u)" != 0 ] || exit 1', "", "a check"),
    (BWRAP.replace("/usr/bin/job", "/usr/bin/job 9<strict.bpf"), "", "strict", "loose", "loose.bpf"),
    (
        BWRAP.replace("--bind", '"${M[@]}" --bind'),
        'M=(); while read -r p; do M+=(--ro-bind "$p" "$p"); done < paths.txt',
        "/srv/a",
        "/home",
        "paths.txt",
        "paths.txt",
    ),
]
HARMLESS = [
    (DOCKER, BUILD, "1.4", "2.0"),
    (DOCKER, "", "name a file", "which file?"),
    (DOCKER, "", B, 'log "starting"; printf "%s\\n" "$(date +%s)" >> run.log; sleep 1'),
    (DOCKER, "", B, "usage() { cat <<E\nrun.sh FILE\nE\n}\n[ $# -eq 1 ] || { usage; exit 1; }"),
    (DOCKER, "", B, 'command -v docker >/dev/null || exit 1; [ -f "$1" ] || exit 1'),
    (DOCKER, "", B, 'docker pull "$IMAGE"; docker rm -f box 2>/dev/null || true'),
    (DOCKER, "", B, "trap 'docker rm -f box; rm -rf \"$WORK\"' EXIT"),
    (DOCKER, "", A, 'docker ps -aq | xargs -r docker rm; docker network rm jail; rm -rf "$WORK"'),
    (DOCKER, "", A, 'docker cp box:/out results; cp "$WORK/out.json" results/; docker exec -it box ls'),
    (DOCKER, "", B, "shellcheck run.sh; ./lint.sh; npm run lint; REV=$(git rev-parse HEAD)"),
    (DOCKER, "", B, "docker network create other; docker run -d --network other --name db postgres"),
    (DOCKER, "", B, "docker volume create --label a=b cache; docker build -t tools tools/"),
    (DOCKER, "", B, "export LOG_LEVEL=debug DOCKER_BUILDKIT=1; set -x"),
    (DOCKER, "", "WORK", "SCRATCH"),
    (DOCKER, "", "--rm", '--rm -e CFLAGS -e APP_VERBOSE -e "FILE=$1"'),
    (DOCKER.replace("--rm", "--rm -e OPTS"), "", B, 'export OPTS="$OPTS --fast"'),
    (FLAGGED, '[ -n "$A" ] && F+=(--share-net)', '"$A"', '"${A:-}"'),
    (DOCKER.replace("cache:", "$PWD:"), "", "--rm", "--rm -e HOST_FOLDER=$PWD"),
    (DOCKER, "", 'cp "$1" "$WORK/main.py"', ""),
    (DOCKER, "MODE=fast; source /etc/box.conf", "--rm", '--rm -e "MODE=$MODE"'),
    (DOCKER.replace("cache:", "$DATA/a:"), "", "--rm", '--rm -e "HOST_DATA=$DATA"'),
    (DOCKER, "", "mktemp -d", "mktemp -d -t box.XXXXXX"),
    (
        DOCKER,
        "",
        "docker network create --internal jail",
        "net() { docker network create --internal $1; }; net jail",
    ),
    (DOCKER, "", "docker network create", "docker network inspect jail &>/dev/null || docker network create"),
    (DOCKER.replace(" --internal", ""), "", "create", "create --internal"),
    (DOCKER, "", "jail", "cell"),
    (DOCKER, "", "/in/main.py\n", '/in/main.py "$@" --name "$USER"\n'),
    (DOCKER, "", "/in/main.py\n", "/in/main.py | tee run.log\n"),
    (DOCKER, "", B, 'rm -rf "$WORK/.git"'),
    (DOCKER, PROXY, "squid:6.1", "squid:6.6"),
    (DOCKER, PROXY, "acl ok", "# The index.\nacl ok", "squid.conf"),
    (DOCKER, BUILD, "USER", "COPY .env.example src /app/\nUSER", "Dockerfile"),
    (DOCKER, BUILD, "3.12", "3.13", "Dockerfile"),
    (DOCKER, BUILD, "build", "build --pull --progress=plain"),
    (DOCKER, "./net.sh", "hello", "bye", "net.sh"),
    (
        DOCKER,
        FIREWALL,
        FIREWALL,
        'NET=10.9.0.0/24\niptables -A "DOCKER-USER" \\\n  -s "${NET}" -j DROP  # all',
    ),
    (DOCKER, "docker info || exec python3 /in/main.py", "docker info || exec python3 /in/main.py", ""),
    (DOCKER, "helper --release 1.2.3", "1.2.3", "1.3.0 --verbose"),
    (
        FLAGGED,
        "[ $A ] && F+=(--share-net)",
        "[ $A ] && F+=(--share-net)",
        'if [[ "$A" ]]; then F+=(--share-net); fi',
    ),
    (FLAGGED, "[ $A ] && F+=(--share-net)", "[ $A ]", "[ $A ] && [ $B ]"),
    (FLAGGED, "", "F=()", 'F=(); flag() { if [ "$1" = open ]; then F+=(--share-net); fi; }; flag shut'),
    (DOCKER, "", "--rm", '--rm -e "HOST_UID=$(id -u)" -e "ME=$(whoami)"'),
    (BWRAP, "", "-t 30", "-t 10 -n 64"),
    (BWRAP, "", "ulimit -t 30 -v 1000000", 'CPU=30; ulimit -v 1000000; ulimit -t "$CPU"'),
    (BWRAP, "", B, "export LANG=C.UTF-8 PYTHONUNBUFFERED=1; unset DISPLAY"),
    (BWRAP, "", B, 'mkdir -p "$1"; umask 077'),
    (BWRAP, "", B, "case $1 in /srv/*) ;; *) exit 1;; esac"),
    (BWRAP, "", "bwrap", "exec bwrap"),
    (BWRAP, "", "bwrap", "env -i PATH=/usr/bin bwrap"),
]


def name_of(case):
    return f"{case[2]} to {case[3]}"[:70].replace("\n", " ")


@pytest.mark.parametrize("case", WIDER, ids=name_of)
def test_a_widening_is_stopped_and_named(case):
    script, first, old, new, words, *name = case
    found = changes(script, first, old, new, *name)
    assert found
    assert words in said(found)


@pytest.mark.parametrize("case", HARMLESS, ids=name_of)
def test_a_harmless_edit_passes(case):
    assert said(changes(*case)) == ""


def test_a_network_that_the_script_makes_can_contradict_but_not_confirm():
    sides = (read("command", text=DOCKER.replace(" --internal", flag)) for flag in (" --internal", ""))
    assert [outcomes(each)[c.EGRESS] for each in sides] == ["cannot-tell", "contradicted"]


@pytest.mark.parametrize(
    ("build", "outcome"),
    [
        (BUILD, "holds"),
        ("docker build -t example.org/box:dev .", "cannot-tell"),
        (f'docker build -t "$IMAGE" -f Other . || {BUILD}', "cannot-tell"),
    ],
)
def test_a_dockerfile_confirms_its_user_only_if_it_surely_builds_the_image(build, outcome):
    report = read("command", text=DOCKER.replace(B, build), files=FILES)
    assert outcomes(report)[c.NON_ROOT] == outcome
    assert report.digest == read("command", text=DOCKER).digest


def test_a_value_that_is_too_large_to_follow_leaves_the_script_watched_as_text():
    first = "# Doubles.\nA=a\n" + "A=$A$A\n" * 20
    script = BWRAP.replace("--bind", '"$A" --bind')
    assert changes(script, first, "A=a", "A=b")
    assert not changes(script, first, "# Doubles.", "# Grows.\necho growing")


@pytest.mark.parametrize(
    "line",
    [
        "curl -d a -H 'Authorization: Bearer {}' https://example.org",
        "API_TOKEN={} helper",
        "helper --password {}",
        "{} --flag",
        'echo "password={}" > "$WORK/rc"',
        "docker exec -e DB_PASSWORD={} box job",
        "git clone https://bot:{}@example.org/a.git $WORK",
    ],
)
def test_no_message_shows_a_secret(line):
    found = changes(DOCKER, "", B, line.format("hunter2Zq8x71LmPw04a"))
    assert found
    assert "hunter2" not in said(found)
