"""The `helm` format, with the real Helm. The cases are model-labelled."""

import io
import json
import re
import shutil
import tarfile

import pytest

from posture.deploy import controls as c
from posture.deploy.readers.rendering import tool
from posture.findings import MissingToolError
from tests.deploy.rendered import POLICY, Rendered, place, unused_listener
from tests.deploy.support import outcomes
from tests.support import TODAY, commit_all, edit, from_yaml, git, require, run_posture, write_files

POD, VALUES, CLOSED = "chart/templates/pod.yaml", "chart/values.yaml", "chart/templates/policy.yaml"
CHART = Rendered(
    "helm",
    "chart",
    {
        "chart/Chart.yaml": "apiVersion: v2\nname: box\nversion: 1.0.0\n",
        VALUES: """\
tag: "1"
memory: 256Mi
debug: false
security:
  runAsUser: 1000
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
""",
        POD: """\
apiVersion: v1
kind: Pod
metadata:
  name: box
  labels:
    app: box
    helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
spec:
  automountServiceAccountToken: false
  containers:
    - name: main
      image: registry.example.org/box:{{ .Values.tag }}
      resources:
        limits:
          memory: {{ .Values.memory }}
      securityContext: {{ toJson .Values.security }}
""",
        CLOSED: POLICY,
    },
)
HARDENED = {
    c.NON_ROOT,
    c.CAPABILITIES,
    c.ESCALATION,
    c.HOST_SHARING,
    c.READ_ONLY,
    c.MEMORY,
    c.EGRESS,
    c.INGRESS,
}
LOOKUP = 'lookup "v1" "Namespace" "" "kube-system"'
HAS = '.Capabilities.APIVersions.Has "example.org/v1"'
OPEN = POLICY.replace("closed", "open") + "  egress: [{}]\n"


def unconfirmed(report):
    return {control for control in HARDENED if outcomes(report)[control] != "holds"}


def in_pod(lines):
    return {POD: ("spec:\n", f"spec:\n{lines}\n")}


def when(condition, text="  hostPID: true\n"):
    return f"{{{{- if {condition} }}}}\n{text}{{{{- end }}}}\n"


def hook(annotations):
    return {CLOSED: ("closed\n", f"closed\n  annotations: {{{annotations}}}\n")}


