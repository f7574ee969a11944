import random

import pytest

from posture.deploy import controls
from posture.deploy.compare.gains import gains
from posture.deploy.config import read_config
from posture.deploy.model.grants.limits import RLIMITS
from posture.deploy.readers.systemd.privileges import OTHER_COMMANDS
from posture.deploy.readers.systemd.table import DIRECTIVES
from posture.findings import InputError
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
from tests.deploy.tables import assert_only_widening_gains, assert_row_is_honest

NNP, FILTER, PRIVATE = "NoNewPrivileges=yes", "SystemCallFilter=@system-service", "PrivateNetwork=yes"
AS_ROOT = {"User=4000": "", "CapabilityBoundingSet=": "", NNP: ""}
OPEN = {"no": "network"}
ROOT = {"no": "non-root", "unsure": "host-paths socket other-network read-only-base"}
MAYBE_ROOT = {"unsure": f"non-root {ROOT['unsure']}"}
HOST_ROOT = {"RootDirectory=/srv/base": "", "TemporaryFileSystem=/dev/shm": ""}
EMPTY_ROOT = {"RootDirectory=/srv/base": "TemporaryFileSystem=/:ro", "ProtectSystem=strict": ""}
SEES_THE_HOST = {"no": "host-paths", "unsure": "socket other-network"}
NO_IP = "RestrictAddressFamilies=AF_UNIX\nSystemCallArchitectures=native"


def add(*lines):
    return {"# service": "\n".join(lines)}


def dropins(**contents):
    folders = {"own": "code-run.service.d", "prefix": "code-.service.d", "top": "service.d"}
    return {
        "files": {
            f"{folders[key.split('_')[0]]}/{key.split('_')[1]}.conf": f"[Service]\nProtectSystem={value}\n"
            for key, value in contents.items()
        }
    }


