"""What the files show about a boundary, and what that does to the depth."""

import pytest

from tests.specs import assessed, check, of_rule, write_project

POD = "pod: {kind: container, name: Pod, config: {format: kubernetes, files: pod.yaml}}"
GVISOR = "gvisor: {kind: userspace-kernel, name: gVisor, runtime: gvisor}"
PRIVILEGED = "securityContext: {privileged: true}"
HOST_ROOT = "volumeMounts: [{name: host, mountPath: /host}]"


def project(folder, *boundaries, runtime="gvisor", container="", rest=""):
    lines = "".join(f"      {each}\n" for each in boundaries)
    spec = f"environments:\n  worker:\n    name: Worker\n    execution: runs\n    boundaries:\n{lines}{rest}"
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n"
    pod += f"  runtimeClassName: {runtime}\n" if runtime else ""
    pod += "  volumes: [{name: host, hostPath: {path: /}}]\n" * (container == HOST_ROOT)
    pod += f"  containers:\n    - name: a\n      image: a\n      {container}\n"
    return write_project(folder, {"specs/demo.yaml": spec, "pod.yaml": pod, "jail.cfg": "mode: ONCE\n"})


def summary(folder):
    environment = assessed(folder)
    states = ["open" if each.is_open else each.assurance for each in environment.boundaries.values()]
    return environment.depth, environment.depth_checked, states


def test_a_selected_runtime_is_configured(tmp_path):
    assert summary(project(tmp_path, POD, GVISOR)) == (2, 2, ["configured", "configured"])
    assert not of_rule(check(tmp_path), "contradicted-boundary")


@pytest.mark.parametrize("runtime", [None, "runc", "gvisor-debug"])
def test_another_runtime_contradicts_the_boundary_and_the_answers_that_credit_it(tmp_path, runtime):
    rest = "    controls:\n      boundary.tenant-separation: {status: enforced, how: One each., by: gvisor}\n"
    assert summary(project(tmp_path, POD, GVISOR, runtime=runtime, rest=rest)) == (
        1,
        1,
        ["configured", "open"],
    )
    assert assessed(tmp_path).answers["boundary.tenant-separation"].refuted_by
    assert [each["rule"] for each in check(tmp_path) if "contradicted" in each["rule"]] == [
        "contradicted-boundary"
    ]


@pytest.mark.parametrize(
    ("boundaries", "runtime", "words"),
    [
        ([GVISOR, POD], "gvisor", "neither this boundary nor one inside it"),
        (
            ["jail: {kind: process, name: J, config: {format: nsjail, files: jail.cfg}}", GVISOR],
            "",
            "no runtime",
        ),
        ([POD, "vm: {kind: microvm, name: VM, runtime: runc}"], "runc", "ordinary containers"),
    ],
)
def test_a_runtime_that_no_config_can_bear_out(tmp_path, boundaries, runtime, words):
    (finding,) = of_rule(check(project(tmp_path, *boundaries, runtime=runtime)), "contradicted-boundary")
    assert words in finding["message"]


@pytest.mark.parametrize(
    ("outer", "expected"),
    [
        ("vm: {kind: microvm, name: VM}", (2, 1, ["configured", "asserted"])),
        ("vm: {kind: microvm, name: VM, runtime: gvisor}", (2, 1, ["configured", "asserted"])),
        (POD.replace("pod:", "vm:").replace("container", "microvm"), (2, 1, ["configured", "asserted"])),
        (
            "vm: {kind: vm, name: VM, config: {format: opaque, files: pod.yaml}}",
            (2, 1, ["configured", "asserted"]),
        ),
    ],
)
def test_files_that_do_not_show_that_kind_of_boundary(tmp_path, outer, expected):
    assert summary(project(tmp_path, POD, outer)) == expected


def test_one_runtime_shows_one_boundary(tmp_path):
    project(tmp_path, POD, GVISOR, GVISOR.replace("gvisor:", "again:"))
    assert summary(tmp_path) == (3, 2, ["configured", "configured", "asserted"])


def test_an_unconfirmed_vm_does_not_part_two_confirmed_boundaries(tmp_path):
    jail = "jail: {kind: process, name: Jail, config: {format: nsjail, files: jail.cfg}}"
    assert summary(project(tmp_path, jail, "vm: {kind: vm, name: VM}", POD))[:2] == (3, 1)