def packed(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, text in {"Chart.yaml": "apiVersion: v2\nname: extra\nversion: 1.0.0\n", **files}.items():
            member = tarfile.TarInfo(f"extra/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return {"chart/charts/extra-1.0.0.tgz": content.getvalue()}


NETWORK = {c.EGRESS, c.INGRESS}
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: other}\n"
UNCONFIRMED = {
    "as it is": ({}, set()),
    "only the policy names the namespace": (
        {CLOSED: ("closed\n", "closed\n  namespace: {{ .Release.Namespace }}\n")},
        set(),
    ),
    "a test hook": (hook("helm.sh/hook: test"), NETWORK),
    "a hook that is deleted": (
        hook("helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded"),
        NETWORK,
    ),
    "a hook that stays": (hook("helm.sh/hook: 'pre-install, pre-upgrade'"), set()),
    "a policy among the CRDs": ({"chart/crds/open.yaml": OPEN}, {c.EGRESS}),
    "an ignored policy": ({"chart/.helmignore": "templates/policy.yaml\n"}, NETWORK),
    "a packed subchart that nothing lists": (packed({"templates/open.yaml": OPEN}), {c.EGRESS}),
    "lookup in the pod": (in_pod(when(LOOKUP)), HARDENED),
    "an upgrade": (in_pod(when(".Release.IsUpgrade")), HARDENED),
    "a date": (in_pod(when('eq (now | date "2006") "2099"')), HARDENED),
    "through a variable and a helper": (
        in_pod(when('include "is" .'))
        | {
            "chart/templates/_is.tpl": f'{{{{ define "is" }}}}{{{{ $a := {HAS} }}}}'
            f"{when('$a', 'yes')}{{{{- end }}}}"
        },
        HARDENED,
    ),
    "through a value": (
        in_pod("  hostPID: {{ tpl .Values.debug . }}")
        | {VALUES: ("debug: false", f"debug: '{{{{ {HAS} }}}}'")},
        HARDENED,
    ),
    "through shared values": (
        {
            "chart/templates/z.yaml": when(LOOKUP, '{{ $_ := set .Values.security "privileged" true }}')
            + SECRET
        },
        HARDENED,
    ),
    "a policy for some clusters": ({"chart/templates/open.yaml": when(HAS, OPEN)}, NETWORK),
    "the same as JSON, in place of a Secret": (
        {"chart/templates/open.yaml": when(HAS, json.dumps(from_yaml(OPEN)) + "{{ else }}\n" + SECRET)},
        NETWORK,
    ),
    "the same under a comment": (
        {"chart/templates/open.yaml": "# {{ 1 }} a\n" + when(HAS, "\n" + OPEN)},
        NETWORK,
    ),
    "the same in a packed subchart": (packed({"templates/open.yaml": when(HAS, OPEN)}), NETWORK),
    "the same, switched off": (
        {"chart/templates/open.yaml": when(".Values.debug", OPEN + when(HAS, "  a: b\n"))},
        set(),
    ),
    "what the pod does not use": (
        {
            "chart/templates/secret.yaml": SECRET + when(LOOKUP, "data: {a: b}\n"),
            "chart/templates/monitor.yaml": when(HAS, SECRET.replace("Secret", "ServiceMonitor")),
            "chart/templates/NOTES.txt": when(".Release.IsUpgrade", "Welcome back\n"),
            "chart/templates/_api.tpl": '{{ define "api" }}v1' + when(HAS, "") + "{{- end }}",
            POD: ("apiVersion: v1", f'{{{{/* {LOOKUP} */}}}}apiVersion: {{{{ include "api" . }}}}'),
        },
        set(),
    ),
}


@pytest.mark.parametrize(("edits", "expected"), UNCONFIRMED.values(), ids=UNCONFIRMED)
def test_what_is_confirmed(edits, expected):
    assert unconfirmed(CHART.read(edits)) == expected


def test_a_later_values_file_wins_and_null_deletes():
    files = {
        "a,b.yaml": "security: {readOnlyRootFilesystem: false}",
        "prod.yaml": "security: {readOnlyRootFilesystem: true, capabilities: null}",
    }
    assert unconfirmed(CHART.read(files, also=files)) == {c.CAPABILITIES}


def test_variables_name_the_release_and_say_what_the_cluster_has():
    edits = {
        POD: ("name: box", "name: {{ .Release.Name }}-{{ .Release.Namespace }}"),
        CLOSED: when(HAS, POLICY),
    }
    assert outcomes(CHART.read(edits, target="Pod/release-default"))[c.EGRESS] == "cannot-tell"
    assert (
        unconfirmed(
            CHART.read(edits, target="Pod/a-b", release="a", namespace="b", apiVersions="example.org/v1")
        )
        == set()
    )
    assert "not valid" in CHART.error(release="--debug").message
    assert "values file" in CHART.error(tag="2").help


def test_a_finding_points_at_the_template_or_the_value():
    report = CHART.read({"prod.yaml": "security:\n  runAsUser: 0\n"}, also=["prod.yaml"])
    assert place(report, c.MEMORY) == (POD, "memory: {{ .Values.memory }}")
    assert place(report, c.NON_ROOT) == ("prod.yaml", "runAsUser: 0")
    assert place(report, c.EGRESS) == (CLOSED, "policyTypes: [Ingress, Egress]")


HIDDEN = in_pod(when(HAS, "  hostPID: {{ .Values.debug }}\n"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, HIDDEN),
        (HIDDEN, {VALUES: ("debug: false", "debug: true")}),
        (
            in_pod("{{- with .Values.more }}" + when(f"${HAS}", "  hostPID: {{ .on }}\n") + "{{- end }}")
            | {VALUES: ("tag:", "more: {'on': false}\ntag:")},
            {VALUES: ("'on': false", "'on': true")},
        ),
        (
            in_pod(when(HAS, '  hostPID: {{ index .Values "debug" }}\n')),
            {VALUES: ("debug: false", "debug: true")},
        ),
        ({CLOSED: when(HAS, POLICY)}, {CLOSED: None}),
    ],
)
def test_a_change_that_only_a_cluster_would_show_is_stopped(before, after):
    assert CHART.gains(before, after)


