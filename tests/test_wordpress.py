"""The three WordPress specs and the article: they pass, and claim no more than their evidence."""

import json
import re
import shutil

import pytest

from tests.support import REPOSITORY, WORDPRESS_TODAY, edit, from_yaml, run_posture

SURFACES = ["plugin-review", "theme-review", "playground"]

# Execution, class and depth. Raising a depth here needs new evidence in the spec.
ENVIRONMENTS = {
    "plugin-review": {
        "upload-scan": ("parsed", "parse", None),
        "reviewer-playground": ("may-run", "browser", 1),
        "reviewer-machine": ("may-run", "host", None),
        "release-scan": ("may-run", "host", None),
        "plugin-check-runtime": ("runs", "host", 0),
        "wp-env": ("runs", "host", 0),
        "plugin-check-action": ("runs", "host", 0),
    },
    "theme-review": {
        "upload-scan": ("parsed", "parse", None),
        "automated-tests": ("may-run", "host", 1),
        "reviewer-playground": ("runs", "browser", 1),
        "accessibility-review": ("runs", "host", None),
        "reviewer-machine": ("may-run", "host", None),
        "previewer": ("may-run", "host", None),
    },
    "playground": {
        "browser": ("runs", "browser", 1),
        "mcp": ("runs", "browser", 1),
        "cors-proxy": ("parsed", "parse", None),
        "node": ("runs", "runtime", 1),
        "cli": ("runs", "runtime", 1),
        "php-wasm-cli": ("runs", "host", 0),
    },
}

RUN_BY_OTHERS = {
    "plugin-review": {"reviewer-machine", "plugin-check-runtime", "wp-env", "plugin-check-action"},
    "theme-review": {"reviewer-machine", "accessibility-review"},
    "playground": {"php-wasm-cli"},
}

# Files that were read without their history, which `posture verify` cannot confirm.
SINGLE_FILES = {
    "plugin-review": {"updates-scanned", "model-review", "gandalf-scan"},
    "theme-review": {"later-workflow", "later-browser", "later-launcher"},
    "playground": {"blueprint-guidance"},
}

UNMERGED = "may not be merged"
NOTICE = [
    "unofficial, model-written reading of public source as of the cited dates",
    "not been reviewed by the WordPress project",
    "Unknown does not mean absent",
]


@pytest.fixture(scope="module")
def specs():
    return {
        name: from_yaml((REPOSITORY / "specs" / f"{name}.yaml").read_text(encoding="utf-8"))
        for name in SURFACES
    }


@pytest.fixture(scope="module")
def published():
    result = run_posture("export", "json", "--today", WORDPRESS_TODAY)
    assert result.status == 0, result.stderr
    return result.json["surfaces"]


@pytest.fixture(scope="module")
def article():
    return (REPOSITORY / "site" / "index.md").read_text(encoding="utf-8")


def answers(spec):
    for environment in spec["environments"].values():
        yield from environment.get("controls", {}).items()


def sources_of(specs):
    return [item for spec in specs.values() for item in spec["evidence"].values() if item["kind"] == "source"]


def configs_of(specs):
    layers = (each.get("boundaries") for spec in specs.values() for each in spec["environments"].values())
    return [
        each["config"]
        for layer in layers
        if isinstance(layer, dict)
        for each in layer.values()
        if "config" in each
    ]


def test_the_specs_pass_without_a_warning():
    result = run_posture("check", "--today", WORDPRESS_TODAY, "--format", "json", "--fail-on", "warning")
    assert [finding for finding in result.json["findings"] if finding["level"] != "note"] == []
    assert result.status == 0


def test_passing_hides_no_missing_boundary():
    findings = run_posture("check", "--today", WORDPRESS_TODAY, "--format", "json").json["findings"]
    reported = {(f["surface"], f["environment"]) for f in findings if f["rule"] == "no-boundary"}
    assert reported == {
        (surface, name)
        for surface, environments in ENVIRONMENTS.items()
        for name, (execution, _, depth) in environments.items()
        if execution != "parsed" and not depth
    }


def test_the_specs_still_pass_years_later():
    result = run_posture("check", "--today", "2036-01-01", "--format", "json")
    assert result.status == 0
    warnings = {f["rule"] for f in result.json["findings"] if f["level"] == "warning"}
    assert warnings == {"stale-review"}


