import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.support import EXAMPLE

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def example(tmp_path):
    """A copy of the snippet-runner project that a test may edit."""
    return shutil.copytree(EXAMPLE, tmp_path / "project")
