"""The history page, and the commit that every page names."""

import pytest

from posture.view.history import commits
from tests.publish.support import (
    SPEC,
    Html,
    acceptance,
    build,
    change_spec,
    load_spec,
    osv_record,
    save_spec,
    tree_of,
)
from tests.support import TODAY, commit_all, edit, git, run_posture, write_files

REPOSITORY = "https://github.com/example/runner"
SETTINGS = f"format: 1\nhistory: true\nrepository: {REPOSITORY}\n"
COMPOSE = "deploy/compose.yaml"
TESTED = "End-to-end detection drills"
GONE = "is no longer described here"


@pytest.fixture
def project(example):
    commit_all(write_files(example, {"posture.yaml": SETTINGS}))
    return example


def exported(project):
    result = run_posture("export", "json", "--today", TODAY, cwd=project)
    assert result.status == 0, result.stderr
    return result.json


def changes(project):
    """Since the first commit."""
    entries = exported(project)["history"]["entries"][:-1]
    return [change["what"] for entry in entries for change in entry["changes"]]


def answer(project, control, **keys):
    return change_spec(project, lambda _, worker: worker["controls"][control].update(keys))


def publish(project, is_published=True):
    return change_spec(
        project, lambda _, worker: worker["boundaries"]["container"]["config"].update(publish=is_published)
    )


def raise_memory(project):
    edit(project / COMPOSE, "256m", "8g")
    return commit_all(project)


def test_it_is_off_unless_asked_for(example):
    commit_all(example)
    assert exported(example)["history"] is None
    assert build(example).status == 0
    assert not (example / "public/history").exists()


def test_each_change_is_listed_under_its_commit_newest_first(project):
    first = git(project, "rev-parse", "HEAD")
    weakened = commit_all(answer(project, "detection.tested", status="not-applicable"))
    commit_all(write_files(project, {"README.md": "Unrelated.\n"}))
    found = exported(project)["history"]
    assert found["incomplete"] is None
    assert [entry["commit"] for entry in found["entries"]] == [weakened, first]
    assert build(project).status == 0
    page = Html((project / "public/history/index.html").read_text(encoding="utf-8"))
    assert f"Worker weaker The answer went from enforced to not applicable: {TESTED}." in page.text
    assert "This surface is described for the first time." in page.text
    links = {f"{REPOSITORY}/commit/{weakened}", "../surfaces/snippet-runner/#worker.detection.tested"}
    assert links <= set(page.values_of("href"))


def test_a_file_that_is_no_longer_bound_or_no_longer_there_has_its_history(project):
    commit_all(publish(project))
    added = commit_all(
        write_files(project, {"deploy/compose.override.yaml": "services: {worker: {cpus: 4}}\n"})
    )
    (project / "deploy/compose.override.yaml").unlink()
    removed = commit_all(project)
    (project / "deploy").rename(project / "ops")
    edit(project / SPEC, "deploy/", "ops/")
    commit_all(project)
    assert {added, removed} <= {entry["commit"] for entry in exported(project)["history"]["entries"]}


@pytest.mark.parametrize("is_committed", [True, False])
def test_withholding_an_answer_hides_its_past(project, is_committed):
    def admit(_, worker):
        worker["controls"]["detection.tested"] = {"status": "absent", "how": "Never."}
        worker["accepted"]["detection.tested"] = acceptance("Later.")

    commit_all(change_spec(project, admit))
    assert len([each for each in changes(project) if TESTED in each]) == 2
    answer(project, "detection.tested", withheld=True)
    if is_committed:
        commit_all(project)
    assert changes(project) == []


def test_what_an_earlier_revision_withheld_stays_hidden(project):
    commit_all(answer(project, "detection.tripwires", status="not-applicable"))
    commit_all(answer(project, "detection.tripwires", status="enforced", withheld=False))
    assert changes(project) == []


@pytest.mark.parametrize("keys", [{"visibility": "internal"}, {"visibility": "internal", "id": "renamed"}])
def test_making_a_surface_internal_hides_its_past(project, keys):
    commit_all(answer(project, "detection.tested", status="not-applicable"))
    commit_all(change_spec(project, lambda spec, _: spec.update(keys)))
    listed = [each["what"] for entry in exported(project)["history"]["entries"] for each in entry["changes"]]
    assert listed == ([f"This surface {GONE}"] if "id" in keys else [])