SYNTAX = [
    case("a trailing comment", {NNP: f"{NNP} # note"}, unsure="no-escalation"),
    case("the wrong case", {PRIVATE: PRIVATE.lower()}, no="network sharing", unsure=EVERYTHING),
    case("the wrong section", {PRIVATE: "", "# unit": PRIVATE}, **OPEN),
    case("an invalid value leaves the earlier one", add("PrivateNetwork=maybe", "MemoryMax=lots")),
    case("a later value wins", add("PrivateNetwork = Off"), **OPEN),
    case("a continued line swallows the next", {"=strict": "=strict\nSyslogIdentifier=a \\"}, **OPEN),
    case("comments inside a continued line", {PRIVATE: "PrivateNetwork=\\\n; note\n  yes"}),
    case("a placeholder", {"4000": "@USER@"}, **MAYBE_ROOT),
    case("a specifier", {"4000": "run-%i"}, **MAYBE_ROOT),
    case("a filled placeholder", {"4000": "{{ user }}"}, variables={"user": "root"}, **ROOT),
    case("a placeholder after a valid value", add("PrivateNetwork=${NET}"), unsure="network"),
    case("a drop-in", **dropins(own_10="no"), no="read-only-base"),
    case("a prefix's drop-in", **dropins(prefix_10="no"), no="read-only-base"),
    case("by file name across folders", **dropins(own_10="strict", top_20="no"), no="read-only-base"),
    case("the more specific of one name", **dropins(own_10="strict", top_10="no")),
    case(
        "a named drop-in of another name",
        files={"b.service.d/a.conf": "[Service]\nUser=0"},
        also=["b.service.d/a.conf"],
        **ROOT,
    ),
    case("a named fragment", files={"a.conf": "[Service]\nUser=0"}, also=["a.conf"], **ROOT),
]
PRIVILEGES = [
    case("~ restores all", add("CapabilityBoundingSet=~"), no="capabilities"),
    case("lines are unioned", add("CapabilityBoundingSet=CAP_KILL"), unsure="capabilities"),
    case("and subtracted", add("CapabilityBoundingSet=CAP_KILL", "CapabilityBoundingSet=~cap_kill")),
    case("a few dropped", {"BoundingSet=": "BoundingSet=~CAP_SYS_ADMIN"}, no="capabilities"),
    case("~ with an unknown name restores all", add("CapabilityBoundingSet=~CAP_NONE"), no="capabilities"),
    case("an empty filter removes it", add("SystemCallFilter="), no="host-interface"),
    case("a later ~ edits an allowlist", add("SystemCallFilter=~@mount")),
    case(
        "a first ~ makes a denylist", {FILTER: f"SystemCallFilter=~@mount\n{FILTER}"}, unsure="host-interface"
    ),
    case("DynamicUser forces", {"User=4000": "DynamicUser=yes", NNP: "NoNewPrivileges=no", "=strict": "=no"}),
    case("DynamicUser as root", {"User=4000": "DynamicUser=yes\nUser=root"}, **ROOT),
    case("an empty User", add("User="), **ROOT),
    case("PrivateUsers maps root to root", add("User=", "PrivateUsers=yes"), **ROOT),
    case("implied no-new-privileges", {NNP: ""}, unsure="no-escalation"),
    case(
        "not implied for root",
        AS_ROOT,
        no="non-root capabilities no-escalation",
        is_default_root=True,
    ),
    case(
        "+",
        {"=/usr/bin/run": "=-+/usr/bin/run"},
        no="privileged non-root no-escalation read-only-base",
        unsure="host-paths socket network",
    ),
    case(
        "+ on another command",
        add("ExecStartPre=+/usr/bin/prepare"),
        unsure="capabilities host-interface non-root no-escalation surroundings",
    ),
    case("+ that was reset", {"ExecStart=": "ExecStart=+/a\nExecStart=\nExecStart="}),
    case("!", {"=/usr/bin/run": "=!/usr/bin/run"}, no="non-root", unsure=f"{ROOT['unsure']} egress"),
    case("an unknown directive", add("ShareEverything=yes"), no="sharing", unsure=EVERYTHING),
    case("a directive of one's own", add("X-Owner=a", "StartLimitIntervalSec=5")),
    case(
        "an engine runs the code", {"/usr/bin/run": "/usr/bin/docker run a"}, no="sharing", unsure=EVERYTHING
    ),
    case("a credential", add("SetCredential=key:hunter2"), no="no-ambient-secrets"),
    case("unconfined", add("AppArmorProfile=unconfined"), no="mandatory-access"),
    case(
        "an ambient capability that undoes mounts",
        add("CapabilityBoundingSet=CAP_SYS_ADMIN", "AmbientCapabilities=CAP_SYS_ADMIN"),
        unsure="capabilities surroundings",
    ),
    case("every namespace", add("PrivateIPC=yes", "PrivatePIDs=yes"), unsure="sharing"),
]
NETWORK = [
    case("deny any", {PRIVATE: "IPAddressDeny=any\nIPAddressAllow=192.0.2.1"}, unsure="other-network"),
    case("allow beats deny", {PRIVATE: "IPAddressAllow=any\nIPAddressDeny=any"}, **OPEN),
    case("addresses take no quotes", {PRIVATE: 'IPAddressDeny="any"'}, **OPEN),
    case(
        "IPv6 left open",
        {PRIVATE: "IPAddressDeny=0.0.0.0/0"},
        no="egress no-internal-reach dns-restricted ingress-restricted",
        unsure="no-metadata",
    ),
    case("a slice can allow more", {PRIVATE: "IPAddressDeny=any\nSlice=a.slice"}, unsure="network"),
    case("no IP family", {PRIVATE: f"{NO_IP}\nSystemCallFilter=~@aio"}, unsure="other-network"),
    case("io_uring opens sockets", {PRIVATE: NO_IP}, unsure="network"),
    case(
        "so do 32-bit calls",
        {PRIVATE: "RestrictAddressFamilies=AF_UNIX\nSystemCallFilter=~@aio"},
        unsure="network",
    ),
    case(
        "a private range",
        {PRIVATE: "IPAddressDeny=any\nIPAddressAllow=10.0.0.0/8"},
        no="no-internal-reach",
        unsure="other-network",
    ),
    case("no Unix socket either", {PRIVATE: "IPAddressDeny=any\nRestrictAddressFamilies=AF_INET"}),
    case("a session leaves the cgroup", add("PAMName=login"), unsure="network memory cpu processes deadline"),
    case("families reset", {PRIVATE: "RestrictAddressFamilies=none\nRestrictAddressFamilies="}, **OPEN),
    case(
        "a list after none starts again",
        {PRIVATE: "RestrictAddressFamilies=none\nRestrictAddressFamilies=~AF_UNIX"},
        **OPEN,
    ),
    case("an IP family", {PRIVATE: "RestrictAddressFamilies=AF_UNIX AF_INET"}, **OPEN),
    case("a family denylist", {PRIVATE: "RestrictAddressFamilies=~AF_INET AF_INET6"}, unsure="network"),
    case(
        "a passed-in socket",
        {PRIVATE: "RestrictAddressFamilies=none"},
        files={"code-run.socket": "[Socket]\nListenDatagram=5000"},
        unsure="network",
    ),
    case("another's namespace", {"# unit": "JoinsNamespaceOf=a.service"}, unsure="network host-paths"),
    case(
        "the host's sockets", {"RootDirectory=/srv/base": ""}, no="host-paths", unsure="socket other-network"
    ),
]
FILES_AND_LIMITS = [
    case("ProtectSystem=full", {"=strict": "=full"}, no="read-only-base"),
    case("a scratch area", add("ReadWritePaths=-/var/lib/run")),
    case("the root again", add('ReadWritePaths=/tmp "/"'), no="read-only-base"),
    case("part of the base", add("ReadWritePaths=/usr/local"), unsure="read-only-base"),
    case("a bind", add("BindPaths=/srv/a:/a"), no="host-paths", unsure="other-network"),
    case(
        "a socket", add("BindReadOnlyPaths=-/run/docker.sock"), no="socket", unsure="host-paths other-network"
    ),
    case("either key resets binds", add("BindPaths=/srv/a", "BindReadOnlyPaths=")),
    case("TasksMax has a default", {"TasksMax=64": ""}, unsure="processes"),
    case("infinity", add("TasksMax=infinity", "MemoryMax=infinity"), no="processes memory"),
    case("a unit that systemd does not know", {"256M": "256m"}, no="memory"),
    case("a soft limit", {"MemoryMax": "MemoryHigh", "CPUQuota=50%": "CPUWeight=50"}, no="memory cpu"),
    case("a slice", {"CPUQuota=50%": "Slice=runs.slice"}, unsure="cpu"),
    case("oneshot ignores RuntimeMaxSec", add("Type=oneshot"), no="deadline"),
    case("oneshot's own limit", add("Type=oneshot", "TimeoutStartSec=1min 30s")),
    case("children outlive it", add("KillMode=process"), unsure="deadline"),
    case("it never finishes starting", add("Type=forking", "TimeoutStartSec=infinity"), unsure="deadline"),
    case("a step that never ends", add("ExecStartPost=/a", "TimeoutStartSec=0"), unsure="deadline"),
    case("a last signal that can be ignored", add("FinalKillSignal=SIGTERM"), unsure="deadline"),
    case("an empty time is ignored", add("RuntimeMaxSec=")),
    case("petabytes", {"256M": "1P"}),
    case("the older directive", {"MemoryMax": "MemoryLimit", "MemorySwapMax=0": ""}, unsure="memory"),
    case("swap left out", {"MemorySwapMax=0": ""}, unsure="memory"),
    case("a store of descriptors turns notifications on", add("FileDescriptorStoreMax=1"), unsure="deadline"),
    case(
        "which a newer one turns off",
        {"MemoryMax=256M": "MemoryLimit=256M\nMemorySwapMax=0"},
        unsure="memory",
    ),
    case("unlimited swap", add("MemorySwapMax=infinity"), unsure="memory"),
    case(
        "root and its cgroup",
        add("User=0", "ProtectControlGroups=no"),
        no="non-root",
        unsure=f"{ROOT['unsure']} memory cpu processes",
    ),
    case("the host's /dev", add("PrivateDevices=no"), unsure="host-paths"),
    case("the host's /dev/shm", add("TemporaryFileSystem="), unsure="host-paths"),
    case("an empty root", EMPTY_ROOT),
    case("strict outranks an empty root", {**EMPTY_ROOT, **add("ProtectSystem=strict")}, **SEES_THE_HOST),
    case("so does DynamicUser", {**EMPTY_ROOT, **add("DynamicUser=yes")}, **SEES_THE_HOST),
    case(
        "so does ReadOnlyPaths",
        {**EMPTY_ROOT, **add("ReadOnlyPaths=/")},
        no="host-paths",
        unsure="socket other-network read-only-base",
    ),
    case(
        "a folder of the host as its root",
        {"/srv/base": "/var"},
        no="socket",
        unsure="host-paths other-network",
    ),
    case("a state folder", add("StateDirectory=run"), no="host-paths", unsure="other-network"),
    case("a log file", add("StandardOutput=append:/var/log/run.log"), unsure="host-paths"),
    case(
        "a socket as its input",
        add("StandardInput=file:/run/docker.sock"),
        no="socket",
        unsure="host-paths network",
    ),
]
CASES = [*SYNTAX, *PRIVILEGES, *NETWORK, *FILES_AND_LIMITS]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("systemd", edits, **expected)


