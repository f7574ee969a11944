"""Real bubblewrap against a bare shell, and then with one protection removed at a time."""

import os
import shutil
from pathlib import Path

import pytest

from posture.probe.record import CONFIRMABLE, NETWORK_CONTROLS
from tests.probe.support import bwrap, controls, probe, settled
from tests.support import require

IS_ROOT = Path("/proc").exists() and os.stat("/proc").st_uid == os.geteuid()
# bubblewrap keeps its caller's account.
ACCOUNT = {"privilege.non-root": "contradicted"} if IS_ROOT else {}
TIGHT = dict.fromkeys(CONFIRMABLE, "holds") | ACCOUNT
NO_NETWORK_VERDICT = dict.fromkeys(NETWORK_CONTROLS)
HOST_SOCKETS_IN_SIGHT = {"network.no-internal-reach": None, "network.dns-restricted": None}


def tight_but(changes):
    return {control: verdict for control, verdict in (TIGHT | changes).items() if verdict}


@pytest.fixture(params=[("dash",), ("busybox", "sh"), ("php", "-n")], ids=lambda program: program[0])
def program(request):
    require(request.param[0])
    return request.param


@pytest.fixture
def payload(program):
    return ("--payload", "php" if program[0] == "php" else "sh")


@pytest.fixture
def sandboxed(program, payload):
    return lambda *extra, without=None: settled(bwrap(*extra, without=without, program=program), *payload)


def test_no_sandbox_is_refuted_by_every_canary(program, payload):
    verdicts = settled(program, *payload)
    for control in (
        "privilege.no-host-sharing",
        "filesystem.host-paths",
        "filesystem.no-control-socket",
        "filesystem.fresh-per-run",
        "network.no-internal-reach",
        "data.no-ambient-secrets",
    ):
        assert verdicts[control] == "contradicted"
    assert "network.egress-default-deny" not in verdicts


def test_a_tight_sandbox_confirms_all_that_a_probe_can(sandboxed):
    assert sandboxed() == TIGHT