def test_a_surface_that_was_only_ever_internal_leaves_no_trace(project):
    save_spec(project, load_spec(project) | {"id": "zzsecret", "visibility": "internal"}, "specs/other.yaml")
    commit_all(project)
    (project / "specs/other.yaml").unlink()
    commit_all(project)
    assert len(exported(project)["history"]["entries"]) == 1


def test_grants_are_listed_only_while_they_are_published_and_bear_on_no_withheld_answer(project):
    raise_memory(project)
    commit_all(publish(project))
    assert "GiB" not in str(changes(project))
    edit(project / COMPOSE, "8g", "9g")
    commit_all(project)
    assert "9 GiB" in str(changes(project))
    assert "GiB" not in str(changes(publish(project, False)))
    assert "memory" not in str(changes(answer(publish(project), "resources.memory", withheld=True)))


def test_advisories_are_listed_only_while_they_are_published(project):
    settings = f"{SETTINGS}advisories: [osv.json]\n"
    files = {"posture.yaml": f"{settings}publish_advisories: true\n", "osv.json": osv_record()}
    commit_all(write_files(project, files))
    commit_all(
        change_spec(project, lambda _, env: env["accepted"].update({"TEST-2026-1": acceptance("No.")}))
    )
    assert "TEST-2026-1" in str(changes(project))
    assert "TEST-2026-1" not in str(exported(write_files(project, {"posture.yaml": settings})))


def test_a_commit_that_cannot_be_read_is_marked_and_hides_nothing_before_it(project):
    commit_all(answer(project, "detection.tested", status="not-applicable"))
    edit(project / SPEC, "withheld: true", "witheld: true")
    commit_all(project)
    edit(project / SPEC, "witheld: true", "withheld: true")
    commit_all(project)
    entries = exported(project)["history"]["entries"]
    assert [(entry["compared"], len(entry["changes"])) for entry in entries] == [
        *[(False, 0)] * 2,
        *[(True, 1)] * 2,
    ]


def test_a_shallow_clone_says_that_it_is_incomplete(project, tmp_path):
    commit_all(answer(project, "detection.tested", status="not-applicable"))
    git(tmp_path, "clone", "-q", "--depth=1", project.as_uri(), "clone")
    assert exported(tmp_path / "clone")["history"] == {"entries": [], "incomplete": "shallow-clone"}
    assert build(tmp_path / "clone").status == 0
    assert b"This history is incomplete" in (tmp_path / "clone/public/history/index.html").read_bytes()


def test_it_stops_at_its_limit_and_says_so(project, monkeypatch):
    monkeypatch.setattr(commits, "MOST_COMMITS", 2)
    for how in ("One.", "Two.", "Three."):
        commit_all(answer(project, "detection.tested", how=how))
    found = exported(project)["history"]
    assert (len(found["entries"]), found["incomplete"]) == (2, "limit")


def test_without_git_there_is_no_commit_and_no_history(example):
    found = exported(write_files(example, {"posture.yaml": SETTINGS}))
    assert (found["revision"], found["history"]["incomplete"]) == (None, "no-repository")


def test_every_page_names_the_commit_and_links_to_the_bound_lines(project):
    commit = commit_all(write_files(project, {"site/index.md": "# Home\n\n<!-- posture:overview -->\n"}))
    assert build(project).status == 0
    built = tree_of(project / "public")
    pages = {path: Html(data.decode()) for path, data in built.items() if path.endswith("index.html")}
    assert len(pages) == 6
    assert [path for path, page in pages.items() if f"from commit {commit[:12]} of" not in page.text] == []
    assert not any("with changes that" in page.text for page in pages.values())
    line = (project / COMPOSE).read_text().splitlines().index("    read_only: true") + 1
    links = pages["surfaces/snippet-runner/index.html"].values_of("href")
    assert f"{REPOSITORY}/blob/{commit}/{COMPOSE}#L{line}-L{line}" in links


