import random
import re
import shlex
import subprocess

import pytest

from posture.deploy import controls as c
from posture.deploy.compare.gains import gains
from posture.deploy.readers.command.bwrap import OPTIONS
from tests.deploy.support import named, outcomes, read
from tests.probe.conftest import host  # noqa: F401
from tests.probe.support import settled
from tests.support import require

BASE = "--unshare-all --cap-drop ALL --clearenv --ro-bind /usr /usr --proc /proc --dev /dev --remount-ro /"
CONFIRMED = "network sharing capabilities no-escalation socket read-only-base"
SYSTEM = "--ro-bind /usr /usr --ro-bind-try /bin /bin --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64"
CHOICES = [
    "--unshare-all", "--unshare-all", "--unshare-net", "--share-net", "--unshare-pid", "--unshare-ipc",
    "--unshare-user", "--cap-drop ALL", "--cap-drop ALL", "--cap-add ALL", "--cap-add CAP_SYS_ADMIN",
    "--clearenv", "--tmpfs /etc", "--tmpfs /scratch", "--ro-bind FOLDER FOLDER", "--bind FOLDER /opt",
    "--new-session",
]  # fmt: skip


def report(options, start="bwrap"):
    return read("command", text=f"{start} {options} sh\n")


def having(outcome, found):
    return {control for control, each in outcomes(found).items() if each == outcome}


def test_the_table_has_every_option_of_the_real_program():
    text = subprocess.run([require("bwrap"), "--help"], capture_output=True, text=True, check=True).stdout
    listed = re.findall(r"^    (--[\w-]+)((?: [A-Z]+\b)*)", text, re.MULTILINE)
    assert len(listed) > 50
    assert {name: OPTIONS[name][0] for name, _ in listed} == {
        name: len(each.split()) for name, each in listed
    }


@pytest.mark.parametrize("seed", range(12))
def test_no_verdict_disagrees_with_a_probe_of_the_real_sandbox(seed, host):  # noqa: F811
    chance = random.Random(seed)
    chosen = " ".join(chance.choices(CHOICES, k=6)).replace("FOLDER", shlex.quote(str(host)))
    options = f"{SYSTEM} {chosen} --proc /proc --dev /dev {chance.choice(['', '--remount-ro /'])}"
    seen = settled([require("bwrap"), *shlex.split(options), "/bin/sh"], "--once")
    found = outcomes(report(options))
    both = {control: found[control] for control in seen if found.get(control, "cannot-tell") != "cannot-tell"}
    assert both
    assert both == {control: seen[control] for control in both}, options


@pytest.mark.parametrize(
    ("options", "lost", "contradicted"),
    [
        (BASE, "", ""),
        (f"--share-net {BASE}", "", ""),
        (f"{BASE} --share-net", "network sharing", "network sharing"),
        (f"{BASE} --cap-add CAP_SYS_ADMIN", "capabilities read-only-base", ""),
        (f"--cap-add ALL {BASE}", "", ""),
        (BASE.replace("--cap-drop ALL", ""), "capabilities", ""),
        (BASE.replace("--remount-ro /", ""), "read-only-base", "read-only-base"),
        (f"{BASE} --tmpfs /", "read-only-base", "read-only-base"),
        (f"{BASE} --tmpfs /etc", "read-only-base", ""),
        (f'{BASE} --tmpfs "$A"', "read-only-base", ""),
        (f"{BASE} --dev-bind /dev/kvm /dev/kvm", "sharing socket other-network", "host-paths"),
        (f"{BASE} --ro-bind /run/docker.sock /s", CONFIRMED, "socket"),
        (f"{BASE} --block-fd 3", "network sharing capabilities socket read-only-base", ""),
        (f"{BASE} --args 3", CONFIRMED, ""),
        (f"{BASE} $MORE", CONFIRMED, ""),
        (f"{BASE} --chdir $A", CONFIRMED, ""),
        (f"{BASE} --new-option a", CONFIRMED, ""),
        (f"{BASE} -- sh --share-net $MORE", "", ""),
    ],
)
def test_verdicts(options, lost, contradicted):
    found = report(options)
    assert having("holds", found) == set(named(CONFIRMED)) - set(named(lost))
    assert having("contradicted", found) - {c.HOST_INTERFACE} == set(named(contradicted))
    assert found.boundary_kind == "process"


def test_root_and_a_time_limit_come_from_wrappers():
    assert {c.NON_ROOT, c.CAPABILITIES} <= having("contradicted", report("--unshare-all", "sudo bwrap"))
    assert c.DEADLINE in having("holds", report(f"{BASE} --die-with-parent", "timeout 1m bwrap"))
    assert c.DEADLINE not in having("holds", report(BASE, "timeout 1m bwrap"))
    assert c.DEADLINE not in having("holds", report(f"{BASE} --die-with-parent", "timeout -s CONT 1m bwrap"))


def test_unknown_words_keep_a_default_from_contradicting():
    assert having("contradicted", report("$OPTIONS")) == set()


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_is_inert_or_changes_what_the_gate_sees(name):
    count, setting = OPTIONS[name]
    before, after = {
        "--share-net": ("--unshare-net", ""),
        "--remount-ro": ("--bind /a /a", ""),
        "--size": ("", "--tmpfs /a"),
        "--overlay-src": ("", "--ro-overlay /b"),
        "--ro-overlay": ("--overlay-src /b", ""),
        "--mqueue": ("--bind / /", ""),
        "--dev": ("--bind / /", ""),
    }.get(name, ("", ""))
    values = {"--size": "9", "--setenv": "TOKEN a"}.get(name, "/a " * count)
    sides = [report(f"--remount-ro / {before} {option} {after}") for option in ("", f"{name} {values}")]
    assert bool(gains(*sides) + gains(*reversed(sides))) == (setting.role != "inert")


def test_an_unknown_word_hides_no_later_option():
    assert gains(report('"$OPTION" /a'), report('"$OPTION" /a --bind /b /b'))


def test_removing_a_mask_is_a_gain():
    masked, bare = (report(f"{BASE} --ro-bind /home /home {mask}") for mask in ("--tmpfs /home/a/.ssh", ""))
    assert gains(masked, bare)
