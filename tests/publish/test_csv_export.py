import csv
import io
import re

import pytest

from tests.publish.support import change_spec, use_everything
from tests.support import REPOSITORY, TODAY, run_posture


def export(project, *args):
    return run_posture("export", *args, "--today", TODAY, cwd=project).stdout


def rows_of(project, *args):
    return {row["control"]: row for row in csv.DictReader(io.StringIO(export(project, "csv", *args)))}


def test_a_row_has_what_a_reviewer_asks_for(example):
    rows = rows_of(example)
    gap, confirmed = rows["intake.attribution"], rows["privilege.non-root"]
    assert len(rows) == 45
    assert [gap[key] for key in ("status", "owner", "expiry")] == ["absent", "Platform team", "2027-06-30"]
    assert [confirmed[key] for key in ("assurance", "depth", "depth_checked")] == ["configured", "2", "1"]
    assert re.match(r"deploy/compose.yaml:\d+ \(configuration\)", confirmed["evidence"])
    assert "AC-6" in confirmed["nist_800_53"]
    assert [rows["detection.tripwires"][key] for key in ("status", "how", "evidence")] == ["withheld", "", ""]


def test_a_dispute_and_a_missing_contact(example):
    def change(spec, worker):
        del spec["owner"]["contact"]
        worker["controls"]["network.no-metadata"]["disputed_by"] = ["audit"]

    row = rows_of(change_spec(example, change))["network.no-metadata"]
    assert (row["contact"], row["disagreements"]) == ("", "https://example.org/audits/2026 (not checked)")


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1", 'a;" =1', "a\n=1", "\uff1d1", 'a",=1']
)
def test_no_cell_is_a_formula_whichever_separator_is_assumed(example, text):
    sheet = export(use_everything(example, text), "csv", "--draft")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(sheet), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[-=+@\uff1d]", cell)]


def test_a_file_with_other_scripts_has_the_mark_that_excel_needs(example):
    change_spec(example, lambda spec, _: spec["owner"].update(name="Équipe"))
    export(example, "csv", "--out", "a.csv")
    assert (example / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfsurface,")


def test_the_manual_lists_the_columns(example):
    table = (
        (REPOSITORY / "docs/exports.md").read_text("utf-8").partition("| Columns |")[2].partition("\n\n")[0]
    )
    names = [name for line in table.splitlines()[2:] for name in re.findall(r"`(\w+)`", line.split("|")[1])]
    assert names == list(rows_of(example)["intake.attribution"])
