"""Hostile input is refused, or checked, within a 1 GiB memory cap."""

import resource
import subprocess
import sys

import pytest

from tests.specs import write_project
from tests.support import TODAY

GIB = 1024**3
LAUGHS = "x-0: &a0 x\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
WIDE = "x-a: &a {" + ", ".join(f"k{n}: v" for n in range(20_000)) + "}\nx-b: [" + "{<<: *a}, " * 20_000 + "]"
SPECS = {
    "large": (f"summary: {'x' * 2_000_000}", "larger than the limit"),
    "deep": (f"summary: {'[' * 400_000}", "nested more than"),
    "aliases": (f"{LAUGHS}out_of_scope: *a11", "aliases expand"),
    "merges": (WIDE, "aliases expand"),
    "nodes": (f"out_of_scope: [{'a,' * 400_000}]", "keys and values"),
    "wrong items": (f"out_of_scope: [{'[],' * 2000}]", "too many problems"),
    "wrong keys": ("".join(f"key{n}: a\n" for n in range(70_000)), "more keys do not belong"),
    "wrong controls": ("controls:\n" + "".join(f" a.b{n}: unknown\n" for n in range(2000)), "no control"),
    "entries": ("controls:\n" + "".join(f" a.b{n}: unknown\n" for n in range(45_000)), "2,000 entries"),
    "duplicates": ("summary: a\n" * 80_000, "written twice"),
    "environments": (
        "environments:\n" + "".join(f" e{n}: {{inherits: demo/e0}}\n" for n in range(2000)),
        "more than 200",
    ),
}


@pytest.mark.parametrize(("spec", "words"), SPECS.values(), ids=SPECS)
def test_refusal(tmp_path, spec, words):
    done = subprocess.run(
        [sys.executable, "-m", "posture", "check", "--today", TODAY],
        cwd=write_project(tmp_path, spec),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB)),
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert words in done.stdout
