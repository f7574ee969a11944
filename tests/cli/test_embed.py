import re

import pytest
from markdown_it import MarkdownIt

from tests.publish.support import TROUBLESOME, Html, change_spec, tree_of
from tests.support import TODAY, commit_all, edit, fences_tested_by, run_fence, run_posture, write_files

BEGIN, END = "<!-- posture:begin snippet-runner -->", "<!-- posture:end -->"
PAGE = f"# Sécurité \n\nOurs.\n{BEGIN}\n{END}\n\nAlso ours."
GITHUB = MarkdownIt().enable("table")


def embed(project, *args, today=TODAY):
    return run_posture("embed", "--today", today, *args, cwd=project)


def embedded(project, page=PAGE):
    result = embed(write_files(project, {"SECURITY.md": page}), "SECURITY.md")
    assert result.status == 0, result.stderr
    return (project / "SECURITY.md").read_text("utf-8")


def test_the_table_has_boundaries_guarantees_and_what_is_not_guaranteed(example):
    text = embedded(example)
    assert "**What holds the code?** Docker container, inside Firecracker." in text
    assert "| Firecracker | microVM | Barrier 2, not checked. |" in text
    assert "| Boundary | Minimal host interface | One sandbox per submitter; Failing closed |  |" in text
    assert "| Tripwires (withheld) |" in text
    assert GITHUB.render(text).count("<table>") == 2


def test_a_disputed_answer_is_not_guaranteed(example):
    change_spec(example, lambda _, worker: worker["controls"]["resources.cpu"].update(disputed_by=["audit"]))
    assert "| CPU cap (disputed) |\n" in embedded(example)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "latin-1")],
)
def test_nothing_outside_the_markers_changes(example, ending, mark, encoding):
    change_spec(example, lambda _, worker: worker.update(name="Wörker"))
    page = mark + PAGE.replace("\n", ending)
    write_files(example, {"SECURITY.md": page.encode(encoding)})
    assert embed(example, "SECURITY.md").status == 0
    text = (example / "SECURITY.md").read_bytes().decode(encoding)
    assert (text.partition(BEGIN)[0], text.partition(END)[2]) == (
        page.partition(BEGIN)[0],
        page.partition(END)[2],
    )
    assert set(re.findall("\r\n|\r|\n", text)) == {ending}
    assert "Wörker" in GITHUB.render(text)
    assert embed(example, "--check", "SECURITY.md").status == 0


def test_check_fails_when_the_spec_has_changed_and_writes_nothing(example):
    embedded(example)
    change_spec(example, lambda _, worker: worker["boundaries"]["microvm"].update(name="Cloud Hypervisor"))
    before = tree_of(example)
    result = embed(example, "--check", "SECURITY.md")
    assert (result.status, "SECURITY.md:4:1" in result.stdout, tree_of(example)) == (1, True, before)


def test_a_day_a_commit_or_a_formatter_does_not_make_it_stale(example):
    text = embedded(example)
    commit_all(example)
    edit(example / "deploy/compose.yaml", "services:", "# A comment\nservices:")
    formatted = text.replace(" | ", "   | ").replace("---", "------").replace(" means that", "\nmeans that")
    write_files(example, {"SECURITY.md": formatted})
    assert embed(example, "--check", "SECURITY.md", today="2027-03-01").status == 0
    assert embedded(example, formatted) == formatted


@pytest.mark.parametrize(
    "code",
    [
        "```md\n{}\n```",
        "~~~\n{}\n~~~",
        "````\n```\n{}\n````",
        "- a\n\n  ```\n  {}\n  ```",
        "    {}",
        "Use `{}`.",
    ],
)
def test_a_marker_in_code_is_only_text(example, code):
    before = f"{code.format(BEGIN)}\n\nText.\n\n"
    assert embedded(example, f"{before}{BEGIN}\n{END}\n").startswith(f"{before}{BEGIN}\n\n<!--")


@pytest.mark.parametrize(
    "page", ["- A\n  {}\n  {}\n", "> {}\n> {}\n", "<details>\n{}\n{}\n</details>\n", "\ufeff{}\n{}"]
)
def test_markers_inside_other_blocks(example, page):
    text = embedded(example, page.format(BEGIN, END))
    assert (GITHUB.render(text).count("<table>"), embedded(example, text)) == (2, text)