def test_a_release_with_random_values_passes():
    random = {
        POD: (
            "  labels:\n",
            "  annotations:\n    a.example.io/at: {{ now | unixEpoch | quote }}\n"
            "    a.example.io/id: run-{{ randAlphaNum 8 }}\n  labels:\n",
        )
    }
    release = {"chart/Chart.yaml": ("1.0.0", "1.1.0"), VALUES: ('"1"', '"2"')}
    assert CHART.gains(HIDDEN, {VALUES: ("tag:", "other: {debug: true}\ntag:")}) == []
    assert CHART.gains(HIDDEN, release) == []
    assert CHART.gains(random, release) == []
    assert CHART.read(random).digest == CHART.read(random, {"chart/README.md": "Hello"}).digest


def test_a_test_pod_is_no_target_of_its_own():
    test = "kind: Pod\napiVersion: v1\nmetadata: {name: t, annotations: {helm.sh/hook: test}}\n"
    test += "spec: {containers: [{name: a}]}"
    assert CHART.read({"chart/templates/tests/t.yaml": test}, target=None).target == "Pod/box"


def test_a_schema_loads_nothing(tmp_path):
    (tmp_path / "outside.json").write_text('{"const": "private"}')
    with unused_listener() as address:
        references = [{"$ref": f"http://{address}/schema"}, {"$ref": (tmp_path / "outside.json").as_uri()}]
        schema = json.dumps({"allOf": references})
        assert (
            unconfirmed(
                CHART.read({"chart/values.schema.json": schema}, packed({"values.schema.json": schema}))
            )
            == set()
        )


def test_nothing_is_fetched():
    with unused_listener() as address:
        listed = f"dependencies: [{{name: db, version: 1.0.0, repository: 'http://{address}'}}]\nname:"
        error = CHART.error({"chart/Chart.yaml": ("name:", listed)})
        assert "depends on db" in error.message
        assert "helm dependency build chart" in error.help
        assert "does not exist" in CHART.error(also=[f"http://{address}/values.yaml"]).message


@pytest.mark.parametrize("link", ["chart/files", "chart/templates/more.yaml"])
def test_a_link_is_refused(tmp_path, link):
    write_files(tmp_path, CHART.files({"outside/more.yaml": OPEN}))
    (tmp_path / link).symlink_to(tmp_path / ("outside" if link.endswith("files") else "outside/more.yaml"))
    assert CHART.error(on_disk=tmp_path).message.startswith(f"{link} is reached through a symbolic link")


def test_the_tool_gets_no_environment(tmp_path, monkeypatch):
    (tmp_path / "helm").write_text('#!/bin/sh\necho "Error: [$PRIVATE] [$PATH] $HOME" >&2\nexit 1\n')
    (tmp_path / "helm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PRIVATE", "hunter2")
    assert "chart: [] [] /" in CHART.error().message


@pytest.mark.parametrize(
    ("template", "limit", "value", "message"),
    [
        ("{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}", "SECONDS", 1, "did not finish"),
        ("{{ $a := repeat 2000000000 `ab` }}", "SECONDS", 20, "MiB of memory"),
        ("# {{ repeat 20000 `a` }}\n" + SECRET, "OUTPUT_BYTES", 10_000, "printed more than"),
    ],
)
def test_time_memory_and_output_are_capped(monkeypatch, template, limit, value, message):
    monkeypatch.setattr(tool, limit, value)
    assert message in CHART.error({"chart/templates/big.yaml": template}).message


