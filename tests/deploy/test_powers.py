import pytest

from tests.deploy.support import named, outcomes, read


@pytest.mark.parametrize(
    ("format", "edits"),
    [
        ("compose", {"# service": "privileged: true"}),
        ("compose", {"# service": "cap_add: [SYS_ADMIN]"}),
        ("kubernetes", {"# context": "privileged: true"}),
        ("command", {"--read-only": "--read-only --privileged"}),
    ],
)
def test_a_power_over_the_host_leaves_no_wall_confirmed(format, edits):
    found = outcomes(read(format, edits))
    assert "holds" not in {found[each] for each in named("host-paths socket read-only-base network")}
