"""Random `docker run` flags give the same grants as the JSON that the real client sends for them."""

import json
import random
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from posture.deploy.model.grants import Grant
from posture.deploy.parsing.settings import setting_for
from posture.deploy.reader import Inputs
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.flags import read_flags
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker_inspect.table import CONFIG, HOST_CONFIG
from posture.deploy.rules.judging import judged
from posture.findings import Source, Span
from posture.syntax.tree import text_at
from tests.deploy.support import MemoryFiles, given, read
from tests.support import require, write_files

RULE = {"names": ["read"], "action": "SCMP_ACT_ALLOW"}
FILES = {"p.json": json.dumps({"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [RULE]})}
SWITCHES = ["--privileged", "--read-only", "--oom-kill-disable", "--publish-all", "--init", "--rm"]
# No two of these mount at one place, which the engine would refuse.
VALUES = {
    ("--user", "-u"): ["0", "root", "1000", "1000:0", "app:docker"],
    ("--memory", "-m"): ["64m", "1G", "0", "268435456", "1.5g"],
    ("--memory-swap",): ["-1", "2g"],
    ("--cpus",): ["1", "0.5", "0"],
    ("--cpu-quota",): ["50000", "-1"],
    ("--cpu-period",): ["20000"],
    ("--cpuset-cpus",): ["0-1,3"],
    ("--pids-limit",): ["32", "-1", "0"],
    ("--shm-size",): ["1g", "1m"],
    ("--ulimit",): ["nofile=64", "nofile=1:128", "nproc=9", "memlock=-1:-1", "core=0"],
    ("--cap-add",): ["ALL", "sys_admin", "CAP_NET_RAW"],
    ("--cap-drop",): ["ALL", "all", "KILL"],
    ("--security-opt",): [
        *("no-new-privileges", "no-new-privileges:false", "seccomp=unconfined", "seccomp=p.json"),
        *("apparmor=unconfined", "label=disable", "systempaths=unconfined"),
    ],
    ("--pid",): ["host", "container:a"],
    ("--ipc",): ["host", "private", "shareable"],
    ("--uts",): ["host"],
    ("--userns",): ["host"],
    ("--cgroupns",): ["host", "private"],
    ("--runtime",): ["runsc", "nvidia"],
    ("--group-add",): ["docker", "0"],
    ("--device",): ["/dev/kvm", "/dev/sda:/dev/a:r", "example.org/gpu=all"],
    ("--device-cgroup-rule",): ["b 8:* rmw"],
    ("--gpus",): ["all", "device=0", "2"],
    ("--volume", "-v"): ["/srv:/a", "/run:/b:ro", "data:/c", "/d", "/mnt:/e:ro,rshared"],
    ("--mount",): [
        "type=bind,src=/etc,dst=/f,readonly",
        "type=bind,source=/opt,target=/g,ro=false",
        "src=cache,target=/h",
        "type=tmpfs,dst=/i,tmpfs-size=1m",
        "dst=/j,volume-opt=o=bind,volume-opt=device=/home,volume-opt=type=none",
        "type=bind,src=/usr,dst=/k,readonly,bind-recursive=writable",
    ],
    ("--tmpfs",): ["/tmp:size=1m,exec", "/run"],
    ("--volumes-from",): ["a:ro"],
    ("--publish", "-p"): ["80", "8080:81/udp", "127.0.0.1::82", "[::1]:83:83", "192.0.2.1:84:84"],
    ("--env", "-e"): ["API_TOKEN=a", "LOG=a", "FROM_HOST", "DOCKER_HOST=tcp://a:2375"],
    ("--add-host",): ["a:host-gateway", "b=192.0.2.1"],
    ("--oom-score-adj",): ["-500", "500"],
    ("--storage-opt",): ["size=1g"],
    ("--label", "-l"): ["--privileged"],
}


class StandIn(BaseHTTPRequestHandler):
    def do_HEAD(self, body=b""):
        self.send_response(200)
        for header in (("Api-Version", "1.51"), ("OSType", "linux"), ("Content-Length", len(body))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.server.received = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_HEAD(b'{"Id": "0"}')

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def request_for(tmp_path_factory):
    folder, docker = write_files(tmp_path_factory.mktemp("client"), FILES), require("docker")
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def send(words):
            command = [docker, "-H", f"tcp://127.0.0.1:{server.server_port}", "create", *words]
            done = subprocess.run(
                command, cwd=folder, env={"HOME": str(folder)}, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            return server.received

        yield send
        server.shutdown()


def random_words(chance):
    def spelt(name, value):
        joined = [f"{name}={value}"] if name.startswith("--") else [f"-it{name[1]}{value}"]
        return chance.choice([[name, value], joined])

    # A dump has the image's user where the flags name none.
    groups = [
        spelt("-u", "2000"),
        *[spelt("--network", chance.choice(["none", "host", "bridge", "mine"]))] * chance.randint(0, 1),
    ]
    for names in chance.choices(list(VALUES), k=chance.randint(4, 16)):
        groups.append(spelt(chance.choice(names), chance.choice(VALUES[names])))
    groups += [[name + chance.choice(["", "=false", "=T"])] for name in chance.choices(SWITCHES, k=3)]
    chance.shuffle(groups)
    return [*(word for group in groups for word in group), "box:1", "--privileged"]


@pytest.mark.parametrize("seed", range(40))
def test_flags_and_the_clients_request_agree(seed, request_for):
    words = random_words(random.Random(seed))
    config = request_for(words)
    host, networks = config.pop("HostConfig"), config.pop("NetworkingConfig")["EndpointsConfig"]
    dump = {"Config": config, "HostConfig": host, "Mounts": [], "NetworkSettings": {"Networks": networks}}
    sent = read("docker-inspect", text=json.dumps(dump))

    source = Source("run.sh")
    run = read_flags([text_at(word, Span(source, 2), plain=False) for word in words], Span(source))
    facts = [*run.facts, *container_facts(run.service, Surroundings(Inputs(MemoryFiles(FILES), [], {}), "."))]
    assert {(fact.kind, fact.value) for fact in facts if isinstance(fact, Grant)} == given(sent), words
    ours, theirs = (
        {key: each.outcome for key, each in side.items()}
        for side in (judged(list(facts), Span(source)).verdicts, sent.verdicts)
    )
    assert ours == theirs, words


def test_the_table_has_every_field_that_the_client_sends(request_for):
    config = request_for(["box:1"])
    host, _ = config.pop("HostConfig"), config.pop("NetworkingConfig")
    assert len(host) > 50
    assert [key for key in host if not setting_for(key, HOST_CONFIG)] == []
    assert [key for key in config if not setting_for(key, CONFIG)] == []
