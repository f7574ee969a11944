import datetime
import json
from dataclasses import replace
from ipaddress import ip_network

import pytest

from posture.citations import configs
from posture.citations.configs import recorded_config
from posture.citations.record import RECORD_PATH
from posture.citations.snapshot import report_from, snapshot_of
from posture.deploy.compare.gains import gains
from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.model import grants as g
from posture.files.disk import DiskFiles
from posture.findings import InputError, Source, Span
from posture.syntax.tree import text_at
from tests.deploy.support import FIXTURES, NAMES, TARGETS
from tests.specs import completed
from tests.support import TODAY, commit_all, edit, run_fence, run_posture, write_files

PATH = "deploy/compose.yaml"
COMPOSE = """\
services:
  worker:
    image: example/worker
    read_only: true
    mem_limit: 256m
    environment: [API_TOKEN=hunter2-in-the-file]
    extends: {file: base.yaml, service: base}
"""
BASE = "services:\n  base: {network_mode: none}\n"
REQUEST = ConfigRequest("compose", (PATH,), "worker")


def bind(scene, **changes):
    config = {"format": "compose", "repo": scene.url, "commit": scene.commit, "files": [PATH]}
    boundary = {"kind": "container", "name": "Box", "config": config | {"target": "worker"} | changes}
    worker = {"name": "Worker", "execution": "runs", "boundaries": {"box": boundary}}
    environments = {"worker": worker, "copy": {"inherits": "demo/worker"}}
    scene.spec.write_text(completed(f"environments: {json.dumps(environments)}"))


@pytest.fixture
def bound(scene):
    scene.commit = scene.change({PATH: COMPOSE, "deploy/base.yaml": BASE})
    bind(scene)
    return scene


def recorded(scene, request=REQUEST, **place):
    return recorded_config(scene.record(), request, **{"repo": scene.url, "commit": scene.commit} | place)


def report_of(folder, text, request=REQUEST):
    write_files(folder, {PATH: text, "deploy/base.yaml": BASE})
    return Configs(DiskFiles(folder, folder)).read(request)


def rebuilt(report):
    return report_from(json.loads(json.dumps(snapshot_of(report))), report.request)


def test_verify_records_what_the_files_and_their_neighbours_settle(bound):
    assert recorded(bound) is None
    result = bound.verify()
    assert (result.status, "1 config: 1 verified" in result.stdout) == (0, True)
    found, local = recorded(bound), report_of(bound.upstream, COMPOSE)
    assert (str(found.date), found.head) == (TODAY, "same")
    assert abs(found.commit_date - datetime.date.today()).days <= 1
    assert found.report.verdicts["network.egress-default-deny"].outcome == "holds"
    assert (found.report.grants, found.report.digest) == (local.grants, local.digest)
    assert found.report.verdicts["filesystem.read-only-base"].span.line == 4
    assert "Wrote" not in bound.verify().stdout


@pytest.mark.parametrize(
    "change",
    [
        {"paths": (PATH, "deploy/base.yaml")},
        {"target": "base"},
        {"variables": (("A", "1"),)},
        {"overridden": ("resources.memory",)},
        {"between": ("a", "b")},
        {"format": "opaque"},
    ],
)
def test_a_changed_binding_voids_the_entry(bound, change):
    bound.verify()
    assert recorded(bound, REQUEST._replace(**change)) is None
    assert recorded(bound, commit="1" * 40) is None
    assert recorded(bound, REQUEST._replace(paths=(f"./{PATH}",)), commit=bound.commit.upper())


def test_the_record_holds_no_value_of_a_secret_or_a_variable(bound):
    more = '    user: "${WHO}"\n    volumes: ["${FROM_ENV}:/a", "${GIVEN}:/b"]\n    cap_add: ["${WHO}"]\n'
    bound.commit = bound.change({PATH: COMPOSE + more, "deploy/.env": "FROM_ENV=/hunter2-in-env\n"})
    bind(bound, variables={"GIVEN": "/hunter2-in-the-spec", "WHO": "hunter2"})
    assert bound.verify().status == 0
    text = (bound.project / RECORD_PATH).read_text()
    assert ("API_TOKEN" in text, "GIVEN" in text, "hunter2" in text.lower()) == (True, True, False)


def test_a_hidden_value_reads_the_same_and_a_change_to_it_is_a_gain(tmp_path):
    text = COMPOSE + '    volumes: [".:/a", "${DATA}:/b"]\n'
    first, second = (
        report_of(tmp_path, text, REQUEST._replace(variables=(("DATA", path),)))
        for path in ("/srv/a", "/srv")
    )
    assert [each.value for each in rebuilt(first).grants] == [each.value for each in first.grants]
    assert gains(rebuilt(first), rebuilt(first)) == []
    assert [gain.kind for gain in gains(rebuilt(first), rebuilt(second))] == ["mount"]