@pytest.mark.parametrize(
    ("target", "outcome"), [(None, "cannot-tell"), ("run@a.service", "contradicted"), ("run@b", "holds")]
)
def test_a_template_and_its_instances(target, outcome):
    files = {
        "units/run@.service": fixture("systemd", {"User=4000": ""}),
        "units/run@.service.d/10.conf": "[Service]\nUser=4000",
        "units/run@a.service.d/20.conf": "[Service]\nUser=root",
    }
    report = read_config(MemoryFiles(files), "systemd", ["units/run@.service"], target)
    assert outcomes(report)[controls.NON_ROOT] == outcome
    assert "units/run@.service.d/10.conf" in report.paths


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"[Service]": "[Service"}, "not closed"),
        ({"[Service]": "[service]"}, "no `.Service.` section"),
        (add("{% if hardened %}"), "unrendered template"),
        (add(".include /etc/base.service"), "no longer reads"),
    ],
)
def test_errors(edits, message):
    with pytest.raises(InputError, match=message):
        read("systemd", edits)


@pytest.mark.parametrize("settings", ["IPAddressDeny=any", "PrivateNetwork=yes\nProtectSystem=strict"])
def test_a_user_unit_confirms_neither_mounts_nor_network(settings):
    files = {"systemd/user/a.service": f"[Service]\nExecStart=/a\n{settings}"}
    found = outcomes(read_config(MemoryFiles(files), "systemd", list(files)))
    assert "holds" not in (found[controls.EGRESS], found[controls.READ_ONLY])


