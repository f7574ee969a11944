"""`init --from` with each config format."""

import pytest

from posture.deploy.formats import FORMATS
from tests.authoring.support import ACCEPT, environment_in, init, loud_rules
from tests.deploy.support import FILE_FORMATS, NAMES, TARGETS, fixture
from tests.support import run_posture, write_files

STATUS_OF = {"holds": "enforced", "contradicted": "absent"}
FRAME = '<iframe id="preview" src="/preview/"></iframe>'


@pytest.mark.parametrize("format", FILE_FORMATS)
def test_the_spec_says_what_inspect_says_and_passes(tmp_path, format):
    folder = write_files(tmp_path, {NAMES[format]: fixture(format)})
    config = [NAMES[format], *(["--target", TARGETS[format]] if format in TARGETS else [])]
    # Every format but this one is told from its file.
    result = init(folder, "box", "--from", *["opaque"] * (format == "opaque"), *config, *ACCEPT)
    assert result.status == 0, result.stderr
    environment = environment_in(folder / "specs" / "box.yaml")
    (boundary,) = environment["boundaries"].values()
    kind = "container" if format == "command" else FORMATS[format].boundary_kind or "other"
    assert (boundary["config"]["format"], boundary["kind"]) == (format, kind)

    verdicts = run_posture("inspect", format, *config, "--format", "json", cwd=folder).json["controls"]
    settled = {
        key: STATUS_OF[each["verdict"]] for key, each in verdicts.items() if each["verdict"] in STATUS_OF
    }
    assert bool(settled) == (format != "opaque")
    assert {
        key: each["status"] for key, each in environment["controls"].items() if each != "unknown"
    } == settled
    assert loud_rules(folder) == {"unfinished-draft"}


@pytest.mark.parametrize(
    ("name", "text", "id"),
    [
        ("judge.service", "[Service]\nExecStart=/bin/judge\n", "judge"),
        ("index.html", FRAME, "preview"),
        ("jail.cfg", "time_limit: 5\n", "project"),
        ("run.sh", "docker run --rm box:1\n", "project"),
        ("run.sh", "docker run --name grader box:1\n", "grader"),
    ],
)
def test_the_id_is_the_targets_if_someone_named_that(tmp_path, name, text, id):
    folder = write_files(tmp_path / "project", {name: text})
    assert f"wrote specs/{id}.yaml" in init(folder, "--from", name).stdout
