from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posture.assess.depth import barriers_of
from posture.spec.model import Boundary
from posture.spec.vocabulary import BoundaryKind
from tests.specs import assessed, check, of_rule, write_project
from tests.support import edit

OPEN = ", bypassed: It only prevents accidents."


def project(folder, boundaries, execution="runs", more=""):
    """Boundaries are named b0, b1 and so on, and each protects the asset of its number."""
    if not isinstance(boundaries, str):
        entries = (f"b{n}: {{name: B, protects: a{n}, kind: {kind}}}" for n, kind in enumerate(boundaries))
        boundaries = f"{{{', '.join(entries)}}}"
    assets = ", ".join(f"a{n}: {{name: A, sensitivity: low}}" for n in range(4))
    environment = f"{{name: W, execution: {execution}, boundaries: {boundaries}}}"
    return write_project(folder, f"assets: {{{assets}}}\nenvironments: {{worker: {environment}}}\n{more}")


@pytest.mark.parametrize(
    ("boundaries", "depth", "environment_class"),
    [
        ("unknown", None, "host"),
        ("none", 0, "host"),
        (["process", "container"], 1, "host"),
        (["container", "microvm", "process"], 3, "host"),
        (["container", "userspace-kernel", "process", "container"], 3, "host"),
        (["process", "wasm", "container"], 2, "host"),
        (["process", f"vm{OPEN}", "container"], 1, "host"),
        (["microvm, rests_on: b1", "process"], 1, "host"),
        (["wasm, rests_on: b1", "language-isolate", "browser"], 2, "browser"),
        (["wasm", "language-isolate"], 2, "runtime"),
        (["wasm", f"container{OPEN}"], 1, "runtime"),
        (["browser", "process"], 2, "host"),
        (["wasm", f"browser{OPEN}"], 1, "runtime"),
        ([f"wasm{OPEN}", f"other{OPEN}"], 0, "host"),
    ],
)
def test_depth_and_class(tmp_path, boundaries, depth, environment_class):
    environment = assessed(project(tmp_path, boundaries))
    assert (environment.depth, environment.environment_class) == (depth, environment_class)


@pytest.mark.parametrize("line", ["privileged: true", "volumes: ['/var/run/docker.sock:/s:ro']"])
def test_a_privileged_config_opens_its_boundary(example, line):
    edit(example / "deploy/compose.yaml", "cpus: 1", f"cpus: 1\n    {line}")
    worker = assessed(example, "snippet-runner/worker")
    assert (worker.depth, [asset.id for asset in worker.unguarded]) == (1, ["guest"])


def test_what_a_failure_takes_with_it(tmp_path):
    boundaries = assessed(project(tmp_path, ["process", "container", "microvm", f"process{OPEN}"])).boundaries
    inner, outer = boundaries["b0"].failure, boundaries["b2"].failure
    assert (inner.falls_with, inner.still_holds, inner.depth_left) == (("b1",), ("b2",), 1)
    assert [asset.id for asset in inner.reachable] == ["a0", "a1"]
    assert (outer.still_holds, outer.reachable) == (("b0", "b1"), ())
    assert [asset.id for asset in outer.reachable_once_inner_fail] == ["a0", "a1", "a2", "a3"]


VETTED = "untrusted_code: {what: Code., submitters: vetted}\n"
EXPERT = "attackers: {a: {name: A, capability: novel-exploits, intent: indifferent}}"
ACCEPTED = "accepted: {no-boundary: {reason: R., by: Us, basis: temporary, until: 2027-06-01}}"


@pytest.mark.parametrize(
    ("boundaries", "execution", "more", "expected"),
    [
        ("none", "parsed", "", []),
        ("none", "may-run", "", [("no-boundary", "error")]),
        ("unknown", "runs", "", [("no-boundary", "error")]),
        ("unknown", "runs", ACCEPTED, [("no-boundary", "note")]),
        ("unknown", "runs", "authority: third-party", [("no-boundary", "note")]),
        (["vm"], "runs", "", [("single-barrier", "warning")]),
        (["vm"], "runs", VETTED, []),
        (["vm"], "runs", VETTED + EXPERT, [("single-barrier", "warning")]),
        (["container", "vm"], "runs", EXPERT, []),
    ],
)
def test_too_few_barriers(tmp_path, boundaries, execution, more, expected):
    findings = check(project(tmp_path, boundaries, execution, more))
    found = of_rule(findings, "no-boundary") + of_rule(findings, "single-barrier")
    assert [(each["rule"], each["level"]) for each in found] == expected


@given(st.lists(st.sampled_from(get_args(BoundaryKind)), min_size=2, max_size=6), st.data())
def test_opening_a_boundary_or_adding_rests_on_never_adds_depth(kinds, data):
    def depth(boundaries, open_ids=()):
        return len(set(barriers_of(boundaries, open_ids).values()))

    boundaries = {str(n): Boundary(kind=kind, name="B") for n, kind in enumerate(kinds)}
    one, other = data.draw(st.permutations(list(boundaries)))[:2]
    resting = {**boundaries, one: boundaries[one].replaced(rests_on=other)}
    assert depth(boundaries, {one}) <= depth(boundaries)
    assert depth(resting) <= depth(boundaries)
    assert depth(resting, {one}) <= depth(resting)
