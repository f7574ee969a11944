import csv
import errno
import os
import shlex
from pathlib import Path

import pytest

from posture.authoring.sandbox import KINDS
from posture.spec.checklist import builtin_checklist
from tests.authoring.support import (
    ACCEPT,
    HARDENED,
    JAIL,
    POD,
    environment_in,
    findings,
    init,
    load,
    loud_rules,
    posture,
    snapshot,
)
from tests.support import EXAMPLE, REPOSITORY, TODAY, commit_all, edit, git, run_posture, write_files

FROM_COMPOSE = ("--from", "compose", "compose.yaml")
EXAMPLE_SPEC = (EXAMPLE / "specs" / "snippet-runner.yaml").read_text()
DRAFT = {"unfinished-draft"}
TWO_SERVICES = HARDENED + "  web:\n    image: web\n"
TWO_JUDGES = "services:\n  judge: {image: a}\n  sandbox: {image: b}\n"
CLASS_OF_KIND = {"parsed": "parse", "browser": "browser", "wasm": "runtime", "language-isolate": "runtime"}


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "Café Runner", {"compose.yaml": HARDENED})


def commands_in(output):
    return [
        shlex.split(line)[1:]
        for line in output.splitlines()
        if line.startswith("  ") and line.split()[0] == "posture"
    ]


def test_with_no_arguments_it_claims_nothing(folder):
    result = init(folder)
    assert result.status == 0
    path = folder / "specs" / "cafe-runner.yaml"
    spec, environment = load(path), environment_in(path)
    assert str(spec["reviewed"]) == TODAY
    assert all("TODO" in text for text in (spec["summary"], spec["notice"], *spec["owner"].values()))
    assert environment["boundaries"] == "unknown"
    assert set(environment["controls"].values()) == {"unknown"}
    assert loud_rules(folder) == {*DRAFT, "control-gap", "no-boundary"}
    errors = sum(finding["level"] == "error" for finding in findings(folder))
    assert f"fails on {errors} gaps" in result.stdout
    assert "contact" not in spec["owner"]
    assert posture(folder, *commands_in(result.stdout)[-1]).status == 0
    assert loud_rules(folder) == DRAFT
    assert not (folder / ".github").exists()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gets_the_controls_of_its_class_under_their_questions(folder, kind):
    assert init(folder, "demo", "--kind", kind).status == 0
    path = folder / "specs" / "demo.yaml"
    expected = builtin_checklist().by_class[CLASS_OF_KIND.get(kind, "host")]
    assert list(environment_in(path)["controls"]) == list(expected)
    text = path.read_text().replace("\n      # ", " ")
    assert all(f"{control.question}\n      {control.id}:" in text for control in expected.values())
    assert loud_rules(folder) <= {*DRAFT, "control-gap", "no-boundary", "single-barrier"}


@pytest.mark.parametrize("kind", KINDS)
def test_accepting_the_gaps_leaves_only_the_warning_that_it_is_a_draft(folder, kind):
    assert init(folder, "demo", "--kind", kind, *ACCEPT).status == 0
    assert loud_rules(folder) == DRAFT
    accepted = environment_in(folder / "specs" / "demo.yaml")["accepted"]
    depth_rule = {"none": "no-boundary", "unknown": "no-boundary", "other": "no-boundary", "parsed": None}
    assert set(accepted) == {"control-gap", depth_rule.get(kind, "single-barrier")} - {None}
    assert {(each["by"], str(each["until"]), each["basis"]) for each in accepted.values()} == {
        ("Platform team", "2027-03-25", "temporary")
    }


