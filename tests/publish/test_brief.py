import re
from collections import Counter

from tests.publish.support import change_spec, probe_record, use_everything
from tests.support import REPOSITORY, run_posture, today_in, write_files

GITHUB_ISSUE_LIMIT = 65_536


def brief(project, *args):
    return run_posture("export", "brief", "--today", today_in(project), *args, cwd=project).stdout


def test_the_wordpress_brief_opens_with_every_question_and_says_each_thing_once():
    text = brief(REPOSITORY)
    surfaces = run_posture("export", "json", "--today", today_in(REPOSITORY)).json["surfaces"].values()
    opening = text.partition("## At a glance")[0]
    assert re.findall(r"(?m)^## .*", opening) == ["## Summary", "## Open questions"]
    assert len(re.findall(r"(?m)^\d+\. ", opening)) == sum(len(each["open_questions"]) for each in surfaces)
    assert all(each["name"] in text.partition("\n")[0] for each in surfaces)
    findings = Counter(line for line in text.splitlines() if line.startswith("- **"))
    assert max(findings.values()) == text.count("No detection is described") == 1
    assert ("<" in text, len(text) < GITHUB_ISSUE_LIMIT) == (False, True)


def test_what_holds_the_code_comes_with_how_much_was_checked(example):
    row = "| Docker container, inside Firecracker | Part of it: Docker container and 17 of 45 controls |"
    assert row in brief(example)


def test_a_shared_gap_is_said_once_and_names_only_those_that_have_it(example):
    def copies(spec, worker):
        del worker["accepted"]["intake.attribution"]
        same = {"inherits": "snippet-runner/worker", "name": "Twin"}
        fixed = {"intake.attribution": {"status": "enforced", "how": "Accounts."}}
        spec["environments"].update(twin=same, better=same | {"name": "Better", "controls": fixed})

    text = brief(change_spec(example, copies), "--draft")
    assert text.count("Visitors need no account") == 1
    heading = re.findall(r"\*\*Shared finding (\d), for (.*):\*\*", text.partition("Visitors need no")[0])[-1]
    assert heading[1] == "Worker; Twin"
    pointers = re.findall(r"See also shared findings? (.*), below", text)
    assert [heading[0] in each for each in pointers] == [True, True, False]


def test_reasons_do_not_run_together(example):
    use_everything(example, "No full stop")
    write_files(example, {"probe.json": probe_record({"privilege.non-root": ("contradicted", "it is root")})})
    text = brief(example, "--draft")
    assert "A self-reported probe: it is root." in text
    gap = next(line for line in text.splitlines() if "Traceable submitters" in line)
    assert "** No full stop. (" in gap
    assert "No full stop. Accepted by" in gap


def test_no_contact_is_shown_if_there_is_none(example):
    change_spec(example, lambda spec, _: spec["owner"].pop("contact"))
    assert "Maintained by Platform team. " in brief(example)
    assert "\nPlatform team\n" in brief(example, "--short")