def test_every_kind_of_grant_comes_back_typed(tmp_path):
    at = {"span": Span(Source("a"), 3)}
    networks = (ip_network("10.0.0.0/8"), ip_network("fd00::/8"))
    grants = (
        g.Runtime(None, **at),
        g.User("1000", False, assumed=True, **at),
        g.Group("docker", **at),
        g.Privilege(g.Power.OTHER, "a trigger", **at),
        g.Capability("NET_RAW", is_chosen=False, **at),
        g.Device("/dev/kvm", **at),
        g.Syscalls("allowlist", frozenset({"read", "write"}), **at),
        g.Mount(text_at("/srv", at["span"]), True, **at),
        g.Volume("cache", False, **at),
        g.Secret("variable A", **at),
        g.Egress(networks, (ip_network("10.1.0.0/16"),), ports=g.Ports("udp", 53, 53), **at),
        g.Ingress(name="pods", terms=frozenset({"app=a"}), **at),
        g.Peer("db", "network", frozenset({"an open network"}), **at),
        g.Limit("cpu", 0.5, **at),
    )
    again = rebuilt(replace(report_of(tmp_path, COMPOSE), grants=grants)).grants
    assert again == grants
    assert [(each.value, each.assumed) for each in again] == [(each.value, each.assumed) for each in grants]


@pytest.mark.parametrize("format", NAMES)
def test_every_format_s_report_comes_back(format):
    request = ConfigRequest(format, (NAMES[format],), TARGETS.get(format))
    report = Configs(DiskFiles(FIXTURES, FIXTURES)).read(request)
    again = rebuilt(report)
    assert [each.value for each in again.grants] == [each.value for each in report.grants]
    assert (again.doubts, again.parts.keys()) == (report.doubts, report.parts.keys())
    assert gains(again, rebuilt(report)) == []


def test_the_text_of_an_opaque_file_stays_out_of_the_record(bound):
    bind(bound, format="opaque", target=None)
    assert bound.verify().status == 0
    assert "hunter2" not in (bound.project / RECORD_PATH).read_text()


def test_a_new_process_knows_the_grants_of_a_reader_that_it_has_not_used(bound):
    bound.commit = bound.change({"page.html": '<iframe id="a" sandbox="allow-forms"></iframe>'})
    bind(bound, format="web", files=["page.html"], target="a")
    assert bound.verify().status == 0
    findings = json.loads(run_fence("posture check --format json", bound.project).stdout)["findings"]
    assert "unreadable-config" not in {finding["rule"] for finding in findings}


def test_grants_that_differ_at_the_head_are_listed(bound):
    bound.change({PATH: COMPOSE.replace("256m", "8g").replace("API_TOKEN", "COLOUR")})
    result = bound.verify()
    assert (result.status, recorded(bound).head) == (0, "changed")
    assert "wider: limit: memory: 256 MiB is now memory: 8 GiB; it can use more" in result.stdout
    assert "narrower: secret: variable API_TOKEN is no longer given" in result.stdout


@pytest.mark.parametrize(
    ("text", "head"), [("# A comment\n" + COMPOSE, "same"), ("[", "changed"), (None, "gone")]
)
def test_what_became_of_the_files(bound, text, head):
    (bound.upstream / PATH).unlink()
    bound.change({PATH: text} if text else {})
    result = bound.verify()
    assert (result.status, recorded(bound).head, "warning" in result.stdout) == (0, head, head != "same")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"files": ["compose.yaml"]}, "compose.yaml does not exist at commit"),
        ({"target": "wroker"}, "did you mean `worker`"),
        ({"commit": "1" * 40}, "commit 111111111111 does not exist"),
    ],
)
def test_a_config_that_cannot_be_read_there_fails(bound, mistake, message):
    bind(bound, **mistake)
    result = bound.verify()
    assert (result.status, message in result.stdout) == (1, True)
    assert [check.result for check in bound.record().values()] == ["failed"]


def test_diff_compares_two_recorded_commits(bound):
    bound.verify()
    base = commit_all(bound.project)
    bound.commit = bound.change({PATH: COMPOSE.replace("256m", "8g")})
    bind(bound)
    bound.verify()
    result = run_posture("diff", base, "--format", "json", "--today", TODAY, cwd=bound.project)
    wider = [each for each in result.json["changes"] if "memory: 8 GiB" in (each["after"] or "")]
    assert {(each["direction"], each["line"]) for each in wider} == {("weaker", 5)}


def test_a_failure_is_an_error_later(bound):
    bound.commit = bound.change({PATH: "["})
    bind(bound)
    bound.verify()
    with pytest.raises(InputError, match="could not read this config"):
        recorded(bound)


def test_a_repository_out_of_reach_keeps_the_entry(bound):
    bound.verify()
    assert bound.verify("--offline").status == 2
    assert recorded(bound).report.grants


def test_another_version_s_reading_confirms_nothing_and_still_contradicts(bound, monkeypatch):
    bound.verify()
    monkeypatch.setattr(configs, "READER_RULES", 99)
    outcomes = {verdict.outcome for verdict in recorded(bound).report.verdicts.values()}
    assert outcomes == {"cannot-tell", "contradicted"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Limit"', '"Quota"'),
        ('"holds"', '"fine"'),
        ('"facts"', '"fact"'),
        ('"amount"', '"size"'),
        ('"commit_date"', '"a"'),
    ],
)
def test_a_damaged_entry_is_refused_and_verify_mends_it(bound, old, new):
    bound.verify()
    edit(bound.project / RECORD_PATH, old, new)
    with pytest.raises(InputError, match="damaged"):
        recorded(bound)
    assert bound.verify().status == 0
    assert recorded(bound)