def test_a_config_fills_in_what_it_settles(folder):
    write_files(folder, {"compose.yaml": HARDENED.replace("read_only: true", "read_only: false")})
    assert init(folder, *FROM_COMPOSE, *ACCEPT).status == 0
    environment = environment_in(folder / "specs" / "worker.yaml")
    assert environment["boundaries"]["container"]["config"] == {
        "format": "compose",
        "files": ["compose.yaml"],
        "target": "worker",
        "publish": True,
    }
    controls = environment["controls"]
    assert controls["privilege.non-root"] == {"status": "enforced", "by": "container"}
    assert controls["filesystem.read-only-base"]["status"] == "absent"
    assert controls["resources.deadline"] == controls["data.no-ambient-secrets"] == "unknown"
    covered = environment["accepted"]["control-gap"]["covers"]
    assert covered == [
        name for name, each in controls.items() if each == "unknown" or each["status"] == "absent"
    ]
    assert loud_rules(folder) == DRAFT


def test_a_privileged_container_is_said_to_be_open(folder):
    write_files(folder, {"compose.yaml": HARDENED + "    privileged: true\n"})
    result = init(folder, *FROM_COMPOSE, *ACCEPT)
    assert "(Container) is open, so it adds no depth. compose.yaml:" in result.stdout
    assert "no-boundary" in environment_in(folder / "specs" / "worker.yaml")["accepted"]
    assert loud_rules(folder) == DRAFT


@pytest.mark.parametrize(
    ("kind", "boundaries"),
    [
        ("microvm", ["microvm"]),
        ("wasm", ["wasm", "container"]),
        ("parsed", ["container"]),
        ("other", ["other"]),
    ],
)
def test_a_kind_beside_a_config(folder, kind, boundaries):
    assert init(folder, *FROM_COMPOSE, "--kind", kind, *ACCEPT).status == 0
    written = environment_in(folder / "specs" / "worker.yaml")["boundaries"]
    assert [each["kind"] for each in written.values()] == boundaries
    assert "config" in written[boundaries[-1]]
    assert loud_rules(folder) == DRAFT


@pytest.mark.parametrize(
    ("name", "target", "owner"),
    [
        ("a: b #c.yaml", "no", 'O\'Neil: "ops" # 1'),
        ("[設定] *&!.yaml", "1.10", "null"),
        ("{{ x }}.yaml", "x-ray", "two\nlines\u2028and\x85more"),
        ("123", "Web_1", "- 2026-01-01"),
    ],
)
def test_awkward_text_stays_text(folder, name, target, owner):
    write_files(folder, {name: HARDENED.replace("  worker:", f'  "{target}":')})
    result = init(folder, "--from", "compose", name, "--accept-gaps", owner, "2027-03-01")
    assert result.status == 0, result.stderr
    (path,) = (folder / "specs").iterdir()
    environment = environment_in(path)
    assert load(path)["id"] == path.stem
    assert environment["boundaries"]["container"]["config"]["files"] == [name]
    assert environment["boundaries"]["container"]["config"]["target"] == target
    assert environment["accepted"]["control-gap"]["by"] == owner
    assert loud_rules(folder) == DRAFT


def test_it_adds_a_surface_from_a_sub_folder_with_the_teams_checklist(folder):
    write_files(
        folder,
        {
            "posture.yaml": "format: 1\nspecs: security/our specs\nchecklists: agents.yaml\n",
            "agents.yaml": (REPOSITORY / "examples" / "team-checklist" / "agents.yaml").read_text(),
            "deploy/compose.yaml": TWO_SERVICES,
        },
    )
    assert init(folder, "first", *ACCEPT).status == 0
    (folder / "mkdocs.yml").unlink()
    before = snapshot(folder)

    result = init(folder / "deploy", *FROM_COMPOSE, "--target", "web", *ACCEPT)
    path = folder / "security" / "our specs" / "web.yaml"
    assert result.stdout.startswith("wrote ../security/our specs/web.yaml\n\n")
    assert snapshot(folder) == {**before, path: path.read_bytes()}
    environment = environment_in(path)
    assert environment["boundaries"]["container"]["config"]["files"] == ["deploy/compose.yaml"]
    assert "agent.approval" in environment["controls"]
    assert "intake.screening" not in environment["controls"]
    schema = path.parent / path.read_text().splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    assert schema.read_text() == run_posture("schema", cwd=folder).stdout
    assert loud_rules(folder) == DRAFT