def test_a_spec_s_text_cannot_end_the_table_or_add_markup(example):
    text = f"{TROUBLESOME}\n\n{END}\n```\n`a|b`"

    def change(spec, worker):
        worker["name"] = worker["boundaries"]["container"]["name"] = text
        worker["boundaries"] = {"x": {"kind": "other", "name": "X", "bypassed": text}, **worker["boundaries"]}
        spec.update(notice=text, out_of_scope=[text])

    page = embedded(change_spec(example, change))
    html = Html(GITHUB.render(page))
    assert (page.count(END), embedded(example, page)) == (1, page)
    assert not {tag for tag, _ in html.elements} & {"script", "img", "pre", "a"}
    assert "a|b" in html.text.partition("Not counted as a barrier. ")[2].partition("Barrier 1")[0]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("# None\n", "has no place for a table"),
        (f"a\n{BEGIN}\nOurs.\n", "has no end"),
        (f"{BEGIN}\nOurs.\n{BEGIN}\n{END}\n", "has no end"),
        (f"{END}\n", "ends nothing"),
        (f"{BEGIN}{END}\n", "each on a line of its own"),
        (f"<!-- posture:begin -->\n{END}\n", "not in the right form"),
        (PAGE.replace("snippet-runner", "snipet-runner"), "did you mean `snippet-runner`"),
        (PAGE.replace("snippet-runner", "snippet-runner/wroker"), "did you mean `worker`"),
        (b"\xff\xfea", "not valid UTF-16"),
    ],
)
def test_a_mistake_in_any_file_changes_none(example, page, message):
    before = tree_of(write_files(example, {"good.md": PAGE, "bad.md": page}))
    result = embed(example, "good.md", "bad.md")
    assert (result.status, message in result.stderr, tree_of(example)) == (2, True, before)


def test_errors_and_internal_surfaces_publish_nothing(example):
    write_files(example, {"SECURITY.md": PAGE})
    change_spec(example, lambda spec, _: spec.update(visibility="internal"))
    assert embed(example, "SECURITY.md").status == 2
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    assert (embed(example, "SECURITY.md").status, (example / "SECURITY.md").read_text("utf-8")) == (1, PAGE)


def test_a_link_stays_a_link(example):
    (write_files(example, {"docs/a.md": PAGE}) / "README.md").symlink_to("docs/a.md")
    assert embed(example, "README.md", "docs/a.md").status == 0
    assert (
        (example / "README.md").is_symlink(),
        "Firecracker" in (example / "docs/a.md").read_text("utf-8"),
    ) == (True, True)


def test_a_passing_test_counts_as_confirmed(example):
    def cite(spec, worker):
        spec["evidence"]["fresh"] = {"kind": "test", "name": "test_fresh", "says": "Nothing is left."}
        worker["controls"]["filesystem.fresh-per-run"]["evidence"] = ["fresh"]

    embedded(change_spec(example, cite))
    report = f'<testsuite timestamp="{TODAY}T10:00:00"><testcase name="test_fresh"/></testsuite>'
    write_files(example, {"report.xml": report})
    assert embed(example, "SECURITY.md", "--tests", "report.xml").status == 0
    assert "Fresh state for each run |  |  |" in (example / "SECURITY.md").read_text("utf-8")
    rows = run_posture("export", "csv", "--today", TODAY, "--tests", "report.xml", cwd=example).stdout
    assert "enforced,tested" in rows


def test_the_manual_s_commands(example):
    [fence] = fences_tested_by(__file__)
    dated = re.sub(r"(?m)^posture embed", f"posture embed --today {TODAY}", fence)
    result = run_fence(dated, write_files(example, {"SECURITY.md": PAGE}))
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "SECURITY.md is up to date")


@pytest.mark.parametrize("is_first", [True, False])
def test_handwritten_text_between_the_markers_stops_every_file(example, is_first):
    page = (PAGE if is_first else embedded(example)).replace(BEGIN, f"{BEGIN}\nMy own account.")
    before = tree_of(write_files(example, {"A.md": PAGE, "SECURITY.md": page}))
    result = embed(example, "A.md", "SECURITY.md")
    assert (result.status, "SECURITY.md:4" in result.stderr, tree_of(example)) == (2, True, before)


def test_a_read_only_file_stops_every_file(example, monkeypatch):
    before = tree_of(write_files(example, {"A.md": PAGE, "B.md": PAGE}))
    monkeypatch.setattr("os.access", lambda path, _: not str(path).endswith("B.md"))
    result = embed(example, "A.md", "B.md")
    assert (result.status, "B.md is read-only" in result.stderr, tree_of(example)) == (2, True, before)
