"""The systemd reader, held against systemd itself. Nothing here starts a service."""

import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from posture.deploy import controls
from posture.deploy.config import read_config
from posture.deploy.model.grants import Capability, Limit, Syscalls
from posture.deploy.model.grants.privileges import CAPABILITIES
from posture.deploy.parsing.settings import setting_for
from posture.deploy.readers.systemd.resources import seconds_in
from posture.deploy.readers.systemd.switches import AllowedNames, call_groups
from posture.deploy.readers.systemd.table import DIRECTIVES
from tests.deploy.support import MemoryFiles, outcomes
from tests.support import require, write_files

BOOLEANS = ["yes", "no", "On", "0", "t", "maybe", "", "yes # note"]
VALUES = {
    **dict.fromkeys(("NoNewPrivileges", "PrivateDevices", "ProtectClock"), BOOLEANS),
    "DynamicUser": ["yes", "no", "On"],  # systemd refuses a unit with any other value.
    **dict.fromkeys(("PrivateNetwork", "LockPersonality", "RestrictSUIDSGID"), BOOLEANS),
    "ProtectSystem": ["strict", "full", "Strict", *BOOLEANS],
    "MemoryMax": ["256M", "1.5G", "1G 5M", "5M 1G", "1P", "256m", "64MB", "4096", "0", "infinity", "", "1 K"],
    "CPUQuota": ["50%", "250%", "12.5%", "0%", "50", ""],
    "TasksMax": ["64", "0", "infinity", "1K", "-1", ""],
    "RuntimeMaxSec": ["60", "1min 30s", "2h", "1.5d", "500ms", "5 m", "1x", "infinity", ""],
    "CapabilityBoundingSet": ["", "~", "CAP_KILL", "cap_chown 21", "~CAP_KILL CAP_MKNOD", "CAP_NONE", "KILL"],
    "SystemCallFilter": [
        "",
        "@system-service",
        "~@privileged",
        "~@mount:EPERM",
        "mount read",
        "~read",
        "@aio",
    ],
    "RestrictNamespaces": ["yes", "no", "", "net ipc", "~user", "~net mnt", "nothing"],
    "RestrictAddressFamilies": [
        "",
        "none",
        "AF_UNIX",
        "AF_INET AF_INET6",
        "~AF_PACKET",
        "~AF_UNIX",
        "af_unix",
    ],
}


def run(*command, **environment):
    environment = {**os.environ, "SYSTEMD_COLORS": "0", **environment}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False).stdout


@pytest.fixture(scope="module")
def analyze():
    program = require("systemd-analyze")
    if not run(program, "--version").startswith("systemd 252"):
        pytest.skip("the reader follows systemd 252, and this is another version")
    return program


def random_units(seed, count, keys):
    chance = random.Random(seed)
    units = {}
    for number in range(count):
        lines = [f"{key}={chance.choice(VALUES[key])}" for key in chance.choices(keys, k=len(keys) + 3)]
        units[f"u{number}.service"] = "\n".join(["[Service]", "ExecStart=/bin/true", "User=box", *lines])
    return units


def grants_of(report, kind):
    return [grant for grant in report.grants if isinstance(grant, kind)]


def test_the_table_has_every_directive(analyze):
    manager = Path(analyze).resolve().parents[1] / "lib/systemd/systemd"
    sections = dict(
        re.findall(r"^\[(\w+)\]\n((?:\w.*\n)+)", run(manager, "--dump-configuration-items"), re.M)
    )
    for section, table in DIRECTIVES.items():
        keys = re.findall(r"^(\w+)=", sections[section], re.M)
        assert keys
        assert [key for key in keys if not setting_for(key, table)] == []


def test_the_groups_of_calls_are_systemds(analyze):
    listing = re.sub("#.*", "", run(analyze, "syscall-filter").partition("\n# Un")[0])
    groups = {
        group: set(members.split())
        for group, members in re.findall(r"^(@\S+)([^\n]*(?:\n .*)*)", listing, re.M)
    }
    assert groups.keys() == call_groups().keys()
    for group, members in groups.items():
        assert call_groups()[group] == {call for each in members for call in call_groups().get(each, [each])}