def test_a_project_in_a_sub_folder_binds_files_elsewhere_in_the_repository(folder):
    commit_all(folder)
    project = folder / "security"
    project.mkdir()
    assert init(project, "--from", "compose", folder / "compose.yaml", "--github", *ACCEPT).status == 0
    config = environment_in(project / "specs" / "worker.yaml")["boundaries"]["container"]["config"]
    assert config["files"] == ["../compose.yaml"]
    assert load(folder / ".github" / "workflows" / "posture-security.yml")["env"]["PROJECT"] == "./security"
    assert loud_rules(project) == DRAFT


def test_specs_kept_in_the_project_folder_get_no_mkdocs_yml_beside_them(tmp_path):
    write_files(tmp_path, {"posture.yaml": "format: 1\nspecs: .\n"})
    assert init(tmp_path, "demo", *ACCEPT).status == 0
    assert (tmp_path / "demo.yaml").exists()
    assert loud_rules(tmp_path) == DRAFT


@pytest.mark.parametrize(
    "name",
    ["mkdocs.yml", "mkdocs.yaml", "site/notes.md", "posture.schema.json", ".github/workflows/posture.yml"],
)
def test_what_is_there_is_kept_and_mentioned(folder, name):
    write_files(folder, {name: "ours"})
    result = init(folder, "demo", "--github")
    assert result.status == 0
    assert (folder / name).read_text() == "ours"
    assert ("site/" if name.startswith("site") else os.path.basename(name)) in result.stdout.split("\n\n")[1]
    assert (folder / "site" / "index.md").exists() == ("posture" in name)


def test_github_alone_adds_only_the_workflow_to_a_project(example):
    before = set(snapshot(example))
    result = init(example, "--github", "--install-from", "git+https://example.org/posture@abc")
    workflow = example / ".github" / "workflows" / "posture.yml"
    assert {path for path in set(snapshot(example)) - before if path.is_file()} == {workflow}
    assert load(workflow)["env"]["POSTURE_SOURCE"] == "git+https://example.org/posture@abc"
    assert "POSTURE_SOURCE" not in result.stdout
    assert init(example, "--github").status == 2


def test_it_says_what_git_would_leave_out(folder):
    commit_all(write_files(folder, {".gitignore": "*.json\n"}))
    assert "git ignores posture.schema.json" in init(folder).stdout


def test_no_page_goes_into_a_folder_that_git_ignores(folder):
    commit_all(write_files(folder, {".gitignore": "/site\n"}))
    assert "git ignores site/" in init(folder, *ACCEPT).stdout
    assert not (folder / "site").exists()
    assert posture(folder, "build").status == 0
    assert "public" not in git(folder, "status", "--short")


@pytest.mark.parametrize(
    ("files", "after"),
    [
        ({}, b"/public/\n"),
        ({".gitignore": "a\r\nb"}, b"a\r\nb\r\n/public/\r\n"),
        ({".gitignore": "pub*\n"}, b"pub*\n"),
        ({".gitignore": "a\n", "public/logo.svg": "ours"}, b"a\n"),
    ],
)
def test_the_built_site_is_kept_out_of_git_but_no_one_elses_files_are(folder, files, after):
    commit_all(write_files(folder, files))
    result = init(folder)
    assert (folder / ".gitignore").read_bytes() == after
    assert ("public/ is in use" in result.stdout) == ("public/logo.svg" in files)


def test_a_second_start_knows_its_own_mkdocs_yml(folder):
    init(folder, "first")
    (folder / "specs" / "first.yaml").unlink()
    assert "mkdocs.yml" not in init(folder, "second").stdout


@pytest.mark.parametrize("accepting", [(), ACCEPT])
@pytest.mark.parametrize("choice", range(3))
def test_each_command_that_it_lists_fills_in_the_blank_draft(tmp_path, choice, accepting):
    folder = write_files(tmp_path / "app", {"grader/compose.yaml": TWO_JUDGES, "-my jail.cfg": JAIL})
    commands = [each for each in commands_in(init(folder, *accepting).stdout) if each[0] == "init"]
    assert [each[3] for each in commands] == ["nsjail", "compose", "compose"]
    assert "filled in specs/app.yaml" in posture(folder, *commands[choice]).stdout
    assert ("control-gap" in loud_rules(folder)) == (not accepting)
    assert "already exists" in posture(folder, *commands[choice]).stderr


