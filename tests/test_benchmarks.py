"""The benchmarks still run. What they measure is not judged here."""

import subprocess
import sys

import pytest

from tests.support import REPOSITORY, require


@pytest.mark.parametrize(("script", "rows"), [("check_speed.py", 7), ("build_speed.py", 3)])
def test_a_benchmark_prints_its_table(script, rows):
    require("check-jsonschema")
    command = [sys.executable, REPOSITORY / "benchmarks" / script, "--rounds", "1", "--specs", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.splitlines()) == 2 + rows