@pytest.mark.parametrize(("lines", "opens"), [("", True), ("User=box", False), ("User=@USER@", False)])
def test_root_with_every_capability_is_an_opening(lines, opens):
    report = read("systemd", text=f"[Service]\nExecStart=/a\nProtectSystem=strict\n{lines}")
    assert bool(report.opening) == opens
    assert (outcomes(report)[controls.READ_ONLY] == "holds") == (lines == "User=box")


def test_no_grant_shows_a_secret():
    lines = (
        "SetCredential=key:hunter2",
        "Environment=TOKEN=hunter2",
        "BindPaths=@S@",
        "InaccessiblePaths=@S@/a",
    )
    assert "hunter2" not in str(given(read("systemd", add(*lines), variables={"S": "/hunter2"})))


def test_an_instances_own_drop_in_is_compared():
    def report(dropin):
        files = {"a@.service": fixture("systemd"), "a@b.service.d/a.conf": f"[Service]\n{dropin}"}
        return read_config(MemoryFiles(files), "systemd", ["a@.service"])

    assert gains(report("MemoryMax=1M"), report("MemoryMax=1G"))
    assert not gains(report("Nice=1"), report("MemoryMax=1M"))


def on_host(*lines):
    return {**HOST_ROOT, **add(*lines)}


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ("ReadWritePaths=/srv/box", "ReadWritePaths=/srv/box /etc"),
        ("ReadWritePaths=/srv/box/a", "ReadWritePaths=/srv/box"),
        ("ReadWritePaths=/srv/box", "ProtectSystem=full"),
        ("ProtectSystem=full", "ProtectSystem=yes"),
        ("ProtectSystem=full", "ProtectSystem=full\nReadWritePaths=/etc/box"),
        ("ProtectHome=yes", "ProtectHome=read-only"),
        ("ProtectHome=read-only", ""),
        ("ProtectHome=yes", "ProtectHome=yes\nBindReadOnlyPaths=/root/.ssh"),
        ("InaccessiblePaths=/srv", "InaccessiblePaths=/srv/keys"),
        ("PrivateTmp=yes", ""),
        ("IPAddressDeny=any", ""),
        ("", "BindReadOnlyPaths=/srv/private/a"),
        ("", "SystemCallFilter=@mount @module"),
        ("SystemCallFilter=~@privileged", "SystemCallFilter=~@chown"),
        ("SystemCallFilter=\nSystemCallFilter=@basic-io", ""),
        ("RestrictNamespaces=yes", "RestrictNamespaces=user"),
        ("RestrictAddressFamilies=AF_UNIX", "RestrictAddressFamilies=~AF_PACKET"),
        ("ProtectProc=invisible", "ProtectProc=noaccess"),
        ("CapabilityBoundingSet=CAP_KILL", "CapabilityBoundingSet=~\nCapabilityBoundingSet=~CAP_SYS_ADMIN"),
        ("CapabilityBoundingSet=CAP_KILL", "CapabilityBoundingSet=CAP_KILL\nAmbientCapabilities=CAP_KILL"),
        ("MemoryMax=10%", "MemoryMax=20%"),
        ("MemoryMax=1G", "MemoryMax=1025M"),
        ("LimitNOFILE=64", "LimitNOFILE=64:128"),
        ("LimitNOFILE=64", ""),
        ("TasksMax=", "TasksMax=infinity"),
        ("", "RuntimeRandomizedExtraSec=1h"),
        (
            "PrivateNetwork=no\nIPAddressDeny=any",
            "PrivateNetwork=no\nIPAddressDeny=any\nIPAddressAllow=localhost",
        ),
        ("PrivateNetwork=no\nIPAddressDeny=link-local", "PrivateNetwork=no"),
        ("PrivateNetwork=no\nRestrictAddressFamilies=AF_UNIX", "PrivateNetwork=no"),
    ],
)
def test_only_the_widening_is_a_gain(narrow, wide):
    assert_only_widening_gains("systemd", on_host(narrow), on_host(wide))


