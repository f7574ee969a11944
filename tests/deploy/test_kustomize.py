"""The `kustomize` format, with the real kubectl. The cases are model-labelled."""

import pytest

from posture.deploy import controls as c
from posture.deploy.readers.rendering import tool
from posture.report.terminal import Style, error_text
from tests.deploy.rendered import POLICY, Rendered, place, unused_listener
from tests.deploy.support import outcomes
from tests.support import write_files

TOP = "overlay/kustomization.yaml"
PATCH = "apiVersion: v1\nkind: Pod\nmetadata: {name: box}\nspec:\n  containers:\n    - name: main\n      "
OVERLAY = Rendered(
    "kustomize",
    "overlay",
    {
        TOP: "namespace: runs\nresources: [../base]\npatches:\n  - path: strict.yaml\n",
        "overlay/strict.yaml": PATCH + "securityContext:\n        runAsUser: 1000\n",
        "base/kustomization.yaml": "resources: [pod.yaml, policy.yaml]\n"
        "secretGenerator: [{name: keys, envs: [keys.env]}]\n"
        "configMapGenerator: [{name: settings, literals: [LOG_LEVEL=info]}]\n",
        "base/keys.env": "RESULT_KEY=first\n",
        "base/pod.yaml": """\
apiVersion: v1
kind: Pod
metadata:
  name: box
  labels: {app: box}
spec:
  containers:
    - name: main
      image: registry.example.org/box:1
      envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: keys}}]
      resources:
        limits: {memory: 256Mi}
      securityContext:
        runAsUser: 0
""",
        "base/policy.yaml": POLICY,
    },
)


def added(lines):
    return {TOP: ("patches:", f"{lines}\npatches:")}


def test_findings_point_at_the_patch_or_the_base():
    inline = "  - target: {kind: Pod}\n    patch: |\n"
    inline += "      - op: add\n        path: /spec/hostPID\n        value: true\n"
    report = OVERLAY.read({TOP: ("strict.yaml\n", f"strict.yaml\n{inline}")})
    assert [outcomes(report)[each] for each in (c.NON_ROOT, c.EGRESS, c.HOST_SHARING)] == [
        "holds",
        "holds",
        "contradicted",
    ]
    assert place(report, c.NON_ROOT) == ("overlay/strict.yaml", "runAsUser: 1000")
    assert place(report, c.MEMORY) == ("base/pod.yaml", "limits: {memory: 256Mi}")
    assert place(report, c.HOST_SHARING) == (TOP, "path: /spec/hostPID")


STOPPED = {
    "a component in a new folder": added("components: [../debug]")
    | {
        "debug/kustomization.yaml": "kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\n"
        "patches: [{path: a.yaml}]",
        "debug/a.yaml": PATCH + "securityContext: {privileged: true}",
    },
    "a policy that is made local": {
        "base/policy.yaml": (
            "closed\n",
            "closed\n  annotations: {config.kubernetes.io/local-config: 'true'}\n",
        )
    },
    "a transformer": added("transformers: [more.yaml]")
    | {
        "overlay/more.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a},"
        " path: root.yaml}",
        "overlay/root.yaml": PATCH + "securityContext: {runAsUser: 0}",
    },
    "a key in a generated Secret": {"base/keys.env": "RESULT_KEY=first\nAWS_KEY=a\n"},
}


@pytest.mark.parametrize("edits", STOPPED.values(), ids=STOPPED)
def test_a_widening_is_stopped(edits):
    assert OVERLAY.gains({}, edits)


def test_new_hashes_a_tag_a_moved_limit_and_a_draft_pass():
    edits = added("images: [{name: registry.example.org/box, newTag: '2'}]") | {
        "base/kustomization.yaml": ("=info", "=debug"),
        "base/keys.env": "RESULT_KEY=second\n",
        "base/pod.yaml": ("limits: {memory: 256Mi}", "{}"),
        "overlay/strict.yaml": (
            "securityContext",
            "resources: {limits: {memory: 256Mi}}\n      securityContext",
        ),
        "overlay/draft.yaml": POLICY + "  egress: [{}]\n",
    }
    assert OVERLAY.gains({}, edits) == []


def plugin(key, body):
    return f"{key}:\n  - |\n    {{apiVersion: builtin, metadata: {{name: a}}, {body}}}"


