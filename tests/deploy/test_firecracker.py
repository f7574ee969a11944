import json
import random

import pytest

from posture.deploy.readers.firecracker.table import FIRECRACKER_KEYS
from tests.deploy.support import EVERYTHING, FIXTURES, assert_changes, case, fixture, gained, read
from tests.deploy.tables import (
    assert_json_row_is_honest,
    assert_only_widening_gains,
    keys_in_no_row,
    names_listed_in,
    rows_of,
)

CASES = [
    case("an unknown key that is null", {'"drives"': '"new-device": null, "drives"'}),
    case("an interface", {"[],": '[{"host_dev_name": "tap0"}],'}, unsure="network"),
    case("a vsock", {"null": '{"guest_cid": 3}'}, unsure="network socket"),
    case("writable by default", {', "is_read_only": true': ""}, no="read-only-base"),
    case("null is not true", {'"is_read_only": true': '"is_read_only": null'}, no="read-only-base"),
    case("a scratch disk", {'"drives": [': '"drives": [{"path_on_host": "a", "is_root_device": false}, '}),
    case("no root disk", {'"is_root_device": true': '"is_root_device": false'}, unsure="read-only-base"),
    case("a device of the host", {"base.ext4": "/dev/sda"}, unsure="host-paths"),
    case("an unknown key of a disk", {'"drive_id"': '"shared_folder": "/", "drive_id"'}, unsure=EVERYTHING),
    case("no machine-config", {'{"vcpu_count": 1, "mem_size_mib": 256}': "null"}),
    case("a top-level key in snake case", {"network-interfaces": "network_interfaces"}, unsure=EVERYTHING),
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("firecracker", edits, **expected)


@pytest.mark.parametrize(
    ("path", "opens"), [("/dev/nvme0n1", True), ("/dev/mapper/guest-1", False), ("a", False)]
)
def test_a_disk_of_the_host_is_an_opening(path, opens):
    assert bool(read("firecracker", {"base.ext4": path}).opening) == opens


def limited(size):
    return {'"drive_id"': f'"rate_limiter": {{"ops": {{"size": {size}, "refill_time": 1000}}}}, "drive_id"'}


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ({}, {"256": "512"}),
        ({}, {'"vsock"': '"memory-hotplug": {"total_size_mib": 128}, "vsock"'}),
        ({}, {"[],": '[{"host_dev_name": "tap0"}],'}),
        ({}, {"true}]": 'true}, {"path_on_host": "data.ext4", "is_read_only": true}]'}),
        (limited(10), limited(20)),
        (limited(10), {}),
    ],
)
def test_only_the_widening_is_a_gain(narrow, wide):
    assert_only_widening_gains("firecracker", narrow, wide)


def test_a_new_kernel_and_root_image_gain_nothing():
    assert gained("firecracker", {"vmlinux": "vmlinux-6.1", "base.ext4": "base-2.ext4"}) == []


def test_the_table_has_every_key_of_firecrackers_config():
    assert keys_in_no_row(names_listed_in(FIXTURES / "firecracker-keys.txt"), FIRECRACKER_KEYS) == []


def document_with_every_device():
    bucket = {"size": 100, "refill_time": 100}
    limiter = {"bandwidth": bucket, "ops": bucket}
    disk = {"path_on_host": "data", "rate_limiter": limiter}
    return json.loads(fixture("firecracker")) | {
        "drives": [disk],
        "pmem": [disk | {"path_on_host": "more"}],
        "network-interfaces": [{"rx_rate_limiter": limiter, "tx_rate_limiter": limiter}],
        "entropy": {"rate_limiter": limiter},
        "mmds-config": {"network_interfaces": ["a"]},
        "memory-hotplug": {"total_size_mib": 128},
        "vsock": {},
    }


SWITCHES = ("smt", "ht_enabled", "is_root_device", "is_read_only", "root_device", "read_only")
VALUES = {
    **dict.fromkeys(SWITCHES, (False, True)),
    "version": ("V1", "V2"),
    "network_interfaces": ([], ["a"]),
}


@pytest.mark.parametrize(
    "name", [name for name, row in rows_of(FIRECRACKER_KEYS).items() if row.inside is None]
)
def test_a_change_to_any_key_is_inert_or_shows(name):
    values = VALUES.get(name.rpartition(".")[2]) or random.Random(name).sample(range(1, 32), 2)
    row = rows_of(FIRECRACKER_KEYS)[name]
    assert_json_row_is_honest("firecracker", document_with_every_device(), name, row, values)


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    {"[],": "[{}],"},
    {"null": "{}"},
    {'"is_read_only": true': '"is_read_only": false'},
    {"base.ext4": "/dev/sda"},
]