def test_evidence_makes_a_boundary_cited(tmp_path):
    rest = "evidence:\n  doc: {kind: file, path: pod.yaml, says: So.}\n"
    assert summary(project(tmp_path, "vm: {kind: vm, name: VM, evidence: doc}", rest=rest)) == (
        1,
        0,
        ["cited"],
    )


def test_an_unread_setting_confirms_no_boundary(tmp_path):
    project(tmp_path, POD, GVISOR, container="mystery: true")
    assert summary(tmp_path) == (2, 0, ["asserted", "asserted"])


def test_a_runtime_from_an_unset_placeholder_is_neither_confirmed_nor_contradicted(tmp_path):
    box = POD.replace("kubernetes, files: pod.yaml", "compose, files: c.yaml")
    project(tmp_path, box, GVISOR)
    (tmp_path / "c.yaml").write_text("services:\n  a:\n    image: a\n    runtime: ${RUNTIME:-gvisor}\n")
    assert summary(tmp_path)[2][1] == "asserted"


@pytest.mark.parametrize(
    ("container", "runtime", "expected"),
    [
        (PRIVILEGED, "gvisor", (1, 1, ["open", "configured"])),
        ("securityContext: {capabilities: {add: [SYS_MODULE]}}", "gvisor", (1, 1, ["open", "configured"])),
        (PRIVILEGED, None, (0, 0, ["open", "open"])),
        (HOST_ROOT, "gvisor", (0, 0, ["open", "open"])),
    ],
)
@pytest.mark.parametrize("own_config", ["", ", config: {format: kubernetes, files: pod.yaml}"])
def test_a_runtime_contains_privileges_but_not_host_paths(tmp_path, container, runtime, expected, own_config):
    project(tmp_path, POD, GVISOR[:-1] + own_config + "}", runtime=runtime, container=container)
    assert summary(tmp_path) == expected


@pytest.mark.parametrize("inner", ["", ", config: {format: nsjail, files: jail.cfg}"])
def test_disclosing_an_outer_layer_makes_no_answer_look_worse(tmp_path, inner):
    jail = f"jail: {{kind: process, name: Jail{inner}}}"
    rest = "    controls:\n      privilege.no-escalation: {status: enforced, how: So., by: jail}\n"
    if not inner:  # A layer with no config needs evidence.
        rest = rest.replace("by: jail", "by: jail, evidence: doc")
        rest += "evidence: {doc: {kind: link, url: 'https://example.org', says: So., date: 2026-01-01}}\n"
    hidden = assessed(project(tmp_path / "a", jail, rest=rest)).answers["privilege.no-escalation"]
    disclosed = assessed(project(tmp_path / "b", jail, POD, rest=rest)).answers["privilege.no-escalation"]
    assert (disclosed.assurance, disclosed.refuted_by, disclosed.contradictions) == (
        hidden.assurance,
        None,
        (),
    )
    assert [each.boundary for each in disclosed.not_repeated] == ["pod"]


def test_unknown_boundaries_have_no_checked_depth(tmp_path):
    write_project(tmp_path, "environments: {worker: {name: W, execution: runs, boundaries: unknown}}")
    assert summary(tmp_path) == (None, None, [])


@pytest.mark.parametrize(
    ("kind", "runtime", "container", "state"),
    [
        ("userspace-kernel", "gvisor", HOST_ROOT, "open"),
        ("microvm", "kata-qemu", HOST_ROOT, "open"),
        ("userspace-kernel", "gvisor", PRIVILEGED, "asserted"),
        ("vm", "gvisor", HOST_ROOT, "asserted"),
        ("vm", "house-blend", HOST_ROOT, "asserted"),
    ],
)
def test_leaving_the_runtime_key_out_hides_no_opening(tmp_path, kind, runtime, container, state):
    boundaries = POD, f"outer: {{kind: {kind}, name: Outer}}", "node: {kind: vm, name: Node}"
    project(tmp_path, *boundaries, runtime=runtime, container=container)
    assert summary(tmp_path)[2] == ["open", state, "asserted"]