def test_from_with_no_id_fills_in_the_blank_draft_and_leaves_none_behind(tmp_path):
    folder = write_files(tmp_path / "app", {"pod.yaml": POD})
    init(folder)
    assert "filled in specs/app.yaml" in init(folder, "--from", "pod.yaml", *ACCEPT).stdout
    assert loud_rules(folder) == {"unfinished-draft"}
    assert "wrote specs/runner.yaml" in init(folder, "--from", "pod.yaml").stdout


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--from", "deploy/pod.yml"], "did you mean `deploy/pod.yaml`?"),
        (["--from", "kubernetes", "elsewhere/x.json"], "starts at the current folder"),
        (["--from", "deploy/pod.yaml", "runner"], "put it before `--from`"),
        (["--from", "k8s", "deploy/pod.yaml"], "`kubernetes`"),
        (["--from", "Dockerfile"], "does not say how it is run"),
        (["--accept-gaps", "Team", "3m"], "`3m` is not a date or a number of days"),
    ],
)
def test_a_slip_on_the_command_line_is_named(tmp_path, args, said):
    result = init(write_files(tmp_path, {"deploy/pod.yaml": POD, "Dockerfile": "FROM python\n"}), *args)
    assert (result.status, said in result.stderr) == (2, True), result.stderr


def test_a_draft_that_someone_has_touched_is_never_filled_in(folder):
    init(folder, "demo")
    edit(folder / "specs" / "demo.yaml", "format: 1", "format: 1  # ours")
    assert "already exists" in init(folder, "demo", *FROM_COMPOSE).stderr


def test_layers_nest_and_each_answer_is_credited_to_the_one_that_provides_it(folder):
    pods = POD + "---\n" + POD.replace("runner", "other")
    write_files(folder, {"jail.cfg": JAIL, "pods.yaml": pods})
    layers = ("--from", "nsjail", "jail.cfg", "--from", "pods.yaml", "--target", "Pod/other")
    result = init(folder, *layers, *ACCEPT)
    assert "`publish: true`" in result.stdout
    environment = environment_in(folder / "specs" / "other.yaml")
    configs = [each["config"] for each in environment["boundaries"].values()]
    assert [(each["format"], each.get("target")) for each in configs] == [
        ("nsjail", None),
        ("kubernetes", "Pod/other"),
    ]
    controls = environment["controls"]
    assert controls["resources.memory"] == {"status": "enforced", "by": "process"}
    assert controls["privilege.non-root"] == {"status": "enforced", "by": "container"}
    assert loud_rules(folder) == DRAFT
    assert "No answer needs to change" in posture(folder, "sync").stdout


def test_an_outer_layer_gets_no_credit_for_what_an_inner_one_can_undo(folder):
    write_files(folder, {"inner.yaml": "services:\n  inner: {image: inner}\n"})
    assert init(folder, "--from", "inner.yaml", *FROM_COMPOSE).status == 0
    controls = environment_in(folder / "specs" / "inner.yaml")["controls"]
    assert controls["filesystem.read-only-base"] == {"status": "absent", "by": "container"}
    assert controls["resources.memory"] == {"status": "enforced", "by": "container-2"}