@pytest.mark.parametrize(
    ("files", "is_modified", "is_linked"),
    [
        ({"notes.txt": "Unrelated.\n"}, False, True),
        ({"runbook.md": "Stop all runs\n"}, True, True),
        ({"deploy/compose.override.yaml": "services: {worker: {cpus: 0.5}}\n"}, True, True),
        ({COMPOSE: None}, True, False),
    ],
)
def test_a_work_tree_that_differs_is_said_to_and_a_changed_file_is_not_linked(
    project, files, is_modified, is_linked
):
    write_files(
        project,
        {name: text or f"# Moved down.\n{(project / name).read_text()}" for name, text in files.items()},
    )
    found = exported(project)
    config = found["surfaces"]["snippet-runner"]["environments"]["worker"]["boundaries"][0]["config"]
    assert (found["revision"]["modified"], bool(config["urls"][0])) == (is_modified, is_linked)
    assert build(project).status == 0
    page = (project / "public/overview/index.html").read_text(encoding="utf-8")
    assert ("with changes that were not committed" in page) == is_modified


def test_links_start_from_the_top_of_the_repository_that_mkdocs_names(example):
    config = f"site_name: A\nrepo_url: https://user:zzsecret@{REPOSITORY[8:]}\n"
    write_files(example, {"mkdocs.yml": config, "docs/index.md": "# Home\n"})
    commit = commit_all(example.parent)
    assert build(example).status == 0
    published = (example / "site/posture.json").read_text(encoding="utf-8")
    assert f"{REPOSITORY}/blob/{commit}/{example.name}/{COMPOSE}#L" in published
    assert "zzsecret" not in published


def test_a_git_remote_is_never_published(example):
    commit_all(example)
    git(example, "remote", "add", "origin", REPOSITORY)
    assert exported(example)["revision"]["repository"] is None


def test_a_change_of_verdict_is_put_in_words(project):
    commit_all(
        change_spec(project, lambda _, worker: worker["controls"].update({"resources.cpu": "unknown"}))
    )
    edit(project / COMPOSE, "    cpus: 1\n", "")
    commit_all(project)
    entries = run_posture("export", "json", "--draft", "--today", TODAY, cwd=project).json["history"][
        "entries"
    ]
    listed = [each["what"] for each in entries[0]["changes"]]
    assert listed == ["The configuration changed", "The configuration now shows a gap: CPU cap"]


@pytest.mark.parametrize("new_name", ["lab", "renamed"])
@pytest.mark.parametrize("comes_back", [False, True])
def test_an_environment_that_moves_to_an_internal_surface_takes_its_past(project, new_name, comes_back):
    spec = load_spec(project)
    lab = {"inherits": "snippet-runner/worker"}
    shared = {**spec, "accepted": {"control-gap": acceptance("Not yet.")}}
    for controls in ({}, {"detection.tested": {"status": "absent", "how": "No drills."}}):
        environments = {**spec["environments"], "lab": {**lab, "controls": controls}}
        save_spec(project, {**shared, "environments": environments})
        commit_all(project)
    assert any(TESTED in each for each in changes(project))
    internal = {**shared, "id": "other", "visibility": "internal", "environments": {new_name: lab}}
    save_spec(project, spec)
    save_spec(project, internal, "specs/other.yaml")
    commit_all(project)
    assert changes(project) == ([] if new_name == "lab" else [f"This environment {GONE}"])
    if comes_back:
        save_spec(project, {**shared, "environments": {**spec["environments"], "lab": lab}})
        commit_all(project)
        assert not any(TESTED in each for each in changes(project))


def rename(mapping, old, new):
    items = [(new if key == old else key, value) for key, value in mapping.items()]
    mapping.clear()
    mapping.update(items)


def rename_environment(spec):
    rename(spec["environments"], "worker", "production")
    spec["environments"]["production"]["name"] = "Production"


def rename_layer(spec):
    worker = spec["environments"]["worker"]
    for old in list(worker["boundaries"]):
        rename(worker["boundaries"], old, f"{old}-2")
    for each in worker["controls"].values():
        if each.get("by") in ("container", "microvm"):
            each["by"] += "-2"
    for each in worker["detections"].values():
        each["watches"] = [f"{name}-2" for name in each["watches"]]


def rename_assets_and_attackers(spec):
    for kind in ("assets", "attackers"):
        spec[kind] = {f"{name}-2": each for name, each in spec[kind].items()}
    worker = spec["environments"]["worker"]
    for holder, key in [(worker, "reaches"), *((each, "protects") for each in worker["boundaries"].values())]:
        holder[key] = [f"{name}-2" for name in holder.get(key, ())]


RENAMES = [rename_environment, rename_layer, rename_assets_and_attackers, lambda spec: spec.update(id="runs")]
RAISED = "8 GiB"