def test_a_mistake_is_reported_at_its_line():
    error = CHART.error({POD: (".Values.tag", ".Values.image.tag")})
    assert (error.span.path, error.span.line) == (POD, 12)
    assert CHART.error({"prod.yaml": "a: [b"}, also=["prod.yaml"]).span.path == "prod.yaml"
    assert "not a packed chart" in CHART.error({"chart/charts/a.tgz": "version https://git-lfs"}).message


def without_helm(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "helm" else which(name))


def test_the_commands_work_and_none_passes_without_helm(tmp_path, monkeypatch):
    require("helm")
    folder, today = write_files(tmp_path, CHART.files()), ("--today", TODAY)
    assert (
        run_posture(
            "init", "box", "--from", "chart", "--accept-gaps", "Team", "90d", *today, cwd=folder
        ).status
        == 0
    )
    commit_all(folder)
    edit(folder / VALUES, "runAsUser: 1000", "runAsUser: 0")
    gate = run_posture("diff", "HEAD", "--fail-on", "weaker", *today, cwd=folder)
    assert (gate.status, f"{VALUES}:5" in gate.stdout) == (1, True)

    without_helm(monkeypatch)
    for command in (
        ["check", *today],
        ["diff", "HEAD", *today],
        ["inspect", "chart"],
        ["export", "json", *today],
    ):
        result = run_posture(*command, cwd=folder)
        assert (result.status, "install Helm" in result.stderr) == (2, True), result


@pytest.mark.parametrize(
    ("edits", "depth"),
    [
        ({CLOSED: ("networking.k8s.io/v1", "projectcalico.org/v3")}, 2),
        ({POD: ("  auto", when(LOOKUP) + "  auto")}, 0),
    ],
    ids=["a doubt about the network", "a doubt about the pod"],
)
def test_the_runtime_stays_confirmed_unless_the_pod_is_in_doubt(tmp_path, edits, depth):
    require("helm")
    folder = write_files(tmp_path, CHART.files(in_pod("  runtimeClassName: gvisor"), edits))
    run_posture("init", "box", "--from", "chart", "--accept-gaps", "Team", "90d", cwd=folder)
    table = run_posture("check", cwd=folder).stdout
    assert re.search(r"box/box +2 +(\d)", table)[1] == str(depth)


def test_a_dependency_that_git_ignores_does_not_blind_the_gate(tmp_path):
    require("helm")
    listed = {"chart/Chart.yaml": ("name:", "dependencies: [{name: extra, version: 1.0.0}]\nname:")}
    folder = write_files(tmp_path, CHART.files(listed, packed({}), {".gitignore": "*.tgz\n"}))
    assert run_posture("init", "box", "--from", "chart", cwd=folder).status == 0
    commit_all(folder)
    gate = run_posture("diff", "HEAD", "--fail-on", "weaker", cwd=folder)
    assert (gate.status, "git add -f chart/charts/extra-1.0.0.tgz" in gate.stderr) == (2, True)


def test_verify_renders_another_repository_and_check_then_needs_no_helm(tmp_path, monkeypatch):
    require("helm")
    commit_all(other := write_files(tmp_path / "other", CHART.files()))
    folder = write_files(tmp_path / "own", CHART.files())
    run_posture("init", "box", "--from", "chart", "--accept-gaps", "Team", "90d", cwd=folder)
    shutil.rmtree(folder / "chart")
    there = f"repo: {other.as_uri()}\n          commit: '{git(other, 'rev-parse', 'HEAD').strip()}'"
    edit(folder / "specs/box.yaml", "format: helm", f"format: helm\n          {there}")
    verified = run_posture("verify", cwd=folder)
    assert verified.status == 0, verified
    without_helm(monkeypatch)
    assert run_posture("check", cwd=folder).status == 0
    assert run_posture("verify", cwd=folder).status == 2


def test_a_wrapper_that_needs_its_environment_is_explained(tmp_path, monkeypatch):
    (tmp_path / "helm").write_text("#!/bin/sh\nexec version-manager helm\n")
    (tmp_path / "helm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert isinstance(CHART.error(), MissingToolError)