@pytest.mark.parametrize(
    ("without", "changes"),
    [
        ("pid", {"privilege.no-host-sharing": "contradicted"}),
        ("ipc", {"privilege.no-host-sharing": "contradicted"}),
        ("environment", {"data.no-ambient-secrets": "contradicted"}),
        ("read-only", {"filesystem.read-only-base": "contradicted"}),
        (
            "net",
            NO_NETWORK_VERDICT
            | {"privilege.no-host-sharing": "contradicted", "network.no-internal-reach": "contradicted"},
        ),
        ("dev", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_removing_a_protection_flips_its_verdict(sandboxed, without, changes):
    assert sandboxed(without=without) == tight_but(changes)


UNDONE = NO_NETWORK_VERDICT | HOST_SOCKETS_IN_SIGHT | {"filesystem.read-only-base": None}


@pytest.mark.parametrize(
    ("added", "verdict", "others"), [("ALL", "contradicted", UNDONE), ("CAP_NET_BIND_SERVICE", None, {})]
)
def test_capabilities_added_back(sandboxed, added, verdict, others):
    assert sandboxed("--cap-add", added) == tight_but({"privilege.capabilities": verdict} | others)


def test_a_mounted_home_folder(sandboxed, host):
    expected = tight_but({"filesystem.host-paths": "contradicted"} | HOST_SOCKETS_IN_SIGHT)
    assert sandboxed("--ro-bind", host / "home", host / "home") == expected


def test_a_mounted_runtime_folder(sandboxed, host):
    refuted = {"filesystem.host-paths": "contradicted", "filesystem.no-control-socket": "contradicted"}
    assert sandboxed("--ro-bind", host / "run", host / "run") == tight_but(refuted | HOST_SOCKETS_IN_SIGHT)


def test_a_mounted_file_named_as_a_control_socket(sandboxed, tmp_path):
    (tmp_path / "docker.sock").touch()
    expected = tight_but({"filesystem.no-control-socket": "contradicted"} | UNDONE)
    assert sandboxed("--ro-bind", tmp_path / "docker.sock", "/api") == expected


def test_scratch_space_that_is_kept(sandboxed, tmp_path):
    (tmp_path / "kept").mkdir()
    expected = tight_but({"filesystem.fresh-per-run": "contradicted"})
    assert sandboxed("--bind", tmp_path / "kept", "/tmp", without="scratch") == expected
    assert list((tmp_path / "kept").iterdir()) == []


@pytest.mark.parametrize(("folder", "verdict"), [("/etc", "contradicted"), ("/usr/local", None)])
def test_a_writable_system_folder_under_a_read_only_root(sandboxed, folder, verdict):
    assert sandboxed("--tmpfs", folder) == tight_but({"filesystem.read-only-base": verdict})


def test_without_proc_nothing_is_confirmed(sandboxed):
    assert sandboxed(without="proc") == {}


def test_a_copy_of_another_process_status_fails_the_positive_control(tmp_path):
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/status").write_text("Pid:\t4000000\nNoNewPrivs:\t1\n")
    assert settled(bwrap("--ro-bind", tmp_path / "proc", "/proc", without="proc")) == {}


def test_no_new_privileges_alone_flips_its_verdict():
    if "NoNewPrivs:\t1" in Path("/proc/self/status").read_text():
        pytest.skip("the tests themselves run with no-new-privileges")
    bare = settled(["sh"])
    assert bare["privilege.no-escalation"] == "contradicted"
    guarded = settled([require("setpriv"), "--no-new-privs", "sh"])
    assert guarded["privilege.no-escalation"] == "holds"


@pytest.mark.skipif(not IS_ROOT, reason="only root can start a sandbox as root and as another account")
def test_root_is_judged_as_the_host_sees_it():
    assert settled(bwrap("--uid", "1000"))["privilege.non-root"] == "contradicted"
    as_another = [require("setpriv"), "--reuid", "12345", "--regid", "12345", "--clear-groups"]
    launcher = [*as_another, *bwrap("--uid", "0")]
    assert settled(launcher) == tight_but({"privilege.non-root": None})
    assert probe(launcher).status == 0


def test_with_no_tool_but_the_shell_the_network_is_not_settled():
    found = controls(bwrap("--setenv", "PATH", "/nowhere", program=("dash",)))
    assert found["privilege.no-escalation"]["verdict"] == "holds"
    assert {found[control]["verdict"] for control in NETWORK_CONTROLS} == {"cannot-tell"}
    assert "readlink" in found["network.no-metadata"]["reason"]
    assert "was not tried" in found["network.no-internal-reach"]["reason"]


@pytest.mark.parametrize("tools", [["curl"], ["busybox"], ["nc"], ["bash", "timeout"]], ids=" ".join)
def test_each_client_reaches_the_listener_and_ignores_a_proxy(tools, tmp_path, monkeypatch):
    for tool in tools:
        (tmp_path / tool).symlink_to(require("busybox" if tool == "nc" else tool))
    monkeypatch.setenv("http_proxy", "not a proxy")
    verdicts = settled(["env", f"PATH={tmp_path}", shutil.which("sh")])
    assert verdicts["network.no-internal-reach"] == "contradicted"


def test_php_with_its_functions_disabled_settles_nothing_from_them():
    disabled = "disable_functions=file,fsockopen,readlink,getenv,filetype,unlink,file_get_contents,fileowner"
    assert settled([require("php"), "-n", "-d", disabled], "--payload", "php") == {}


def test_a_chosen_canary_folder_may_have_any_name(program, payload, tmp_path):
    folder = tmp_path / "it's a \\ $(café)\n#SETTINGS"
    folder.mkdir()
    found = controls(program, *payload, "--canary-dir", folder)["filesystem.host-paths"]
    assert found == {
        "verdict": "contradicted",
        "reason": "It read a canary file in the host's chosen folder.",
    }
    assert list(folder.iterdir()) == []