def test_hardening_a_plain_unit_gains_nothing():
    plain = read("systemd", text="[Service]\nExecStart=/usr/bin/run")
    assert gains(plain, read("systemd", on_host("ReadWritePaths=/var/lib/run", "StateDirectory=run"))) == []


@pytest.mark.parametrize(
    "edits",
    [
        {"one submission": "code"},
        {"/usr/bin/run": "/usr/bin/run --verbose"},
        {"/srv/base": "/srv/base-2"},
        {"256M": "262144K", "30s": "0.5min", "=yes": "=true", "4000": "runner"},
        add("Environment=LOG_LEVEL=debug HOME=%h", "StandardOutput=journal", "TimeoutStopSec=20"),
    ],
)
def test_harmless_edits_gain_nothing(edits):
    assert gained("systemd", edits) == []


# For a directive that is not inert: a value other than `yes`, and what it needs beside it to have an effect.
OWN_ROOT = "RootDirectory=/srv/base"
CHANGES = {
    **dict.fromkeys(("ExecStart", *OTHER_COMMANDS), ("+/a", "")),
    **dict.fromkeys(("User", "Group", "SupplementaryGroups"), ("0", "")),
    **dict.fromkeys(("CapabilityBoundingSet", "AmbientCapabilities"), ("CAP_KILL", "")),
    **dict.fromkeys(("IPAddressDeny", "SocketBindDeny"), ("any", "")),
    **dict.fromkeys(("MemoryMax", "MemoryLimit", "MemorySwapMax", "MemoryHigh", "TasksMax"), ("{n}", "")),
    **dict.fromkeys(("MemoryLow", "MemoryMin"), ("{n}", "MemoryLimit=1G")),
    **dict.fromkeys(("RuntimeMaxSec", *(f"Limit{name}" for name in RLIMITS)), ("{n}", "")),
    **dict.fromkeys(("TimeoutSec", "TimeoutStartSec"), ("{n}", "Type=oneshot")),
    **dict.fromkeys(("TimeoutStopSec", "TimeoutAbortSec", "WatchdogSec"), ("{n}h", "RuntimeMaxSec=5")),
    **dict.fromkeys(("RootHash", "RootHashSignature", "RootVerity"), ("/a", "RootImage=/a.raw")),
    **dict.fromkeys(
        ("RootDirectory", "RootImage", "BindPaths", "BindReadOnlyPaths", "NoExecPaths"), ("/a", "")
    ),
    **dict.fromkeys(("ReadOnlyPaths", "ReadOnlyDirectories", "TemporaryFileSystem"), ("/a", "")),
    **dict.fromkeys(("InaccessiblePaths", "InaccessibleDirectories"), ("/a", "")),
    **dict.fromkeys(("ReadWritePaths", "ReadWriteDirectories"), ("/a", "ProtectSystem=strict")),
    **{
        f"{name}Directory": ("a", OWN_ROOT) for name in ("Runtime", "State", "Cache", "Logs", "Configuration")
    },
    **{f"Standard{name}": ("file:/a", "") for name in ("Input", "Output", "Error")},
    "PermissionsStartOnly": ("yes", "ExecStop=/a"),
    "RootDirectoryStartOnly": ("yes", f"ExecStop=/a\n{OWN_ROOT}"),
    "MountAPIVFS": ("no", OWN_ROOT),
    "Environment": ("TOKEN=a{n}", ""),
    "SystemCallArchitectures": ("native", ""),
    "RestrictAddressFamilies": ("AF_INET", ""),
    "ProtectProc": ("invisible", ""),
    "ProcSubset": ("pid", ""),
    "DevicePolicy": ("strict", ""),
    "KeyringMode": ("shared", ""),
    "MountFlags": ("shared", ""),
    "OOMScoreAdjust": ("-{n}", ""),
    "CPUSchedulingPolicy": ("rr", ""),
    "ExecPaths": ("/a", "NoExecPaths=/"),
    "IPAddressAllow": ("192.0.2.1", "IPAddressDeny=any"),
    "SocketBindAllow": ("{n}", "SocketBindDeny=any"),
    "CPUQuota": ("{n}%", ""),
    "Type": ("oneshot", "RuntimeMaxSec=5"),
    "RuntimeRandomizedExtraSec": ("{n}", "RuntimeMaxSec=5"),
    "NotifyAccess": ("all", "RuntimeMaxSec=5"),
    "RemainAfterExit": ("yes", "Type=oneshot\nTimeoutSec=5"),
    "KillMode": ("none", ""),
    "SendSIGKILL": ("no", "RuntimeMaxSec=5"),
    "FinalKillSignal": ("SIGTERM", "RuntimeMaxSec=5"),
}