@pytest.mark.parametrize(
    ("change", "when"),
    [*((each, "later") for each in RENAMES), (rename_layer, "at once"), (rename_environment, "uncommitted")],
)
def test_a_weakening_survives_a_rename_which_is_no_removal(example, change, when):
    commit_all(publish(write_files(example, {"posture.yaml": SETTINGS})))
    edit(example / COMPOSE, "256m", "8g")
    if when != "at once":
        commit_all(example)
    change_spec(example, lambda spec, _: change(spec))
    if when != "uncommitted":
        commit_all(example)
    found = exported(example)
    (listed,) = (each for entry in found["history"]["entries"][:-1] for each in entry["changes"])
    assert RAISED in listed["what"]
    assert listed["environment"] in found["surfaces"][listed["surface"]]["environments"]


def test_what_is_withheld_after_a_rename_is_hidden_before_it(project):
    commit_all(answer(project, "detection.tested", status="not-applicable"))
    answer(project, "detection.tested", withheld=True)
    commit_all(change_spec(project, lambda spec, _: rename_environment(spec)))
    assert changes(project) == []


@pytest.mark.parametrize(
    ("path", "mistake"),
    [
        (SPEC, " : [\n"),
        (SPEC, "colour: blue\n"),
        (COMPOSE, " : [\n"),
        ("posture.yaml", "checklists: [no.yaml\n"),
    ],
)
def test_a_weakening_survives_a_commit_that_cannot_be_read(example, path, mistake):
    commit_all(publish(write_files(example, {"posture.yaml": SETTINGS})))
    edit(example / COMPOSE, "256m", "8g")
    sound = (example / path).read_text()
    commit_all(write_files(example, {path: sound + mistake}))
    mended = commit_all(write_files(example, {path: sound}))
    newest, broken, _ = exported(example)["history"]["entries"]
    assert [RAISED in each["what"] for each in newest["changes"]] == [True]
    assert (newest["commit"], broken["changes"], broken["compared"]) == (mended, [], False)


def test_a_config_that_was_never_readable_before_takes_no_history_away(example):
    config = (example / COMPOSE).read_text()
    commit_all(write_files(example, {"posture.yaml": SETTINGS, COMPOSE: " : [\n"}))
    commit_all(answer(example, "detection.tested", status="not-applicable"))
    commit_all(write_files(example, {COMPOSE: config}))
    assert f"The answer went from enforced to not applicable: {TESTED}" in changes(example)


def test_a_weakening_survives_another_environment_withholding_the_control(project):
    def admit(_, worker):
        worker["controls"]["detection.tested"] = {"status": "absent", "how": "Never."}
        worker["accepted"]["detection.tested"] = acceptance("Later.")

    spec = load_spec(project)
    hidden = {"status": "enforced", "how": "Weekly.", "withheld": True}
    lab = {"inherits": "snippet-runner/worker", "controls": {"detection.tested": hidden}}
    spec["environments"]["lab"] = {**lab, "accepted": dict(spec["environments"]["worker"]["accepted"])}
    save_spec(project, spec)
    commit_all(project)
    commit_all(change_spec(project, admit))
    listed = exported(project)["history"]["entries"][0]["changes"]
    assert [(each["environment"], each["controls"], each["is_effect"]) for each in listed] == [
        ("worker", ["detection.tested"], False),
        ("worker", ["detection.tested"], True),
    ]


@pytest.mark.parametrize("is_published", [True, False])
def test_one_edit_is_one_item_with_its_effects_under_it(example, is_published):
    commit_all(publish(write_files(example, {"posture.yaml": SETTINGS}), is_published))
    edit(example / COMPOSE, "read_only: true", "read_only: true\n    privileged: true")
    run_posture("sync", "--today", TODAY, cwd=example)
    commit_all(example)
    found = run_posture("export", "json", "--draft", "--today", TODAY, cwd=example).json
    cause, *effects = (
        each for each in found["history"]["entries"][0]["changes"] if each["direction"] == "weaker"
    )
    assert ("privileged" in cause["what"], cause["is_effect"]) == (is_published, False)
    assert {each["is_effect"] for each in effects} == {True}
    assert "The number of independent barriers went from 2 to 1" in [each["what"] for each in effects]
    assert not [each for each in effects if "`" in each["what"]]
