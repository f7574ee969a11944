"""Every command in the manual runs, or names the test that runs it. Every link leads somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from posture import limits
from posture.deploy.parsing import bounds
from tests.relay import relayed
from tests.support import REPOSITORY, TODAY, fences_tested_by, run_posture, write_files

PAGES = [REPOSITORY / "README.md", REPOSITORY / "CHANGELOG.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```\n(?=(?:\n```text\n(.*?)^```)?)", re.MULTILINE | re.DOTALL)
NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "public", "posture")


def fences(*languages):
    return [
        pytest.param(*found.groups(), id=f"{page.name}:{text.count(chr(10), 0, found.start()) + 1}")
        for page in PAGES
        for text in [page.read_text(encoding="utf-8")]
        for found in FENCE.finditer(text)
        if found[1] in languages
    ]


def assert_is_run_by(path, script):
    """A test takes the script from the manual itself, so a mistake in the manual fails that test."""
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        assert "fences_tested_by(__file__)" in source
        assert script in fences_tested_by(path)
        return
    (addresses,) = re.findall(r"\$\(sed -n '(.+?)' README.md", source)
    evaluated = subprocess.check_output(["sed", "-n", addresses, REPOSITORY / "README.md"], text=True)
    for line in script.splitlines():
        assert line.partition("#")[0].strip() in [*source.splitlines(), *evaluated.splitlines()]


@pytest.mark.parametrize(("language", "options", "script", "shown"), fences("sh", "python"))
def test_commands(language, options, script, shown, tmp_path):
    if named := re.search(r"tested-by=(\S+)", options):
        assert_is_run_by(REPOSITORY / named[1], script)
        return
    folder = shutil.copytree(REPOSITORY, tmp_path / "copy", ignore=NOT_COPIED)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["sh", "-ec", script] if language == "sh" else [sys.executable, "-c", script]
    with relayed(environment) as variables:
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, input="")
    status = re.search(r"exit=(\d)", options)
    assert done.returncode == (int(status[1]) if status else 0), done.stdout + done.stderr
    printed = " ".join((done.stdout + done.stderr).split())
    for passage in re.split(r"^ *\.\.\.$", shown or "", flags=re.MULTILINE):
        assert " ".join(passage.split()) in printed


def test_the_spec_on_the_format_page_passes(tmp_path):
    found = FENCE.search((REPOSITORY / "docs/format.md").read_text(encoding="utf-8"))
    assert (
        run_posture("check", "--today", TODAY, cwd=write_files(tmp_path, {"specs/a.yaml": found[3]})).status
        == 0
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = (REPOSITORY / "README.md").read_text(encoding="utf-8")
    assert [
        page.name for page in (REPOSITORY / "docs").glob("*.md") if f"(docs/{page.name})" not in readme
    ] == []


LIMITS = {
    "A spec, posture.yaml, checklist or probe record": "SPEC_BYTES",
    "A JUnit XML report": "TEST_REPORT_BYTES",
    "A config file": "CONFIG_BYTES",
    "A file searched for `contains`": "EVIDENCE_BYTES",
    "Keys and values in one YAML file": "NODES",
    "Nesting, aliases included": "NESTING",
    "Values that aliases expand to in one file": "ALIAS_NODES",
    "Text that aliases expand to in one file": "ALIAS_CHARACTERS",
    "Entries in one list or mapping of a spec": "ENTRIES",
    "Environments in a surface": "ENVIRONMENTS",
    "Boundaries in an environment": "BOUNDARIES",
    "An `inherits` chain": "INHERITS_CHAIN",
    "Mistakes listed for one file": "PROBLEMS_PER_FILE",
}


def stated_limits(page):
    table = (REPOSITORY / "docs" / page).read_text(encoding="utf-8").partition("## Limits")[2]
    rows = re.findall(r"^\| (.+) \| ([\d,]+)( MiB)? \|$", table, re.MULTILINE)
    return {what: int(number.replace(",", "")) * (limits.MIB if unit else 1) for what, number, unit in rows}


def test_each_stated_limit_is_the_real_one():
    stated = {LIMITS[what]: value for what, value in stated_limits("security.md").items()}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper() and name != "MIB"}
    assert stated_limits("config-readers.md") == {
        "Files in one config, neighbours included": bounds.FILES,
        "Text in all of them": bounds.CHARACTERS,
        "Items in a list that is judged": bounds.LIST_ITEMS,
        "Host paths in a container": bounds.HOST_PATHS,
        "A value once its placeholders are filled": bounds.FILLED_CHARACTERS,
    }
