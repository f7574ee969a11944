import pytest

from tests.deploy.support import FILE_FORMATS, FIXTURES, NAMES, fixture
from tests.support import run_posture, write_files

TWO_SERVICES = "services:\n  web:\n    image: web\n  worker:\n    privileged: ${PRIVILEGED}\n"


def inspect(folder, text, *args):
    return run_posture("inspect", "compose", "a.yaml", *args, cwd=write_files(folder, {"a.yaml": text}))


@pytest.mark.parametrize("format", FILE_FORMATS)
def test_json_needs_no_project(format, tmp_path):
    result = run_posture("inspect", format, FIXTURES / NAMES[format], "--format", "json", cwd=tmp_path)
    assert (result.status, result.json["format"]) == (0, 1)
    assert list(result.json["controls"]) == sorted(result.json["controls"])
    keys = {tuple(each) for each in result.json["controls"].values()}
    assert keys == ({("verdict", "reason", "file", "line")} if format != "opaque" else set())


def test_privileged_mode_is_listed_with_all_that_it_brings(tmp_path):
    grants = inspect(
        tmp_path, fixture("compose", {"# service": "privileged: true"}), "--format", "json"
    ).json["grants"]
    listed = [
        (each["value"], each["line"])
        for each in grants
        if each["kind"] in ("capability", "device", "syscall")
    ]
    assert listed == [("all capabilities", 13), ("all devices", 13), ("all system calls", 13)]


def test_a_verdict_in_json(tmp_path):
    result = inspect(tmp_path, fixture("compose"), "--format", "json")
    assert result.json["target"] == "worker"
    assert result.json["controls"]["filesystem.read-only-base"] == {
        "verdict": "holds",
        "reason": "the root file system is read-only",
        "file": "a.yaml",
        "line": 5,
    }


def test_text_leads_with_the_grants_and_then_the_worst(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    result = inspect(tmp_path, fixture("compose", {"# service": "privileged: true"}))
    assert result.status == 0
    assert result.stdout.startswith("compose target worker, read from a.yaml\n\nThe code is given:\n")
    assert result.stdout.split("\n\n", 2)[2].startswith(
        "This boundary is open, and adds no depth:\n"
        "  it is privileged, so it has every capability and the host's devices  a.yaml:13\n"
        "\n"
        "contradicted: the files say otherwise\n"
        "  boundary.host-interface, privilege.no-host-sharing, privilege.capabilities, "
        "privilege.mandatory-access\n"
        "      it is privileged, so it has every capability and the host's devices  a.yaml:13\n"
    )
    assert "4 contradicted, 14 cannot-tell, 1 holds." in result.stdout


def test_several_targets_are_listed(tmp_path):
    text, data = inspect(tmp_path, TWO_SERVICES), inspect(tmp_path, TWO_SERVICES, "--format", "json")
    assert (text.status, text.stdout) == (2, "Targets:\n  web\n  worker\n")
    assert "--target" in text.stderr
    assert (data.status, data.json["targets"]) == (2, ["web", "worker"])


@pytest.mark.parametrize(
    ("args", "verdict"),
    [([], "cannot-tell"), (["--var", "PRIVILEGED=no"], "holds"), (["--var=PRIVILEGED=yes"], "contradicted")],
)
def test_variables(tmp_path, args, verdict):
    result = inspect(tmp_path, TWO_SERVICES, "--target", "worker", "--format", "json", *args)
    assert result.json["controls"]["privilege.no-host-sharing"]["verdict"] == verdict


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["compose", "a.yaml", "--target", "wroker"], "did you mean `worker`?"),
        (["compose", "a.yaml", "--var", "PRIVILEGED"], "NAME=VALUE"),
        (["compose", "gone.yaml"], "gone.yaml does not exist"),
        (["docker-compose", "a.yaml"], "did you mean `compose`?"),
        (["compose", "."], "not a regular file"),
    ],
)
def test_mistakes(tmp_path, args, message):
    result = run_posture("inspect", *args, cwd=write_files(tmp_path, {"a.yaml": TWO_SERVICES}))
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_file_cannot_drive_the_terminal(tmp_path):
    result = inspect(tmp_path, 'services: {"a\\e[2J": {user: "b\\e[2J"}}')
    assert result.status == 0
    assert "\x1b" not in result.stdout
