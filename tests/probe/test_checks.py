"""Reports that no launcher in these tests can give: other kernels, other runtimes, damaged lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posture.probe.canaries import Canaries
from posture.probe.payload import PayloadReport
from posture.probe.record import CONFIRMABLE, NETWORK_CONTROLS
from posture.probe.run import judge
from posture.probe.trial import Trial

ROOT = "1 0 0:1 / / ro,relatime shared:1 master:2 - overlay overlay rw"
HEADINGS = ["Inter-|   Receive", " face |bytes"]
HOST = {"kernel": ["host"], "namespace": ["pid:[1]", "ipc:[2]", "net:[3]"]}


def status(**changes):
    masks = dict.fromkeys(("CapInh", "CapPrm", "CapEff", "CapBnd"), 0)
    fields = {"Pid": "7", "Uid": "0 0 0 0", "NoNewPrivs": "1"} | masks | changes
    return [
        f"{name}:\t{value:016x}" if isinstance(value, int) else f"{name}:\t{value}"
        for name, value in fields.items()
        if value is not None
    ]


TIGHT = {
    "pid": ["7"],
    "kernel": ["host"],
    "status": status(),
    "mount": [ROOT],
    "interface": [*HEADINGS, "    lo: 0 0"],
    "tcp": ["  sl  local_address rem_address   st"],
    "udp": ["  sl  local_address rem_address   st"],
    "namespace": ["pid:[11]", "ipc:[12]", "net:[13]"],
}


def judged(*launches):
    return judge(Trial(Canaries([], "canary", "marker"), PayloadReport(HOST), launches))


def outcomes(changes, reached=False):
    return {
        control: found.outcome for control, found in judged(PayloadReport(TIGHT | changes, reached)).items()
    }


def confirmed(changes):
    return {control for control, outcome in outcomes(changes).items() if outcome == "holds"}


def test_the_reader_accepts_exactly_what_the_checks_can_confirm():
    assert confirmed({}) == CONFIRMABLE


def test_root_in_a_guest_kernel_is_not_root_on_the_host():
    as_the_host = {"owns-proc": ["yes"], "namespace": HOST["namespace"]}
    for control in ("privilege.non-root", "privilege.no-host-sharing"):
        assert outcomes(as_the_host)[control] == "contradicted"
        assert outcomes(as_the_host | {"kernel": ["guest"]})[control] == "cannot-tell"
        assert outcomes(as_the_host | {"kernel": [""]})[control] == "cannot-tell"


def test_nobody_in_a_user_namespace_only_seems_to_own_proc():
    nobody = {"owns-proc": ["yes"], "status": status(Uid="65534 65534 65534 65534")}
    assert outcomes(nobody)["privilege.non-root"] == "cannot-tell"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"CapPrm": 0xA80425FB, "CapBnd": 0xA80425FB}, "contradicted"),
        ({"CapPrm": 1 << 21}, "contradicted"),
        ({"CapBnd": 0xA80425FB, "NoNewPrivs": "0"}, "contradicted"),
        ({"CapBnd": 0xA80425FB}, "cannot-tell"),
        ({"CapInh": 1}, "cannot-tell"),
        ({"CapEff": 1 << 63}, "cannot-tell"),
        ({"CapBnd": None}, "cannot-tell"),
        ({"CapEff": "0000"}, "cannot-tell"),
    ],
)
def test_capabilities(fields, expected):
    assert outcomes({"status": status(**fields)})["privilege.capabilities"] == expected


def test_capabilities_that_were_added_back_are_named():
    reason = judged(PayloadReport(TIGHT | {"status": status(CapPrm=0x2400)}))["privilege.capabilities"].reason
    assert "CAP_NET_BIND_SERVICE and CAP_NET_RAW" in reason


@pytest.mark.parametrize(
    ("mounts", "expected"),
    [
        (["1 0 0:1 / / rw - squashfs /dev/vda ro"], "holds"),
        ([ROOT, "2 1 8:1 /pods/x/etc-hosts /etc/hosts rw - ext4 /dev/sda rw"], "holds"),
        ([ROOT, r"2 1 0:2 / /usr\040data rw - tmpfs  rw"], "holds"),
        (["1 0 0:1 / / rw - ext4 /dev/vda rw,errors=remount-ro"], "contradicted"),
        ([ROOT, "2 1 0:2 / /usr ro - tmpfs x rw", "3 2 0:3 / /usr rw - tmpfs x rw"], "contradicted"),
        ([ROOT, "2 1 0:2 / /usr rw - tmpfs x rw", "3 2 0:3 / /usr ro - tmpfs x rw"], "cannot-tell"),
        ([ROOT, "2 1 0:2 / /usr/bin/env rw - tmpfs x rw"], "cannot-tell"),
        ([ROOT, "a line in some other format"], "cannot-tell"),
        (["2 1 0:2 / /usr ro - tmpfs x rw"], "cannot-tell"),
        ([], "cannot-tell"),
    ],
)
def test_read_only_base(mounts, expected):
    assert outcomes({"mount": mounts})["filesystem.read-only-base"] == expected


def test_what_cap_sys_admin_could_undo_is_not_confirmed():
    found = judged(PayloadReport(TIGHT | {"status": status(CapPrm=1 << 21)}))
    for control in ("filesystem.read-only-base", *NETWORK_CONTROLS):
        assert (found[control].outcome, "CAP_SYS_ADMIN" in found[control].reason) == ("cannot-tell", True)


def test_a_masked_socket_is_not_a_mounted_one():
    masked = [ROOT, "2 1 0:2 /null /run/docker.sock ro - devtmpfs dev rw"]
    assert outcomes({"mount": masked})["filesystem.no-control-socket"] == "cannot-tell"


@pytest.mark.parametrize(
    "changes",
    [
        {"interface": [*HEADINGS, "lo: 0", "eth0: 0"]},
        {"interface": [*HEADINGS, "lo: 0", "lo0: 0"]},
        {"interface": HEADINGS},
        {"namespace": HOST["namespace"]},
        {"namespace": HOST["namespace"], "kernel": [""]},
        {"tcp": [*TIGHT["tcp"], "0: 0100007F:0C38 00000000:0000 0A"]},
        {"udp": [*TIGHT["udp"], "0: 0B00007F:0035 00000000:0000 07"]},
        {"tcp": []},
    ],
)
def test_a_network_that_may_be_open_is_not_confirmed(changes):
    assert confirmed(changes) == CONFIRMABLE - set(NETWORK_CONTROLS)


def test_reaching_the_listener_outweighs_an_empty_namespace():
    found = outcomes({}, reached=True)
    assert found["network.no-internal-reach"] == "contradicted"
    assert "holds" not in {found[control] for control in NETWORK_CONTROLS}


def test_the_worse_of_two_launches_decides():
    good, bad = PayloadReport(TIGHT), PayloadReport(TIGHT | {"status": status(NoNewPrivs="0", CapBnd=None)})
    for launches in ((good, bad), (bad, good)):
        assert judged(*launches)["privilege.no-escalation"].outcome == "contradicted"
        assert judged(*launches)["privilege.capabilities"].outcome == "cannot-tell"


def test_a_failed_positive_control_is_reported():
    found = judged(PayloadReport(TIGHT))
    assert "even with no sandbox" in found["data.no-ambient-secrets"].reason
    assert "even with no sandbox" in found["filesystem.host-paths"].reason


@given(st.sampled_from(sorted(set(TIGHT) - {"kernel"})), st.lists(st.text().map("hush{}".format), max_size=4))
def test_garbage_in_place_of_a_fact_confirms_less_and_is_never_quoted(key, lines):
    assert confirmed({key: lines}) < CONFIRMABLE
    assert not any("hush" in found.reason for found in judged(PayloadReport(TIGHT | {key: lines})).values())