@pytest.mark.parametrize(
    ("runtime", "kind", "boundaries"),
    [
        ("gvisor", (), [("container", None), ("userspace-kernel", "gvisor")]),
        ("kata-qemu", (), [("container", None), ("microvm", "kata-qemu")]),
        ("kata-qemu", ("--kind", "vm"), [("vm", "kata-qemu")]),
        ("nvidia", (), [("container", None)]),
        ("our-own", (), [("container", None)]),
    ],
)
def test_a_runtime_with_its_own_kernel_is_a_boundary(folder, runtime, kind, boundaries):
    write_files(folder, {"pod.yaml": f"{POD}  runtimeClassName: {runtime}\n"})
    assert init(folder, "--from", "pod.yaml", *kind, *ACCEPT).status == 0
    written = environment_in(folder / "specs" / "runner.yaml")["boundaries"].values()
    assert [(each["kind"], each.get("runtime")) for each in written] == boundaries
    assert loud_rules(folder) == DRAFT
    write_files(folder, {"pod.yaml": POD})
    assert ("contradicted-boundary" in loud_rules(folder)) == bool(boundaries[-1][1])


def test_variables_and_markers_go_with_their_own_layer(folder):
    compose = "services:\n  box: {image: box, mem_limit: '${MEMORY}'}\n"
    write_files(folder, {"box.go": "// begin\nsetuid()\n// end\n", "compose.yaml": compose})
    inner = ("--from", "opaque", "box.go", "--between", "// begin", "// end", "--kind", "process")
    assert init(folder, *inner, *FROM_COMPOSE, "--var", "MEMORY=1g").status == 0
    environment = environment_in(folder / "specs" / "box.yaml")
    assert environment["boundaries"]["process"]["config"]["between"] == ["// begin", "// end"]
    assert environment["boundaries"]["container"]["config"]["variables"] == {"MEMORY": "1g"}
    assert environment["controls"]["resources.memory"]["status"] == "enforced"


def test_it_points_out_a_manifest_beside_the_bound_one(folder):
    write_files(
        folder, {"pod.yaml": POD, "limits.yaml": "apiVersion: v1\nkind: LimitRange\nmetadata: {name: a}\n"}
    )
    assert "The same folder holds limits.yaml." in init(folder, "--from", "pod.yaml").stdout


def test_a_job_with_no_name(folder):
    job = "apiVersion: batch/v1\nkind: Job\nspec: {template: {spec: {containers: [{name: a, image: a}]}}}\n"
    result = init(write_files(folder, {"job.yaml": job}), "--from", "job.yaml")
    assert (result.status, "wrote specs/unnamed.yaml" in result.stdout) == (0, True)


def test_a_job_with_only_a_generated_name(folder):
    job = "apiVersion: batch/v1\nkind: Job\nmetadata: {generateName: run-}\nspec:\n  template:\n"
    write_files(folder, {"job.yaml": job + "    spec: {containers: [{name: a, image: a}]}\n"})
    assert init(folder, "--from", "job.yaml", *ACCEPT).status == 0
    assert loud_rules(folder) == DRAFT


def test_it_says_when_other_specs_are_broken(folder):
    write_files(folder, {"specs/api.yaml": "["})
    assert "specs/api.yaml" in init(folder, *ACCEPT).stdout


@pytest.mark.parametrize(("until", "warning"), [("10d", "soon"), ("2030-01-01", "past the review period")])
def test_it_says_when_the_date_will_draw_a_warning(folder, until, warning):
    assert f"will warn that this is {warning}" in init(folder, "--accept-gaps", "Team", until).stdout