LOADS = [
    *(
        f"{key}: [URL]"
        for key in ("ReSources", "bases", "components", "crds", "configurations", "transformers")
    ),
    *(f"{key}: [URL]" for key in ("generators", "validators", "patchesStrategicMerge")),
    *(f"{key}: [{{Path: URL}}]" for key in ("Patches", "patchesJson6902", "replacements")),
    *(
        f"{key}Generator: [{{name: a, {each}}}]"
        for key in ("configMap", "secret")
        for each in ("files: [URL]", "envs: [URL]", "env: URL")
    ),
    "configMapGenerator: [{name: a, files: ['key=http://ADDRESS/a']}]",
    "openapi: {path: URL}",
    'patchesStrategicMerge: ["http://ADDRESS/a#\\nkind: Pod"]',
    plugin("transformers", "kind: PatchTransformer, path: URL"),
    plugin("transformers", "kind: PatchStrategicMergeTransformer, paths: [URL]"),
    plugin("transformers", "kind: ReplacementTransformer, replacements: [{path: URL}]"),
    plugin("transformers", "kind: ValueAddTransformer, targetFilePath: URL"),
    plugin("generators", "kind: ConfigMapGenerator, files: [URL]"),
    *(
        f"bases: ['{each}']"
        for each in ("git::http://ADDRESS/a", "ssh://ADDRESS/a", "git@ADDRESS/a", "file:///a")
    ),
]


@pytest.mark.parametrize("lines", LOADS)
def test_nothing_is_fetched(lines):
    with unused_listener() as address:
        written = lines.replace("URL", "'http://ADDRESS/a'").replace("ADDRESS", address)
        error = OVERLAY.error(
            {"base/kustomization.yaml": ("secretGenerator", f"{written}\nSecretGenerator")}
            if "configMapG" not in lines
            else added(written)
        )
    assert "fetches nothing" in error.message


REFUSED = {
    "an unknown key": (added("resourcez: []"), "does not know this key"),
    "charts": (added("helmCharts: [{name: a}]"), "run Helm"),
    "a plugin": (added(plugin("generators", "kind: HelmChartInflationGenerator")), "not built into"),
    "a folder of transformers": (added("transformers: [../base]"), "can compute the paths"),
    "a key that is also merged in": (added("<<: {resources: [a]}"), "merged in"),
    "an absolute path": (added("crds: [/a.json]"), "out of the repository"),
    "a file of another folder": (added("crds: [../base/pod.yaml]"), "outside the kustomization's folder"),
    "a missing file": (added("crds: [a.json]"), "overlay/a.json does not exist"),
    "a folder with no kustomization": ({"base/kustomization.yaml": None}, "base holds no kustomization.yaml"),
    "a cycle": ({"base/kustomization.yaml": "resources: [../overlay]"}, "cycle detected"),
    "a patch for nothing": (
        {"overlay/strict.yaml": ("name: box", "name: other")},
        "Kustomize cannot render it",
    ),
}


@pytest.mark.parametrize(("edits", "message"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_rendered_safely_is_an_error_with_a_place(edits, message):
    error = OVERLAY.error(edits)
    assert message in error.message
    assert error.span.path.endswith("kustomization.yaml")


def test_a_manifest_that_is_not_yaml_is_named():
    assert OVERLAY.error({"base/pod.yaml": "a: [b"}).span.path == "base/pod.yaml"


def test_no_base_is_read_through_a_link_or_outside_the_repository(tmp_path):
    write_files(tmp_path, OVERLAY.files())
    (tmp_path / "overlay/.git").mkdir()
    assert "out of the repository" in OVERLAY.error(on_disk=tmp_path).message
    (tmp_path / "overlay/linked").symlink_to(tmp_path / "base")
    write_files(tmp_path, {TOP: "resources: [linked]"})
    assert "symbolic link" in OVERLAY.error(on_disk=tmp_path).message


def test_output_that_explodes_is_refused(monkeypatch):
    monkeypatch.setattr(tool, "OUTPUT_BYTES", 10_000)
    levels = "".join(
        f"  a{level + 1}: &a{level + 1} [*a{level}, *a{level}, *a{level}]\n" for level in range(7)
    )
    error = OVERLAY.error({"base/policy.yaml": f"{POLICY}more:\n  a0: &a0 x\n{levels}"})
    assert "printed more than" in error.message


def test_the_excerpt_of_a_remote_base_hides_its_login():
    files = {"a/kustomization.yaml": "components: ['https://bot:canary@example.org/a']"}
    text = error_text(Rendered("kustomize", "a", files).error(), Style())
    assert "components: ['https://example.org/a']" in text
    assert "canary" not in text
