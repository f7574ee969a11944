import pytest

from posture.deploy.recognising import format_of, recognise
from posture.deploy.searching import deployments_in, paths_around
from posture.files.disk import DiskFiles
from posture.findings import InputError
from tests.support import commit_all, write_files

COMPOSE = "services:\n  box:\n    image: box\n  web:\n    image: web\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: box}\nspec:\n  containers: [{name: box, image: box}]\n"
WORKFLOW = "on: push\njobs:\n  test:\n    runs-on: x\n    services:\n      db: {image: db}\n"


def search(root):
    files = DiskFiles.of_project(root)
    found = deployments_in(paths_around(root), lambda path: recognise(files, path))
    return [(each.format, *each.paths) for each in found.values()]


def recognised(folder, name, text):
    return format_of(DiskFiles(write_files(folder, {name: text}), None), name)


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("compose.yaml", COMPOSE, "compose"),
        ("stack.yml", COMPOSE, "compose"),
        ("stack.yml", COMPOSE.replace("\n", "\r\n").encode("utf-16"), "compose"),
        ("compose.override.yaml", "services:\n  box: {read_only: true}\n", "compose"),
        ("compose/pod.yaml", POD, "kubernetes"),
        ("pod.yaml", POD.encode("utf-8-sig"), "kubernetes"),
        ("pod.yaml", "{apiVersion: v1, kind: Pod}\n", "kubernetes"),
        ("pod.json", '{\n  "apiVersion": "v1",\n  "kind": "Pod"}', "kubernetes"),
        ("map.yaml", "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    time_limit: 5\n", "kubernetes"),
        ("test.yml", WORKFLOW, "github-actions"),
        ("box.service", "[Service]\nExecStart=docker run box\n", "systemd"),
        ("override.conf", "[Service]\nUser=box\n", "systemd"),
        ("jail.cfg", "time_limit: 5\n", "nsjail"),
        ("jail.proto", 'mount {\n  dst: "/"\n}\n', "nsjail"),
        ("config.json", '{"ociVersion": "1.2.0"}', "oci"),
        ("config.json", '{"boot-source": {}}', "firecracker"),
        ("box.json", '[{"HostConfig": {}}]', "docker-inspect"),
        (".devcontainer/devcontainer.json", '{"image": "box"}', "devcontainer"),
        ("run", "#!/usr/bin/env bash\nexec bwrap --unshare-all sh\n", "command"),
        ("run.sh", f"kubectl apply -f - <<END\n{POD}END\n", "command"),
        ("index.html", "<IFRAME sandbox></IFRAME>", "web"),
    ],
)
def test_a_file_that_makes_its_format_plain(tmp_path, name, text, format):
    assert recognised(tmp_path, name, text) == format


@pytest.mark.parametrize(
    ("name", "text", "candidates"),
    [
        ("both.yaml", f"{COMPOSE}---\n{POD}", "file: `compose` or `kubernetes`"),
        ("setup.cfg", "[metadata]\nname = box\n", "`nsjail`, `oci`"),
        ("notes.md", "Use docker run.\n", "or `opaque`"),
        ("box.bin", b"\xff\xfe\x00\xd8\x00", "or `opaque`"),
    ],
)
def test_otherwise_the_candidates_are_named(tmp_path, name, text, candidates):
    with pytest.raises(InputError) as raised:
        recognised(tmp_path, name, text)
    assert candidates in raised.value.help


@pytest.mark.parametrize("in_git", [True, False])
def test_the_search_keeps_what_looks_like_a_deployment(tmp_path, in_git):
    files = {
        "deploy/pod.yaml": POD,
        "compose.yaml": COMPOSE,
        "notes.sh": "# Try docker run here.\n",
        "setup.cfg": "[metadata]\n",
        "quiz.yaml": "time_limit: 5\n",
        "node_modules/a/compose.yaml": COMPOSE,
    }
    write_files(tmp_path, files)
    if in_git:
        commit_all(write_files(tmp_path, {".gitignore": "/build\n", "build/pod.yaml": POD}))
    assert search(tmp_path) == [("compose", "compose.yaml"), ("kubernetes", "deploy/pod.yaml")]


def test_policies_and_overrides_go_with_the_files_beside_them(tmp_path):
    policy = "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: p}\n"
    files = {"a/one.yaml": POD, "a/policy.yaml": policy, "a/two.yaml": POD, "b/pod.yaml": POD}
    write_files(tmp_path, {**files, "compose.yaml": COMPOSE, "compose.override.yaml": COMPOSE})
    assert [each[1:] for each in search(tmp_path)] == [
        ("compose.yaml",),
        ("a/one.yaml", "a/policy.yaml"),
        ("a/two.yaml", "a/policy.yaml"),
        ("b/pod.yaml",),
    ]


def test_a_project_in_a_sub_folder_sees_the_whole_repository(tmp_path):
    commit_all(write_files(tmp_path, {"pod.yaml": POD, "security/posture.yaml": "format: 1\n"}))
    assert search(tmp_path / "security") == [("kubernetes", "../pod.yaml")]


@pytest.mark.parametrize("name", ["values.yaml", "values-prod.yml", "staging.values.yaml"])
def test_a_charts_values_are_no_compose_file(tmp_path, name):
    write_files(tmp_path, {"chart/Chart.yaml": "apiVersion: v2\nname: box\n"})
    with pytest.raises(InputError, match="a chart's values") as raised:
        recognised(tmp_path, f"chart/{name}", COMPOSE)
    assert f"`chart chart/{name}`" in raised.value.help
    assert "compose" not in {each[0] for each in search(tmp_path)}
