"""Compose's table has every setting, and a change to any that is not inert shows in `diff`."""

import random

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.parsing.settings import judged
from posture.deploy.readers.compose.table import SECTIONS, SERVICE, TOP
from tests.deploy.closed_tables import listed_names, row_of
from tests.deploy.support import read
from tests.support import to_yaml

WHOLE = {**TOP, **{name: judged({"*": judged(table)}) for name, table in SECTIONS.items()}}
AROUND = {
    "networks": {"inner": {"internal": True}},
    "volumes": {"data": {}},
    "secrets": {"key": {"environment": "KEY"}},
    "configs": {"page": {"file": "page.html"}},
}
BASE = {"image": "a", "user": "1000", "mem_limit": "1g"}
HOOK = [{"command": "a", "user": "root"}]
# For each setting, values that give more than its absence, or less.
VALUES = {
    "annotations": [{"a": "b"}], "blkio_config": [{"device_read_bps": [{"rate": 1}]}],
    "labels": [["traefik.enable=true"]],
    "cap_add": [["SYS_ADMIN"], ["ALL"]],
    "cap_drop": [["ALL"], ["KILL"]], "cgroup": ["host"], "cgroup_parent": ["a"], "command": ["run $TOKEN"],
    "configs": [["page"]], "cpu_count": [2], "cpu_percent": [50], "cpu_quota": [5000], "cpu_rt_period": [1],
    "cpu_rt_runtime": [1], "cpus": [1, 0.5], "cpuset": ["0-1"], "credential_spec": [{"file": "a"}],
    "deploy": [{"resources": {"limits": {"pids": 9}}}], "develop": [{"watch": [{"path": "."}]}],
    "device_cgroup_rules": [["c 1:3 r"]], "devices": [["/dev/kvm"]], "dns": ["192.0.2.1"],
    "dns_opt": [["a"]], "dns_search": ["a"], "domainname": ["$A"], "entrypoint": [["$A"]], "env_file": ["a"],
    "environment": [["A"], {"TOKEN": "a"}], "extends": ["other"], "external_links": [["a"]],
    "extra_hosts": [["a:host-gateway"]], "gpus": ["all"], "group_add": [["docker"]],
    "healthcheck": [{"test": "$A"}], "hostname": ["$A"], "ipc": ["host", "service:other"],
    "isolation": ["process"], "mem_limit": ["2g", 0], "memswap_limit": [-1, "1g"], "models": [["a"]],
    "network_mode": ["none", "host"], "networks": [["inner"]], "oom_kill_disable": [True],
    "oom_score_adj": [-500], "pid": ["host", "container:a"], "pids_limit": [9], "ports": [["80"]],
    "post_start": [HOOK], "pre_start": [[{"command": "a"}]], "pre_stop": [HOOK], "privileged": [True],
    "provider": [{"type": "a"}], "read_only": [True], "runtime": ["runsc"], "secrets": [["key"]],
    "security_opt": [["no-new-privileges"], ["seccomp=unconfined"], ["label=type:a"], ["mask=/a"]],
    "shm_size": ["1g"], "storage_opt": [{"size": "1g"}], "sysctls": [{"a": 1}], "tmpfs": ["/a:exec"],
    "ulimits": [{"nofile": 9}, {"memlock": -1}], "use_api_socket": [True], "user": ["root", "app"],
    "userns_mode": ["host"], "uts": ["host"], "volumes": [["data:/a"], ["./a:/a:ro"]],
    "volumes_from": [["other"]], "build": ["."], "cpu_period": [1000],
}  # fmt: skip
NEEDS = {"cpu_period": {"cpu_quota": 5000}}
# These bear on a verdict alone, or are no key of a file.
NO_GRANT = {"image", "\0extends"}


def report(service):
    other = {"image": "b", "network_mode": "none", "cap_add": ["BPF"], "volumes": ["/srv:/srv"]}
    text = to_yaml({"services": {"worker": service, "other": other}, **AROUND})
    return read("compose", text=text, files={"Dockerfile": "FROM a\nENV API_KEY=a"})


def test_the_table_has_every_setting_of_the_schema():
    assert [name for name in listed_names("compose-settings.txt") if row_of(name, WHOLE) is None] == []


def test_the_table_has_no_service_key_that_the_schema_lacks():
    names = {name.removeprefix("services.*.") for name in listed_names("compose-settings.txt")}
    assert SERVICE.keys() - names == {"x-*", "\0extends"}


@pytest.mark.parametrize("key", sorted(SERVICE.keys() - NO_GRANT))
def test_a_setting_is_inert_or_shows_in_diff(key):
    chance = random.Random(key)
    inert = [name for name, row in SERVICE.items() if row.role == "inert" and name != key]
    base = BASE | NEEDS.get(key, {}) | dict.fromkeys(chance.sample(inert, 3), "a")
    for value in VALUES[key] if key not in inert and SERVICE[key].role != "inert" else ["a", ["b"]]:
        before, after = report(base), report(base | {key: value})
        assert after.unread == []
        assert bool(gains(before, after) or gains(after, before)) == (SERVICE[key].role != "inert")
