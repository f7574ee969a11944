"""Nested layers give one picture, and the page, the CSV and the embedded table agree on it."""

import csv
import io
import json
import re

import pytest

from posture.publish.brief import brief_of
from posture.publish.csv_export import view_csv
from posture.publish.embed_table import tables_of
from tests.publish.support import load_spec, page_of, save_spec, view_of
from tests.support import TODAY, edit, run_posture, write_files

JAIL = """\
mode: ONCE
clone_newnet: false
cgroup_mem_max: 134217728
cgroup_mem_swap_max: 0
mount { src: "/usr" dst: "/usr" is_bind: true rw: false }
"""
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: runner, namespace: runs}
spec:
  automountServiceAccountToken: false
  containers:
    - name: runner
      image: runner:1
      securityContext: {runAsUser: 10001}
      resources: {limits: {memory: 512Mi, cpu: "1"}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny, namespace: runs}
spec: {podSelector: {}, policyTypes: [Ingress, Egress]}
"""
ONE_ADDRESS = "Egress], egress: [{to: [{ipBlock: {cidr: 203.0.113.7/32}}]}]}"


@pytest.fixture
def nested(tmp_path):
    write_files(tmp_path, {"jail.cfg": JAIL, "pod.yaml": POD})
    layers = ("--from", "jail.cfg", "--from", "pod.yaml", "--accept-gaps", "Team", "90d")
    assert run_posture("init", "runner", *layers, "--today", TODAY, cwd=tmp_path).status == 0
    return tmp_path


def environment_of(project):
    (environment,) = view_of(project, draft=True).surfaces["runner"].environments.values()
    return environment


def given(project, kind):
    return [each.value for each in environment_of(project).grants if each.kind == kind]


def text_of(project):
    return page_of(project, "surfaces/runner.md", draft=True).text


def test_a_jail_that_shares_the_network_of_a_closed_pod_does_not_reach_anywhere(nested):
    together, _, apart = text_of(nested).partition("What nsjail alone would give")
    assert ("anywhere" in together, "anywhere" in apart) == (False, True)
    assert "the host's" not in together + apart
    assert given(nested, "capability") == []
    assert {"memory: 128 MiB", "CPU: 1 core"} <= set(given(nested, "limit"))
    assert not {"memory: 512 MiB", "CPU: no limit"} & set(given(nested, "limit"))


def test_the_outer_layer_s_destinations_are_the_code_s(nested):
    edit(nested / "pod.yaml", "Egress]}", ONE_ADDRESS)
    assert given(nested, "egress") == ["203.0.113.7/32"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("runAsUser: 10001", "privileged: true"),
        ("  containers:", "  hostNetwork: true\n  containers:"),
        ("  containers:", "  novelty: true\n  containers:"),
        ("podSelector: {}", "podSelector: {matchLabels: {a: b}}"),
    ],
)
def test_a_layer_that_may_not_hold_narrows_nothing(nested, old, new):
    edit(nested / "pod.yaml", old, new)
    assert "anywhere" in given(nested, "egress")
    assert "Network destinations: anywhere" in text_of(nested)


def test_an_outer_layer_that_keeps_its_grants_private_still_has_the_last_word(nested):
    edit(nested / "pod.yaml", "Egress]}", ONE_ADDRESS)
    spec = load_spec(nested, "specs/runner.yaml")
    (environment,) = spec["environments"].values()
    environment["boundaries"]["container"]["config"]["publish"] = False
    save_spec(nested, spec, "specs/runner.yaml")
    summary = text_of(nested).partition("What the code is given")[0]
    assert "Network: outbound traffic is blocked by default." in summary
    assert "anywhere" not in summary


PROXIED = """\
services:
  a: {image: a, networks: [inner]}
  proxy: {image: p, networks: [inner, outer]}
networks: {inner: {internal: true}, outer: {}}
"""


@pytest.mark.parametrize(("is_shared", "expected"), [(True, "proxy (shares its network"), (False, "none.")])
def test_a_jail_reaches_its_container_s_proxy_only_if_it_shares_the_network(tmp_path, is_shared, expected):
    jail = JAIL if is_shared else JAIL.replace("clone_newnet: false\n", "")
    write_files(tmp_path, {"jail.cfg": jail, "compose.yaml": PROXIED})
    layers = ("--from", "jail.cfg", "--from", "compose.yaml", "--target", "a")
    assert run_posture("init", "runner", *layers, "--today", TODAY, cwd=tmp_path).status == 0
    assert f"Network destinations: {expected}" in text_of(tmp_path)
    assert given(tmp_path, "egress") == []


def test_a_machine_that_leaves_its_network_to_the_host_says_so(tmp_path):
    card = {"iface_id": "eth0", "host_dev_name": "tap0"}
    machine = {"boot-source": {"kernel_image_path": "k"}, "drives": [], "network-interfaces": [card]}
    write_files(tmp_path, {"jail.cfg": JAIL, "vm.json": json.dumps(machine)})
    layers = ("--from", "jail.cfg", "--from", "vm.json")
    assert run_posture("init", "runner", *layers, "--today", TODAY, cwd=tmp_path).status == 0
    assert given(tmp_path, "egress") == ["whatever the host's firewall allows on tap0"]


def test_a_secret_of_the_outer_layer_is_listed(nested):
    edit(nested / "pod.yaml", "automountServiceAccountToken: false", "automountServiceAccountToken: true")
    assert len(given(nested, "secret")) == 1


def test_the_page_the_sheet_and_the_table_count_alike(nested):
    view = view_of(nested)
    surface = view.surfaces["runner"]
    rows = list(csv.DictReader(io.StringIO(view_csv(view))))
    checked = [row["title"] for row in rows if row["counts_as"] == "enforced and checked"]
    table = tables_of(surface, surface.environments.values(), view.checklist)
    cells = [line.split(" | ")[1] for line in table.partition("| Area |")[2].splitlines()[2:] if "|" in line]
    assert "CPU cap" in checked
    assert [title for cell in cells if cell for title in cell.split("; ")] == checked
    assert len(checked) == sum(row["assurance"] == "configured" for row in rows)
    for text in (text_of(nested), table, rows[0]["checked"]):
        assert f"{len(checked)} of 45 controls" in text
        assert not re.search("disputed|Contradicted", text)
    assert f"current until {surface.stands_until}" in table


def test_a_gap_that_a_config_shows_has_its_line_in_every_export(nested):
    view = view_of(nested)
    surface = view.surfaces["runner"]
    rows = {row["control"]: row for row in csv.DictReader(io.StringIO(view_csv(view)))}
    row = rows["platform.pinned-components"]
    assert (row["assurance"], row["evidence"], row["disagreements"]) == (
        "cited",
        "pod.yaml:8 (configuration)",
        "",
    )
    for text in (brief_of(view), tables_of(surface, surface.environments.values(), view.checklist)):
        assert re.search(r"Pinned components.*pod\.yaml:8", text)
    assert "The gap is shown by the configuration of Kubernetes pod, at pod.yaml:8" in text_of(nested)


def test_embed_follows_a_line_that_moved_and_its_check_passes_meanwhile(nested):
    def embed(*options):
        assert run_posture("embed", *options, "S.md", "--today", TODAY, cwd=nested).status == 0
        return (nested / "S.md").read_text("utf-8")

    write_files(nested, {"S.md": "<!-- posture:begin runner -->\n<!-- posture:end -->\n"})
    assert "pod.yaml:8" in embed()
    write_files(nested, {"pod.yaml": f"# A comment\n{POD}"})
    assert "pod.yaml:8" in embed("--check")
    assert "pod.yaml:9" in embed()