@pytest.mark.parametrize(
    ("files", "args", "message"),
    [
        ({}, ["My Runner"], "such as `my-runner`"),
        ({}, ["../up"], "not a valid id"),
        ({}, [""], "not a valid id"),
        ({}, ["--kind", "docker"], "invalid choice"),
        ({}, ["--from", "compose"], "a format and a file"),
        ({}, ["--from", "compos", "compose.yaml"], "did you mean `compose`?"),
        ({}, ["--from", "compose", "missing.yaml"], "does not exist"),
        ({"../outside.yaml": HARDENED}, ["--from", "compose", "../outside.yaml"], "outside the project"),
        ({"compose.yaml": "services: ["}, FROM_COMPOSE, "compose.yaml:"),
        ({"compose.yaml": TWO_SERVICES}, FROM_COMPOSE, "`--target T` to name the target: `worker` or `web`"),
        ({" spaced ": HARDENED}, ["--from", "compose", " spaced "], "would not be valid"),
        ({}, [*FROM_COMPOSE, "--target", "workr"], "did you mean `worker`?"),
        ({}, [*FROM_COMPOSE, "--kind", "none"], "leaves no boundary"),
        ({}, [*FROM_COMPOSE, "--kind", "browser"], "leaves no boundary"),
        ({}, ["--target", "worker"], "add `--from"),
        ({}, [*FROM_COMPOSE, *FROM_COMPOSE], "the same part of compose.yaml"),
        ({}, ["--target", "a", *FROM_COMPOSE, "--target", "b", *FROM_COMPOSE], "given twice"),
        ({}, [*FROM_COMPOSE, "--between", "a", "b"], "only with the format `opaque`"),
        ({"jail.cfg": JAIL}, ["--from", "jail.cfg", "compose.yaml"], "its own `--from`"),
        ({"notes.txt": "text"}, ["--from", "notes.txt"], "does not make its format plain"),
        ({}, ["--accept-gaps", "Zo\udceb", "90d"], "is not UTF-8"),
        ({}, ["--accept-gaps", " ", "90d"], "someone who accepts"),
        ({}, ["--accept-gaps", "Team", "2026-12-24"], "would have run out"),
        ({}, ["--accept-gaps", "Team", "01/02/2027"], "ambiguous"),
        ({}, ["--accept-gaps", "2027-03-01", "Team"], "no usable date"),
        ({}, ["--install-from", "./posture"], "add `--github`"),
        ({}, ["--pages"], "add `--github`"),
        ({}, ["--github", "--pages"], "no spec to publish"),
        ({"mkdocs.yml": "plugins: [search]"}, ["demo", "--github", "--pages"], "builds a site of yours"),
        ({"mkdocs.yml": "plugins: [posture, blog]"}, ["demo", "--github", "--pages"], "a site of yours"),
        ({}, ["--github", "--install-from", "posture"], "someone else's"),
        ({}, ["--github", "--install-from", "./${{secrets.X}}"], "a URL or a path"),
        ({}, ["--github", "--install-from", "git+https://me:word@example.org/p"], "would be committed"),
        ({"specs/demo.yaml": "ours"}, ["demo"], "specs/demo.yaml already exists"),
        ({"specs/a/z.yml": EXAMPLE_SPEC}, ["snippet-runner"], "already used by specs/a/z.yml"),
        ({"specs/other.yaml": "id: demo\n["}, ["demo"], "used by a spec that cannot be read"),
        ({"specs": "a file"}, [], "cannot write"),
        ({".github": "a file"}, ["--github"], "cannot write"),
        ({"posture.yaml": "format: 1\nspec: x\n"}, [], "posture.yaml:2"),
        ({"posture.yaml": "format: 1\nchecklists: gone.yaml\n"}, [], "gone.yaml does not exist"),
        ({"posture.yaml": "format: 1\nspecs: ../elsewhere\n"}, [], "outside the project"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(folder, files, args, message):
    write_files(folder, files)
    before = snapshot(folder.parent)
    result = init(folder, *args)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr
    assert snapshot(folder.parent) == before


@pytest.mark.parametrize("link", ["specs", ".github"])
def test_it_does_not_write_through_a_link_out_of_the_project(folder, tmp_path, link):
    (tmp_path / "elsewhere").mkdir()
    (folder / link).symlink_to(tmp_path / "elsewhere")
    before = snapshot(tmp_path)
    assert "outside the project" in init(folder, "demo", "--github").stderr
    assert snapshot(tmp_path) == before


def test_a_full_disk_leaves_nothing_behind(folder, monkeypatch):
    def replace(draft, target, move=Path.replace):
        if target.name == "index.md":
            raise OSError(errno.ENOSPC, "No space")
        move(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    before = snapshot(folder)
    assert init(folder).status == 2
    assert snapshot(folder) == before


@pytest.mark.parametrize(
    "variable",
    [
        "API_TOKEN=CANARY",
        "TAG=ghp_CANARYabcdefghijklmnop",
        "TAG=postgres://app:CANARY@db/app",
        "TAG=https://example.org/a?sig=CANARY",
        "TAG=CANARY9fK2mQ7xLp4Zr8Tn1Vb6",
        "DB=CANARY",
    ],
)
def test_a_variable_that_looks_like_a_credential_is_refused(folder, variable):
    environment = '{API_TOKEN: "${API_TOKEN}", DB_PASSWORD: "${DB}", NOTE: "${TAG}"}'
    write_files(folder, {"compose.yaml": f"services:\n  box: {{image: box, environment: {environment}}}\n"})
    result = init(folder, *FROM_COMPOSE, "--var", variable)
    assert (result.status, "looks like a credential" in result.stderr) == (2, True)
    assert "CANARY" not in result.stderr
    assert not (folder / "specs").exists()


@pytest.mark.parametrize("variable", ["TAG=1.2.3", f"TAG=sha256:{'0a' * 32}", "TOKEN_TTL=60", "API_TOKEN="])
def test_other_variables_are_written(folder, variable):
    assert init(folder, *FROM_COMPOSE, "--var", variable).status == 0


@pytest.mark.parametrize("lines", ["", "privileged: true", "runtime: runsc", "not_a_setting: 1"])
def test_the_first_spec_of_one_service_is_short(folder, lines):
    write_files(folder, {"compose.yaml": f"services:\n  box:\n    image: box\n    {lines}\n"})
    assert init(folder, *FROM_COMPOSE, *ACCEPT).status == 0
    assert len((folder / "specs" / "box.yaml").read_text().splitlines()) <= 160


@pytest.mark.parametrize(
    "layers",
    [("--from", "opaque", "run.rb", "--kind", "process", *FROM_COMPOSE), (*FROM_COMPOSE, "--kind", "wasm")],
)
def test_an_outer_layers_gap_is_unknown_while_an_inner_layer_is_unread(folder, layers):
    write_files(folder, {"run.rb": "jail()\n", "compose.yaml": "services:\n  box: {image: a, cpus: 1}\n"})
    assert init(folder, *layers, *ACCEPT).status == 0
    controls = environment_in(folder / "specs" / "box.yaml")["controls"]
    assert controls["resources.memory"] == "unknown"
    assert controls["resources.cpu"] == {"status": "enforced", "by": "container"}
    assert loud_rules(folder) == DRAFT
    assert "No answer needs to change" in posture(folder, "sync").stdout


@pytest.mark.parametrize("accepting", [(), ACCEPT])
def test_a_blank_draft_is_filled_in_after_an_add_on_is_turned_on(folder, accepting):
    init(folder, "demo", *accepting)
    write_files(folder, {"posture.yaml": "format: 1\naddons: [ai-agents@1]\n"})
    assert "filled in specs/demo.yaml" in init(folder, "demo", *FROM_COMPOSE, *ACCEPT).stdout
    assert loud_rules(folder) == DRAFT


def test_github_alone_starts_no_spec(folder):
    assert init(folder, "--github").stdout.startswith("wrote .github/workflows/posture.yml\n\n")
    assert not (folder / "specs").exists()


def test_an_inner_layers_gap_is_unknown_if_an_outer_layer_cannot_tell(folder):
    box = "services:\n  box: {image: a, network_mode: none, volumes: ['./work:/work']}\n"
    write_files(folder, {"compose.yaml": box, "jail.cfg": "mode: ONCE\nclone_newnet: false\n"})
    assert init(folder, "run", "--from", "nsjail", "jail.cfg", "--from", "compose.yaml", *ACCEPT).status == 0
    [environment] = [environment_in(each) for each in (folder / "specs").glob("*.yaml")]
    assert environment["controls"]["network.no-metadata"] == "unknown"
    rows = csv.DictReader(posture(folder, "export", "csv").stdout.splitlines())
    assert [row["counts_as"] for row in rows if row["control"] == "network.no-metadata"] == ["unknown"]
    assert loud_rules(folder) == DRAFT
    assert "No answer needs to change" in posture(folder, "sync").stdout
