"""The action, the workflows, the hook and the manual's recipes: linted, and their shell steps run locally."""

import json
import os
import re
import subprocess
from importlib import metadata
from pathlib import Path

import pytest

from tests.authoring.runner import ACTION, RECIPES, Repository
from tests.authoring.support import dependency_folders, init, load
from tests.support import REPOSITORY, commit_all, edit, git, require, run_posture, write_files

PROJECT = "ops/the $(touch injected) team's"


def lint(program, *args, cwd=REPOSITORY):
    done = subprocess.run([require(program), *map(str, args)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def lint_workflows(*paths, persona="pedantic"):
    require("shellcheck")  # actionlint leaves the scripts unchecked without it.
    lint("actionlint", *paths)
    lint("zizmor", "--offline", "--strict-collection", "--persona", persona, *paths)


@pytest.fixture
def repository(tmp_path):
    require("bash")
    yield Repository(tmp_path, PROJECT)
    assert not list(tmp_path.rglob("injected"))


def unrelated(project):
    write_files(project, {"README.md": "Hello\n"})


def make_writable(project):
    edit(project / "compose.yaml", "read_only: true", "read_only: false")


def admit_writable(project):
    make_writable(project)
    spec = project / "specs" / "worker.yaml"
    edit(spec, "read-only-base: {status: enforced", "read-only-base: {status: absent")
    edit(spec, "covers: [", "covers: [filesystem.read-only-base,")


def test_our_workflows_pass_the_linters():
    lint_workflows(*(REPOSITORY / ".github" / "workflows").iterdir())


@pytest.mark.parametrize(
    "options", [(), ("demo", "--pages", "--install-from", "git+https://example.org/posture@abc#egg=x")]
)
@pytest.mark.parametrize("folder", [".", PROJECT])
def test_generated_workflows_pass_the_linters(tmp_path, folder, options):
    commit_all(tmp_path)
    (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    assert init(tmp_path / folder, *options, "--github").status == 0
    lint_workflows(*(tmp_path / ".github" / "workflows").iterdir())


def test_the_action_passes_the_linters(tmp_path):
    lint("check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml")
    lint("zizmor", "--offline", "--strict-collection", "--persona", "pedantic", "action.yml")
    scripts = {f"{step['id']}.sh": step["run"] for step in ACTION["runs"]["steps"] if "run" in step}
    lint("shellcheck", "--shell=bash", *scripts, cwd=write_files(tmp_path, scripts))
    assert not [name for name, script in scripts.items() if "${{" in script]


def test_the_manuals_recipes_pass_the_linters(tmp_path):
    write_files(tmp_path, {name: text.replace("@COMMIT", "@" + "a" * 40) for name, text in RECIPES.items()})
    lint_workflows(tmp_path / ".github" / "workflows" / "isolation.yml", persona="regular")
    lint("check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", tmp_path / ".gitlab-ci.yml")
    lint("pre-commit", "validate-config", tmp_path / ".pre-commit-config.yaml")
    lint("pre-commit", "validate-manifest", ".pre-commit-hooks.yaml")


def test_the_manual_lists_every_input_with_its_default():
    manual = (REPOSITORY / "docs" / "ci.md").read_text()
    for name, each in ACTION["inputs"].items():
        default = f" `{each['default']}` " if each["default"] else " "
        assert f"| `{name}` |{default}|" in manual


def test_each_third_party_action_has_one_pin_everywhere():
    paths = ["action.yml", "docs/ci.md", "posture/authoring/templates/workflow.yml.j2"]
    paths += (REPOSITORY / ".github" / "workflows").iterdir()
    pins = {
        pin for path in paths for pin in re.findall(r"(actions/\S+)@(.+)", (REPOSITORY / path).read_text())
    }
    assert len(pins) == len(dict(pins)) == 4


@pytest.mark.parametrize("recipe", ["action", "workflow", "gitlab"])
class TestGuards:
    def test_an_old_error_does_not_block_an_unrelated_change(self, repository, recipe):
        make_writable(repository.project)
        edit(repository.project / "compose.yaml", "cap_drop: [ALL]", "cap_drop: []")
        repository.base = commit_all(repository.top)
        assert run_posture("check", cwd=repository.project).status == 1
        repository.propose(unrelated)
        done = repository.guard(recipe)
        assert done.returncode == 0, done.stdout

    def test_a_contradiction_fails_even_with_the_label(self, repository, recipe):
        repository.propose(lambda project: edit(project / "compose.yaml", "10001:10001", "root"))
        done = repository.guard(recipe, label=True)
        assert done.returncode == 1
        assert "contradicted-control" in done.stdout
        assert "compose.yaml:4" in done.stdout

    def test_an_admitted_weakening_needs_the_label(self, repository, recipe):
        repository.propose(admit_writable)
        assert run_posture("check", cwd=repository.project).status == 0
        assert repository.guard(recipe).returncode == 1
        allowed = repository.guard(recipe, label=True)
        assert allowed.returncode == 0
        report = allowed.stdout if recipe == "gitlab" else repository.summary.read_text()
        assert "filesystem.read-only-base" in report

    def test_the_change_that_adds_the_first_spec_passes(self, repository, recipe):
        first = git(repository.top, "rev-parse", "HEAD^")
        repository.variables.update(GITHUB_EVENT_NAME="pull_request", GITHUB_SHA=repository.base)
        repository.base = first
        done = repository.guard(recipe)
        assert done.returncode == 0, done.stdout


def test_the_action_does_not_blame_a_pull_request_for_what_its_base_did_since(repository):
    admit_writable(repository.project)
    commit_all(repository.top)
    repository.propose(unrelated)
    assert repository.run_action("check").returncode == 0
    assert repository.run_action("check", base=repository.base).returncode == 1


def test_the_action_compares_a_merge_group_with_its_base(repository):
    admit_writable(repository.project)
    commit_all(repository.top)
    assert repository.run_action("check").returncode == 0
    repository.variables["GITHUB_EVENT_NAME"] = "merge_group"
    assert repository.run_action("check").returncode == 1
    assert repository.run_action("check", base="none").returncode == 0


def test_the_action_writes_annotations_and_sarif_when_it_fails(repository):
    edit(repository.project / "compose.yaml", "[ALL]", "[]")
    done = repository.run_action("check", sarif_file="out/a b.sarif")
    assert done.returncode == 1
    assert f"::error file={PROJECT}/specs/worker.yaml" in done.stdout
    (run,) = load(repository.top / "out" / "a b.sarif")["runs"]
    assert "contradicted-control" in {result["ruleId"] for result in run["results"]}


def test_the_action_can_fail_on_warnings(repository):
    edit(repository.project / "specs" / "worker.yaml", "      single-barrier:", "      x-single-barrier:")
    assert repository.run_action("check").returncode == 0
    assert repository.run_action("check", fail_on="warning").returncode == 1


@pytest.mark.parametrize("value", ["$(touch injected)", '"; touch injected; "', "--help"])
@pytest.mark.parametrize("name", ["base", "fail_on"])
def test_a_bad_input_to_the_action_is_an_error_and_is_not_run(repository, name, value):
    assert repository.run_action("check", **{name: value}).returncode == 2


def test_the_action_installs_itself_and_builds_the_site(repository):
    write_files(repository.top, {"venv.py": "open('injected', 'w')", "pip.py": "open('injected', 'w')"})
    offline = {
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this as the value of "build isolation".
        "PIP_NO_DEPS": "1",
        "PIP_IGNORE_INSTALLED": "1",
        "PYTHONPATH": os.pathsep.join(dependency_folders()),
    }
    installed = repository.run_action("install", variables=offline)
    assert installed.returncode == 0, installed.stdout
    posture = repository.variables["GITHUB_OUTPUT"].read_text().removeprefix("posture=").strip()
    assert Path(posture).is_relative_to(repository.variables["RUNNER_TEMP"])

    built = repository.run_action("build", posture, offline, site="the site")
    assert built.returncode == 0, built.stdout
    assert (repository.top / "the site" / "index.html").is_file()


def test_the_workflow_and_gitlab_build_the_site_only_after_a_pass(repository, tmp_path):
    assert repository.run_workflow("Build the site").returncode == 0
    assert (tmp_path / "site" / "index.html").is_file()
    assert repository.run_gitlab("pages").returncode == 0
    assert (repository.project / "public" / "index.html").is_file()
    edit(repository.project / "compose.yaml", "[ALL]", "[]")
    assert repository.run_workflow("Build the site").returncode == 1
    assert repository.run_workflow("Check the branch").returncode == 1
    assert repository.run_gitlab("pages").returncode == 1


@pytest.mark.parametrize("recipe", ["workflow", "gitlab"])
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("", None),
        ("TODO", None),
        ("posture", None),
        ("isolation-posture==0.2.0", None),
        ("git+https://example.org/posture@abc", "installs git+https://example.org/posture@abc"),
        ("./posture.whl", "the base's checker"),
    ],
)
def test_a_recipe_installs_no_bare_name_and_nothing_from_the_change(tmp_path, recipe, source, said):
    repository = Repository(tmp_path, ".", has_spec=False)
    repository.base = commit_all(write_files(repository.top, {"posture.whl": "the base's checker"}))
    repository.propose(lambda project: write_files(project, {"posture.whl": "its own checker"}))
    write_files(tmp_path, {"bin/pip": '#!/bin/sh\necho "installs $3"; cat "$3" || true\n'})
    (tmp_path / "bin" / "pip").chmod(0o755)
    variables = {"POSTURE_SOURCE": source, "scripts": tmp_path / "bin", "TMPDIR": tmp_path}
    if recipe == "workflow":
        done = repository.run_workflow("Install posture", **variables)
    else:
        variables["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = repository.base
        done = repository.run_gitlab(".posture", "before_script", **variables)
    assert done.returncode == (0 if said else 2), done.stdout
    assert said in done.stdout if said else "installs" not in done.stdout


@pytest.mark.parametrize("recipe", ["action", "workflow", "gitlab"])
@pytest.mark.parametrize(
    ("change", "label", "status"), [(unrelated, 0, 0), (make_writable, 0, 1), (make_writable, 1, 0)]
)
def test_a_recipe_guards_a_repository_with_no_spec(tmp_path, recipe, change, label, status):
    repository = Repository(tmp_path, ".", has_spec=False)
    repository.propose(change)
    done = repository.guard(recipe, label=bool(label))
    assert done.returncode == status, done.stdout
    assert ("compose.yaml" in done.stdout) == (change is make_writable)


def test_the_action_compares_only_the_files_that_it_is_given(tmp_path):
    repository = Repository(tmp_path, ".", has_spec=False)
    repository.base = commit_all(write_files(repository.top, {"other.yaml": "services: {a: {image: a}}"}))
    repository.propose(make_writable)
    assert repository.run_action("check", sarif_file="out.sarif", **{"from": "other.yaml"}).returncode == 0
    assert load(repository.top / "out.sarif")["runs"][0]["results"] == []
    both = "other.yaml\ncompose.yaml --target worker\n"
    assert repository.run_action("check", **{"from": both}).returncode == 1


def test_the_workflow_publishes_only_on_request_and_never_skips_the_required_check(tmp_path):
    commit_all(tmp_path)
    git(tmp_path, "branch", "-m", "trunk")
    assert "Pages" not in init(tmp_path, "demo", "--github").stdout
    path = tmp_path / ".github" / "workflows" / "posture.yml"
    workflow = load(path)
    (job,) = workflow["jobs"].values()
    assert "if" not in job
    triggers = workflow[True]  # YAML 1.1 reads `on` so.
    assert (triggers["push"], "merge_group" in triggers) == ({"branches": ["trunk"]}, True)
    assert "edited" in triggers["pull_request"]["types"]
    assert not re.search(r"vars\.|Pages|\" build", path.read_text())


@pytest.mark.parametrize(
    ("url", "source"),
    [("https://example.org/p", "git+https://example.org/p@abc"), ("https://me:word@example.org/p", "TODO")],
)
def test_the_workflow_installs_from_where_this_copy_came(tmp_path, monkeypatch, url, source):
    record = json.dumps({"url": url, "vcs_info": {"commit_id": "abc"}})
    monkeypatch.setattr(metadata.PathDistribution, "read_text", lambda _, name: record)
    init(tmp_path, "--github")
    assert load(tmp_path / ".github" / "workflows" / "posture.yml")["env"]["POSTURE_SOURCE"] == source


def test_the_action_takes_test_reports_and_checks_embedded_tables(repository):
    top, project = repository.top, repository.project
    write_files(top, {"SECURITY.md": "<!-- posture:begin worker -->\n<!-- posture:end -->\n"})
    write_files(top, {"a report.xml": '<testsuite><testcase name="test_a"/></testsuite>', "bad.xml": "<"})
    assert repository.run_action("check", base="none", tests="a report.xml\n").returncode == 0
    assert "bad.xml" in repository.run_action("check", base="none", tests="a report.xml\nbad.xml").stdout
    assert repository.run_action("check", base="none", embed="SECURITY.md").returncode == 1
    assert run_posture("embed", top / "SECURITY.md", cwd=project).status == 0
    assert repository.run_action("check", base="none", embed="SECURITY.md").returncode == 0
