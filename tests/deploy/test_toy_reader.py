"""The reader in docs/extending.md gets the shared rules without asking for them."""

import json
import re
import sys
from types import ModuleType

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.config import read_config
from posture.deploy.formats import FORMATS, Format
from tests.deploy.support import MemoryFiles, named, outcomes
from tests.support import REPOSITORY

HARDENED = "non-root sharing capabilities host-paths socket network"


@pytest.fixture
def read(monkeypatch):
    (source,) = re.findall(
        r"```python\n(.*?)```", (REPOSITORY / "docs/extending.md").read_text("utf-8"), re.S
    )
    module = ModuleType("posture.deploy.readers.toy")
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(FORMATS, "toy", Format("toy", "toy:ToyReader", "container"))
    return lambda **box: read_config(MemoryFiles({"a": json.dumps({"uid": 1000, **box})}), "toy", ["a"])


@pytest.mark.parametrize(
    ("box", "confirmed"),
    [
        ({}, HARDENED),
        ({"capabilities": ["SYS_ADMIN"]}, "non-root sharing"),
        ({"folders": ["/var/run"]}, ""),
        ({"network": True}, "non-root sharing capabilities host-paths socket"),
        ({"new": 1}, ""),
    ],
)
def test_it_confirms_only_what_nothing_can_undo(read, box, confirmed):
    report = read(**box)
    assert {control for control, outcome in outcomes(report).items() if outcome == "holds"} == set(
        named(confirmed)
    )
    assert bool(gains(read(), report)) == bool(box)
