"""The generated workflow, for a team that cites its own tests."""

import json

import pytest

from tests.authoring.runner import Repository
from tests.support import commit_all, write_files

REPORT = "test results/sandbox.xml"
EVIDENCE = "evidence:\n  full-disk: {kind: test, name: test_full_disk, says: A large write fails.}\n"
ANSWER = "resources.storage: {status: enforced, how: A quota., evidence: [full-disk]}"


@pytest.fixture
def repository(tmp_path):
    repository = Repository(tmp_path, "isolation")
    (spec,) = (repository.project / "specs").iterdir()
    spec.write_text(spec.read_text().replace("resources.storage: unknown", ANSWER) + EVIDENCE)
    (workflow,) = (repository.top / ".github" / "workflows").iterdir()
    workflow.write_text(workflow.read_text().replace('TEST_REPORT: ""', f"TEST_REPORT: {REPORT}"))
    repository.base = commit_all(repository.top)
    return repository


def write_report(repository, outcome):
    case = f'<testsuite><testcase name="test_full_disk">{outcome}</testcase></testsuite>'
    write_files(repository.project, {REPORT: case})


@pytest.mark.parametrize(
    ("outcome", "status", "said"),
    [("", 0, ""), ("<failure/>", 1, "contradicted-control"), (None, 2, "sandbox.xml")],
)
def test_the_report_decides_a_pull_request(repository, outcome, status, said):
    repository.propose(lambda project: write_files(project, {"notes.txt": "A change."}))
    if outcome is not None:
        write_report(repository, outcome)
    result = repository.run_workflow("Check the pull request")
    assert (result.returncode, said in result.stdout) == (status, True), result.stdout


def test_the_published_answer_is_tested(repository, tmp_path):
    write_report(repository, "")
    assert repository.run_workflow("Build the site").returncode == 0
    (surface,) = json.loads((tmp_path / "site" / "posture.json").read_text())["surfaces"].values()
    (environment,) = surface["environments"].values()
    assert environment["controls"]["resources.storage"]["assurance"] == "tested"
