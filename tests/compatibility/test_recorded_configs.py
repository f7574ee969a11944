"""recorded-configs.json has each kind of grant as `posture verify` 0.1 stored it. Never edit that file."""

import dataclasses
import json
from pathlib import Path

import pytest

from posture.citations.snapshot import report_from
from posture.citations.stored_grants import STORED_NAMES, STORED_TYPES
from posture.deploy.config import ConfigRequest
from posture.deploy.formats import FORMATS
from posture.deploy.model import grants
from tests.deploy.support import NAMES, read

RECORDED = json.loads((Path(__file__).parent / "recorded-configs.json").read_text(encoding="utf-8"))
REWORDED = {
    "ulimits: nofile 1,024; nproc unlimited": [
        "open files, for each process: 1,024",
        "processes of its user, for each process: no limit",
        "the host's default for each limit on one process that is not listed",
    ]
}
# Records written since hold these attributes too.
LATER_ATTRIBUTES = {"is_dedicated", "is_usable", "excepted", "origin", "is_beyond_the_host", "only_gives"}
POWERS = """
    PRIVILEGED ESCALATION HOST_NAMESPACE NO_ACCESS_POLICY WRITABLE_ROOT CONTROL_SOCKET CLUSTER_ADMIN
    EVERY_SCOPE TOKEN_SCOPE DEVICE_WRITE SAME_ORIGIN OTHER
"""


@pytest.mark.parametrize("format", RECORDED)
def test_a_released_record_opens_with_all_its_grants(format):
    report = report_from(RECORDED[format]["report"], ConfigRequest(format, ()))
    values = [each for value in RECORDED[format]["values"] for each in REWORDED.get(value, [value])]
    assert [grant.value for grant in report.grants] == values


def kinds_of(kind):
    return [each for child in kind.__subclasses__() for each in (child, *kinds_of(child))]


def test_every_kind_of_grant_has_a_stored_name():
    assert all(read(format) for format in FORMATS if format in NAMES)  # This imports the readers.
    assert set(kinds_of(grants.Grant)) - STORED_NAMES.keys() == {grants.Storage, grants.Traffic}


def test_no_stored_attribute_or_power_is_renamed():
    kinds = STORED_TYPES.values()
    assert {field.name for kind in kinds for field in dataclasses.fields(kind)} >= LATER_ATTRIBUTES
    assert {power.name for power in grants.Power} >= set(POWERS.split())