@pytest.mark.parametrize("section", DIRECTIVES)
def test_a_change_to_any_directive_is_inert_or_shows(section):
    numbers = random.Random(section)
    for key, setting in DIRECTIVES[section].items():
        value, beside = CHANGES.get(key, ("yes", ""))
        before = f"[Service]\nUser=box\nExecStart=/usr/bin/run\n{beside}\n[{section}]\n"
        after = f"{before}{key.replace('*', 'A')}={value.format(n=numbers.randrange(2, 900))}"
        if key != "Alias":
            assert_row_is_honest(setting, read("systemd", text=before), read("systemd", text=after), key)


def test_the_drop_ins_of_an_alias_are_not_passed_over():
    files = {"b.service.d/a.conf": "[Service]\nUser=0"}
    assert not read("systemd", add("[Install]", "Alias=c.service"), files=files).unread
    assert read("systemd", add("[Install]", "Alias=b.service"), files=files).unread


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    {"User=4000": ""},
    {"RootDirectory=/srv/base": ""},
    {"NoNewPrivileges=yes": ""},
    {"=/usr/bin/run": "=+/usr/bin/run"},
    {"# service": "ExecStartPre=+/a"},
    {"# service": "CapabilityBoundingSet=CAP_SYS_ADMIN"},
    {"# service": "SystemCallFilter="},
    {"# service": "ReadWritePaths=/"},
    {"# service": "BindPaths=/run"},
    {"# service": "IPAddressAllow=any"},
    {"# service": "MemoryMax=infinity"},
    {"# service": "Type=oneshot"},
    {"# service": "KillMode=none"},
    {"PrivateNetwork=yes": "IPAddressDeny=any"},
    {"TasksMax=64": ""},
]
