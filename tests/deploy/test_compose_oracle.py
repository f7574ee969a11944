"""Random projects read the same as the one flat file that `docker-compose config` makes of them."""

import json
import random
import subprocess

import pytest

from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.model.grants import not_covered_by
from tests.deploy.support import MemoryFiles, outcomes
from tests.support import require, to_yaml, write_files

VARIABLES = {"YES": "true", "EMPTY": "", "SIZE": "64m"}
VALUES = {
    "privileged": [True, False, "${YES}", "${EMPTY:-false}"],
    "read_only": [True, False, "yes", "${YES:-false}"],
    "user": ["root", "1000", "1000:0", "${EMPTY:-2000}", "app"],
    "cap_add": [["NET_RAW"], ["cap_sys_admin", "CHOWN"], ["ALL"]],
    "cap_drop": [["ALL"], ["KILL"], ["all", "CHOWN"]],
    "security_opt": [["no-new-privileges"], ["seccomp=unconfined"], ["apparmor:unconfined"]],
    "pid": ["host", "${EMPTY}"],
    "ipc": ["host", "private"],
    "runtime": ["runsc", "runc"],
    "mem_limit": ["1g", "${SIZE}", 1 << 28],
    "memswap_limit": [-1, "2g"],
    "cpus": [1, "0.5"],
    "pids_limit": [32, -1],
    "shm_size": ["1g", "${SIZE}"],
    "ulimits": [{"nofile": 64}, {"nofile": {"soft": 1, "hard": 128}}, {"core": 1}],
    "group_add": [["docker"], ["audio"]],
    "devices": [["/dev/kvm"], ["/dev/fuse:/dev/b"], ["/dev/null:/dev/a:r"]],
    "tmpfs": ["/tmp:size=1m", ["/run", "/var/tmp:exec"]],
    "networks": [["inner"], {"inner": None, "far": {"aliases": ["a"]}}, ["outer"], ["far"]],
    "ports": [["80"], ["127.0.0.1:81:81/udp"], [{"target": 82, "published": "82"}], ["[::1]:83:83"]],
    "environment": [["API_TOKEN=a"], {"API_TOKEN": ""}, {"LOG": "a"}, ["DOCKER_HOST=tcp://a:2375"]],
    "volumes": [
        ["./a:/a"],
        ["../b:/a:ro"],
        ["/srv:/b:ro", "data:/c"],
        ["/b"],
        [{"type": "bind", "source": "./c", "target": "/c", "read_only": True}],
        [{"type": "tmpfs", "target": "/a", "tmpfs": {"size": "1m"}}],
    ],
}
SECTIONS = {
    "networks": {"inner": {"internal": True}, "far": {"internal": "${YES}"}, "outer": None},
    "volumes": {"data": None},
}


def random_project(chance):
    def service(file=None):
        settings = {
            key: chance.choice(VALUES[key]) for key in chance.sample(sorted(VALUES), chance.randint(1, 7))
        }
        extends = (
            {"extends": {"file": file, "service": chance.choice("xy")}}
            if file and chance.random() < 0.6
            else {}
        )
        return settings | extends

    def services(names, file=None, **more):
        return {"services": {name: service(file) | more for name in names}}

    include = chance.choice(["part/compose.yaml", {"path": "part/compose.yaml", "project_directory": "ci"}])
    documents = {
        "compose.yaml": services("abcd", "lib/base.yaml", image="a") | SECTIONS | {"include": [include]},
        "ci/more.yaml": services("abe", "lib/base.yaml"),
        "part/compose.yaml": services("ef", "lib/base.yaml", image="a"),
        "lib/base.yaml": services("xy", "deep/base.yaml"),
        "lib/deep/base.yaml": services("xy"),
        "ci/lib/base.yaml": services("xy"),
        "part/lib/base.yaml": services("xy"),
    }
    files = {path: to_yaml(document) for path, document in documents.items()}
    key = chance.choice(["cap_add", "volumes", "networks", "ports"])
    tag = chance.choice(["!reset []", f"!override {json.dumps(chance.choice(VALUES[key]))}"])
    files["ci/more.yaml"] += f"  c:\n    {key}: {tag}\n"
    return files


@pytest.mark.parametrize("seed", range(12))
def test_a_project_reads_as_its_flat_form(seed, tmp_path):
    files, folder = random_project(random.Random(seed)), tmp_path / "project"
    write_files(folder, files)
    command = [
        require("docker-compose"),
        "-f",
        "compose.yaml",
        "-f",
        "ci/more.yaml",
        "config",
        "--format=json",
    ]
    flat = subprocess.run(
        command, cwd=folder, env=VARIABLES | {"HOME": str(tmp_path)}, capture_output=True, text=True
    )
    assert flat.returncode == 0, flat.stderr
    model = json.loads(flat.stdout.replace(str(folder), ".").replace(str(tmp_path), ".."))
    for section in ("networks", "volumes"):
        for entry in model.get(section, {}).values():
            del entry["name"]
    configs = Configs(MemoryFiles({**files, "flat.json": json.dumps(model)}))
    for target in "abcdef":
        ours = configs.read(
            ConfigRequest("compose", ("compose.yaml", "ci/more.yaml"), target, tuple(VARIABLES.items()))
        )
        theirs = configs.read(ConfigRequest("compose", ("flat.json",), target))
        assert outcomes(ours) == outcomes(theirs)
        assert [grant.value for grant in not_covered_by(ours.grants, theirs.grants)] == []
        assert [grant.value for grant in not_covered_by(theirs.grants, ours.grants)] == []