def test_random_units_mean_what_systemd_takes_them_to_mean(analyze, tmp_path):
    units = random_units(252, 120, list(VALUES))
    write_files(tmp_path, units)
    dump = run(analyze, "verify", "--man=no", *(tmp_path / name for name in units), SYSTEMD_LOG_LEVEL="debug")
    dumps = dict(re.findall(r"-> Unit (u\d+\.service):\n(.*?)(?=-> Unit |\Z)", dump, re.S))
    assert dumps.keys() == units.keys()
    for name, text in units.items():
        theirs = dict(re.findall(r"^\s*(\w+): ?(.*)$", dumps[name], re.M))
        report = read_config(MemoryFiles(units), "systemd", [name])
        found, values = outcomes(report), " ".join(grant.value for grant in report.grants)
        assert (found[controls.READ_ONLY] == "holds") == (theirs["ProtectSystem"] == "strict"), text
        assert ("namespace: network" not in values) == (theirs["PrivateNetwork"] == "yes"), text
        for key in ("PrivateDevices", "ProtectClock", "LockPersonality", "RestrictSUIDSGID"):
            assert (f"{key} is off" in values) == (theirs[key] == "no"), text

        limits = {limit.resource: limit.amount for limit in grants_of(report, Limit) if not limit.part}
        for resource, key in (("memory", "MemoryMax"), ("processes", "TasksMax")):
            assert (limits[resource] or 2**64 - 1) == int(theirs[key]), text
        for resource, key in (("cpu", "CPUQuotaPerSecSec"), ("deadline", "RuntimeMaxSec")):
            assert (limits[resource] or float("inf")) == pytest.approx(seconds_in(theirs[key])), text

        every = " ".join(f"cap_{name}" for name in CAPABILITIES)
        kept = {name[4:] for name in theirs.get("CapabilityBoundingSet", every).upper().split()}
        if found[controls.CAPABILITIES] != "cannot-tell" or grants_of(report, Capability):
            assert {
                name for each in grants_of(report, Capability) for name in filter(each.includes, CAPABILITIES)
            } == kept, text

        (calls,) = grants_of(report, Syscalls)
        listed = theirs.get("SystemCallFilter", "")
        sort = (
            "none"
            if "SystemCallFilter" not in theirs
            else "denylist"
            if listed.startswith("~")
            else "allowlist"
        )
        assert calls.filter == sort, text
        # On an allowlist, a call that has an error number is refused.
        named = listed.split() if sort == "allowlist" else re.findall(r"\w+", listed)
        for call in ("read", "mount", "chroot", "io_uring_setup", "setuid", "execve"):
            assert (call in calls.names) == (call in named), text

        (spaces,) = (
            each.allowed for each in grants_of(report, AllowedNames) if each.sort == "new namespaces"
        )
        for space in ("net", "ipc", "user", "mnt", "pid"):
            assert spaces.allows(space) == (space in theirs.get("RestrictNamespaces", space).split()), text


def test_random_units_score_as_systemd_scores_them(analyze, tmp_path):
    units = random_units(11, 12, ["RestrictAddressFamilies", "NoNewPrivileges", "DynamicUser"])
    write_files(tmp_path, units)
    for name, text in units.items():
        rows = json.loads(run(analyze, "security", "--offline=true", "--json=short", tmp_path / name))
        is_safe = {row["json_field"]: row["set"] for row in rows}
        report = read_config(MemoryFiles(units), "systemd", [name])
        assert (outcomes(report)[controls.ESCALATION] == "holds") == is_safe["NoNewPrivileges"], text
        (families,) = (
            each.allowed for each in grants_of(report, AllowedNames) if each.sort == "address families"
        )
        for family, row in (("AF_UNIX", "AF_UNIX"), ("AF_PACKET", "AF_PACKET"), ("AF_INET", "AF_INET_INET6")):
            assert families.allows(family) != is_safe[f"RestrictAddressFamilies_{row}"], text
