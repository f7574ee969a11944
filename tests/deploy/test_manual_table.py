"""The manual's table of what each format can settle is what the readers' test cases show."""

from posture.deploy import controls
from tests.deploy.support import FILE_FORMATS, cases_of, outcomes, read
from tests.support import REPOSITORY

CELLS = {(True, True): "both", (True, False): "confirm", (False, True): "refute", (False, False): ""}
# Files with no restrictions, for verdicts that no edit in a format's cases shows.
BARE = {"command": ["nsjail -t 0 -- sh"], "devcontainer": ['{"image": "box"}']}


def verdicts_seen(format):
    cases = cases_of(format).CASES
    reports = [read(format), *(read(format, edits) for edits in cases_of(format).WEAKENINGS)]
    reports += [read(format, text=text) for text in BARE.get(format, ())]
    for edits, expected in (case.values for case in cases):
        options = {
            key: value
            for key, value in expected.items()
            if key not in ("no", "unsure", "holds", "is_default_root")
        }
        reports.append(read(format, edits, **options))
    return {entry for report in reports for entry in outcomes(report).items()}


def table():
    seen = [verdicts_seen(format) for format in FILE_FORMATS]
    rows = [["Control", *(f"`{format}`" for format in FILE_FORMATS)], ["---"] * (len(FILE_FORMATS) + 1)]
    for control in controls.ALL:
        cells = [CELLS[(control, "holds") in each, (control, "contradicted") in each] for each in seen]
        rows.append([f"`{control}`", *cells])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def test_the_table_is_true():
    expected = table()
    assert expected in (REPOSITORY / "docs/verdicts.md").read_text(encoding="utf-8"), expected
