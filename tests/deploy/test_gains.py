from dataclasses import replace

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.model.grants import Capability
from tests.deploy.support import read


@pytest.mark.parametrize("earlier", ["NET_ADMIN", "ALL"])
def test_a_capability_that_takes_effect_on_the_host_is_a_gain(earlier):
    report = read("compose")

    def having(name, over_host):
        return replace(report, grants=(Capability(name, over_host=over_host, span=report.span),))

    assert [each.after for each in gains(having(earlier, False), having("NET_ADMIN", True))] == ["NET_ADMIN"]
    assert gains(having(earlier, True), having("NET_ADMIN", False)) == []