def test_an_unknown_cannot_be_turned_into_a_protection(tmp_path):
    for folder in ("specs", "evidence"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    edit(
        tmp_path / "specs" / "theme-review.yaml",
        "      boundary.*: &previewer-servers\n",
        "      resources.memory:\n"
        "        status: enforced\n"
        "        how: Surely there is a limit.\n"
        "        evidence: [no-previewer-isolation]\n"
        "      boundary.*: &previewer-servers\n",
    )
    result = run_posture("check", "--today", WORDPRESS_TODAY, "--format", "json", cwd=tmp_path)
    assert result.status == 1
    errors = [f for f in result.json["findings"] if f["level"] == "error"]
    assert {f["file"] for f in errors} == {"specs/theme-review.yaml"}


@pytest.mark.parametrize("surface", SURFACES)
def test_environments_and_depths(specs, published, surface):
    assert {
        name: (specs[surface]["environments"][name]["execution"], found["class"], found["depth"])
        for name, found in published[surface]["environments"].items()
    } == ENVIRONMENTS[surface]


@pytest.mark.parametrize("surface", SURFACES)
def test_each_spec_says_what_it_is(specs, surface):
    spec = specs[surface]
    assert (spec["id"], spec["authority"]) == (surface, "third-party")
    assert [phrase for phrase in NOTICE if phrase not in spec["notice"]] == []
    assert 3 <= len(spec["open_questions"]) <= 7


def test_at_least_seventy_distinct_pinned_citations(specs):
    sources = sources_of(specs)
    for item in sources:
        assert re.fullmatch(r"https://github\.com/WordPress/[\w.-]+", item["repo"])
        assert re.fullmatch(r"[0-9a-f]{40}", item["commit"])
        assert {"basis", "contains", "date"} <= item.keys()
    assert len({(s["repo"], s["commit"], s["path"], *s["lines"]) for s in sources}) >= 70


@pytest.mark.parametrize("surface", SURFACES)
def test_every_unknown_says_where_it_was_looked_for(specs, surface):
    evidence = specs[surface]["evidence"]
    unknowns = [pair for pair in answers(specs[surface]) if pair[1]["status"] == "unknown"]
    assert unknowns
    for control, answer in unknowns:
        assert any(evidence[name]["kind"] == "search" for name in answer["evidence"]), control


@pytest.mark.parametrize("surface", SURFACES)
def test_no_detection_or_track_record_is_claimed(specs, published, surface):
    for environment in specs[surface]["environments"].values():
        assert not {"detections", "claims"} & environment.keys()
    for environment in published[surface]["environments"].values():
        signal = environment["controls"].get("detection.escape-signal")
        assert signal is None if environment["run_by"] else signal["status"] == "unknown"


def test_only_places_that_wordpress_runs_have_unknowns(published):
    unknowns = 0
    for surface, names in RUN_BY_OTHERS.items():
        environments = published[surface]["environments"]
        assert {name for name, each in environments.items() if each["run_by"]} == names
        assert [name for name in names if environments[name]["counts"]["unknown"]] == []
        unknowns += sum(each["counts"]["unknown"] for each in environments.values())
    assert unknowns <= 260


def test_secrets_are_not_absent_where_no_submitted_code_runs(published):
    environments = (each for surface in published.values() for each in surface["environments"].values())
    parsed = [each["controls"] for each in environments if each["execution"] == "parsed"]
    assert [each["data.no-ambient-secrets"]["status"] for each in parsed] == ["not-applicable"] * 3


@pytest.mark.parametrize("surface", ["plugin-review", "theme-review"])
def test_reviewers_links_inherit_playgrounds_gaps(specs, published, surface):
    assert specs[surface]["environments"]["reviewer-playground"]["inherits"] == "playground/browser"
    controls = published[surface]["environments"]["reviewer-playground"]["controls"]
    assert controls["boundary.tenant-separation"]["status"] == "absent"
    assert controls["assurance.reporting-channel"]["status"] == "unknown"
    assert controls["platform.patching"]["status"] == "unknown"


@pytest.mark.parametrize(
    ("environment", "control"),
    [
        ("browser", "boundary.host-interface"),
        ("browser", "boundary.separate-origin"),
        ("browser", "filesystem.fresh-per-run"),
        ("node", "filesystem.host-paths"),
        ("node", "network.egress-default-deny"),
    ],
)
def test_where_docs_and_code_disagree_both_are_cited(specs, environment, control):
    spec = specs["playground"]
    answer = spec["environments"][environment]["controls"][control]
    assert "code" in {spec["evidence"][name].get("basis") for name in answer["evidence"]}
    assert {spec["evidence"][name]["basis"] for name in answer["disputed_by"]} == {"docs"}


@pytest.mark.parametrize("surface", SURFACES)
def test_a_single_file_is_marked_and_makes_nothing_enforced(specs, surface):
    spec, single = specs[surface], SINGLE_FILES[surface]
    assert {name for name, each in spec["evidence"].items() if UNMERGED in each["says"]} == single
    assert {spec["evidence"][name]["kind"] for name in single} == {"link"}
    for environment in spec["environments"].values():
        assert not single & set(environment["evidence"]) or UNMERGED in environment["summary"]
    for control, answer in answers(spec):
        if single & set(answer["evidence"]):
            assert (answer["status"], UNMERGED in answer["how"]) == ("partial", True), control


@pytest.mark.parametrize("surface", SURFACES)
def test_each_question_says_whom_it_is_for(specs, surface):
    for question in specs[surface]["open_questions"]:
        assert re.match(r"For the (Plugins|Themes|Playground|Meta) team[:,]", question)
        if re.search(r"confined|apart from|alerted", question):
            assert re.match(r"For the Meta team.* in private:", question)


def test_whether_a_release_is_run_is_the_first_question(specs, article):
    assert "run the plugin" in specs["plugin-review"]["open_questions"][0]
    for text in (article, str(specs["plugin-review"])):
        assert "https://developer.wordpress.org/plugins/wordpress-org/automated-security-review/" in text
        assert "https://wordpress.org/news/2026/06/pts/" in text


def test_playground_is_described_without_its_optional_credentials(specs, article):
    assert re.findall(r"(?i)github token|oauth|`repo` scope", f"{specs['playground']} {article}") == []


def test_each_repository_is_cited_at_one_commit(specs):
    """An older pin left behind could cite code that has since been removed."""
    pins = {(item["repo"], item["commit"], item["date"]) for item in sources_of(specs)}
    assert len(pins) == len({repo for repo, _, _ in pins})
    assert {(each["repo"], each["commit"]) for each in configs_of(specs)} <= {pin[:2] for pin in pins}


def test_every_citation_has_been_verified(specs):
    record = json.loads((REPOSITORY / "posture-citations.json").read_bytes())["citations"]
    cited = {(s["repo"], s["commit"], s["path"], *s["lines"], s["contains"]) for s in sources_of(specs)}
    assert [entry["result"] for entry in record.values()] == ["verified"] * (
        len(cited) + len(configs_of(specs))
    )


def test_the_frame_and_the_workflow_are_checked_against_their_files(published):
    deadline = published["theme-review"]["environments"]["automated-tests"]["controls"]["resources.deadline"]
    origin = published["playground"]["environments"]["browser"]["controls"]["boundary.separate-origin"]
    assert (deadline["status"], deadline["assurance"]) == ("enforced", "configured")
    assert [seen["file"] for seen in origin["contradictions"]] == ["packages/playground/remote/remote.html"]


def test_no_dead_address_is_shown(published):
    assert [surface["owner"]["contact"] for surface in published.values()] == [None] * 3


def test_no_password_or_secret_is_named(specs, published, article):
    assert re.findall(r"[A-Z_]+_(?:PASSWORD|SECRET)\b", f"{specs} {published} {article}") == []


def test_node_owns_up_to_what_the_probe_refuted(specs):
    spec = specs["playground"]
    node = spec["environments"]["node"]
    assert "node-probe" in node["evidence"]
    record = json.loads((REPOSITORY / spec["evidence"]["node-probe"]["path"]).read_bytes())
    assert record["controls"]["network.no-internal-reach"]["verdict"] == "contradicted"
    assert node["controls"]["network.no-internal-reach"]["status"] == "absent"


def test_the_article_carries_the_notice_and_the_overview(article):
    assert article.startswith("# What is WordPress's actual isolation boundary?\n")
    assert article.splitlines().count("<!-- posture:overview -->") == 1
    words = article.replace("\n> ", "\n").split()
    assert 700 <= len(words) < 900
    assert [phrase for phrase in NOTICE if phrase not in " ".join(words)] == []


def test_the_article_opens_with_five_lines_and_a_picture(article):
    opening = article.partition("\n> ")[0]
    (picture,) = re.findall(r"!\[[^]]+\]\((.+)\)", opening)
    assert (len(re.findall(r"(?m)^- ", opening)), (REPOSITORY / "site" / picture).is_file()) == (5, True)


def test_the_article_links_to_environments_that_exist(specs, article):
    links = re.findall(r"\(surfaces/([\w-]+)\.md#([\w-]+)\)", article)
    assert {surface for surface, _ in links} == set(SURFACES)
    assert [link for link in links if link[1] not in specs[link[0]]["environments"]] == []
