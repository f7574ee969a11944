"""No line can be added to, or taken from, the example's Compose file to give the grader more unnoticed."""

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.readers.compose.table import SERVICE
from posture.deploy.verdict import STRENGTH
from tests.deploy.support import outcomes, read
from tests.deploy.test_compose_table import AROUND, VALUES
from tests.support import REPOSITORY, from_yaml, to_yaml

TEXT = (REPOSITORY / "examples/compose/compose.yaml").read_text("utf-8")
# In this file these give nothing: they only restrict, it has no network, or a limit is already set.
HARMLESS = """
    blkio_config cpu_count cpu_percent cpu_period cpu_quota cpuset deploy extends extra_hosts ports
    storage_opt
"""


def is_stopped(text):
    before, after = (
        read("compose", text=each, target="grader", variables={"GRADER_MEMORY": "512m"})
        for each in (TEXT, text)
    )
    was, now = outcomes(before), outcomes(after)
    return bool(gains(before, after)) or any(STRENGTH[now[key]] < STRENGTH[was[key]] for key in was)


@pytest.mark.parametrize(
    "key", sorted(VALUES.keys() - from_yaml(TEXT)["services"]["grader"].keys() - set(HARMLESS.split()))
)
def test_an_added_setting_is_stopped(key):
    assert SERVICE[key].role != "inert"
    line = to_yaml({key: VALUES[key][-1]}, default_flow_style=True, width=999).strip()[1:-1]
    assert is_stopped(f"{TEXT}    {line}\n{to_yaml(AROUND)}")


@pytest.mark.parametrize(
    "line",
    [
        "  read_only: true",
        "  cap_drop: [ALL]",
        '  security_opt: ["no-new-privileges:true"]',
        '    user: "10001:10001"',
        "    shm_size: 1m",
        "    network_mode: none",
        "    mem_limit: ${GRADER_MEMORY}",
        "    memswap_limit: ${GRADER_MEMORY}",
        "    cpus: 1",
        "    pids_limit: 32",
    ],
)
def test_a_removed_line_is_stopped(line):
    assert is_stopped(TEXT.replace(f"\n{line}\n", "\n"))


@pytest.mark.parametrize(
    "line", ["network_mode: service:grader", "pid: service:grader", "volumes_from: [grader]"]
)
def test_a_neighbour_that_joins_it_is_stopped(line):
    assert is_stopped(TEXT.replace("    ports:", f"    {line}\n    ports:"))


@pytest.mark.parametrize("space", ['"/tmp:size=33m"', '"/tmp"', '"/tmp:size=32m", "/a:size=1k"'])
def test_more_scratch_space_is_stopped(space):
    assert is_stopped(TEXT.replace('"/tmp:size=32m"', space))
