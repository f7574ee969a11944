"""A boundary's `watch`, from the spec to the exit status."""

import pytest

from tests.support import TODAY, commit_all, edit, from_yaml, git, run_posture, to_yaml, write_files

SPEC = "specs/snippet-runner.yaml"
FILES = {
    "infra/net/main.tf": 'resource "rule" "out" {\n  cidr = "10.0.0.0/28"\n}\n',
    "src/launch.py": "import box\n# sandbox starts\nbox.run(network=False)\n# sandbox ends\nreport()\n",
    "allowed.txt": "a.example.org\nb.example.org\n",
    "agent.json": '{"model": "a", "allow": ["x"], "deny": ["y"]}',
}
WATCH = [
    {"files": ["infra/**/*.tf"]},
    {"files": ["src/launch.py"], "between": ["# sandbox starts", "# sandbox ends"]},
    {"files": ["allowed.txt"], "hosts": "allowed"},
    {"files": ["agent.json"], "inert": ["model"], "allows": ["allow"], "denies": ["deny"]},
]


def set_on_boundary(folder, **keys):
    spec = from_yaml((folder / SPEC).read_text(encoding="utf-8"))
    next(iter(spec["environments"]["worker"]["boundaries"].values())).update(keys)
    write_files(folder, {SPEC: to_yaml(spec, sort_keys=False)})


@pytest.fixture
def project(example):
    set_on_boundary(write_files(example, FILES), watch=WATCH)
    commit_all(example)
    return example


def run(folder, *args):
    return run_posture(*args, "--today", TODAY, cwd=folder)


def weaker(folder):
    changes = run(folder, "diff", "HEAD", "--format", "json").json["changes"]
    found = (each for each in changes if each["direction"] == "weaker" and each["environment"] == "worker")
    return [(each["aspect"], each["after"], each["file"]) for each in found]


def test_it_settles_nothing_and_changes_no_digest(example):
    commit_all(write_files(example, FILES))
    set_on_boundary(example, watch=WATCH)
    assert run(example, "check").status == 0
    changes = run(example, "diff", "HEAD", "--format", "json").json["changes"]
    assert {(each["aspect"], each["direction"]) for each in changes} == {("watch", "stronger")}


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("infra/net/main.tf", "10.0.0.0/28", "0.0.0.0/0", ("unjudged setting", "changed")),
        ("infra/net/main.tf", "  cidr =", "  # Why.\n  cidr   =", None),
        ("src/launch.py", "False", "True", ("unjudged setting", "changed")),
        ("src/launch.py", "report()", "report(2)", None),
        ("src/launch.py", "# sandbox ends\n", "", ("unjudged setting", "changed")),
        ("allowed.txt", "b.example", "c.example", ("egress grant", "c.example.org")),
        ("allowed.txt", "b.example.org\n", "", None),
        ("agent.json", '"x"', '"x", "z"', ("unjudged setting", "added")),
        ("agent.json", '"a", "allow": ["x"], "deny": ["y"]', '"b", "deny": ["z", "y"]', None),
    ],
)
def test_an_edit(project, path, old, new, expected):
    edit(project / path, old, new)
    assert weaker(project) == ([(*expected, path)] if expected else [])


def test_a_new_file_counts_unless_git_ignores_it(project):
    write_files(project, {".gitignore": ".terraform/\n", "infra/.terraform/a.tf": "a"})
    assert weaker(project) == []
    git(project, "add", "-f", "infra/.terraform/a.tf")
    assert weaker(project) == [("unjudged setting", "added", "infra/.terraform/a.tf")]


@pytest.mark.parametrize(
    ("index", "entry", "is_looser"),
    [
        (0, {"files": ["infra/net/main.tf"]}, True),
        (0, {"files": ["infra"]}, False),
        (0, {"files": ["allowed.txt"]}, True),
        (0, {**WATCH[0], "hosts": "allowed"}, True),
        (1, {**WATCH[1], "between": ["# sandbox ends", "report"]}, True),
        (1, {"files": ["src/*.py"]}, False),
        (3, {**WATCH[3], "inert": ["model", "other"]}, True),
        (3, {**WATCH[3], "allows": ["deny"], "denies": ["allow"]}, True),
        (3, {"files": ["agent.json"], "allows": ["model"]}, False),
    ],
)
def test_watching_less_is_weaker(project, index, entry, is_looser):
    set_on_boundary(project, watch=[*WATCH[:index], entry, *WATCH[index + 1 :]])
    assert [aspect for aspect, *_ in weaker(project)] == (["watch"] if is_looser else [])


@pytest.mark.parametrize("pattern", ["infra", "infra/**/*.tf", "infra/vendor/a.tf"])
def test_a_submodule_is_compared_by_its_commit(project, pattern):
    commit_all(write_files(project / "infra/vendor", {"a.tf": "a"}))
    set_on_boundary(project, watch=[{"files": [pattern]}])
    commit_all(project)
    assert weaker(project) == []
    commit_all(write_files(project / "infra/vendor", {"a.tf": "b"}))
    assert weaker(project) == [("unjudged setting", "changed", "infra/vendor")]


def test_a_change_cannot_excuse_itself(project):
    edit(project / "infra/net/main.tf", "10.0.0.0/28", "0.0.0.0/0")
    set_on_boundary(project, watch=WATCH[1:])
    assert {aspect for aspect, *_ in weaker(project)} == {"watch", "unjudged setting"}


def test_a_renamed_file_is_followed(project):
    (project / "allowed.txt").rename(project / "hosts.txt")
    edit(project / SPEC, "allowed.txt", "hosts.txt")
    assert weaker(project) == []
    edit(project / "hosts.txt", "b.example", "c.example")
    assert weaker(project) == [("egress grant", "c.example.org", "hosts.txt")]


def test_an_opaque_config_takes_the_same_keys(project):
    set_on_boundary(project, config={"format": "opaque", "files": ["*.txt"], "hosts": "allowed"}, watch=[])
    commit_all(project)
    edit(project / "allowed.txt", "b.example", "c.example")
    assert weaker(project) == [("egress grant", "c.example.org", "allowed.txt")]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"files": ["infra/*.tf"]}, "infra/*.tf matches no file"),
        ({"files": ["nowhere.txt"]}, "nowhere.txt does not exist"),
        ({"files": ["/etc/hosts"]}, "outside the project"),
        ({"files": ["allowed.txt"], "between": ["x", "y"]}, "first marker of `between`"),
        ({"files": ["allowed.txt"], "hosts": "denied"}, "use `allowed`"),
        ({"files": ["agent.json"], "inert": ["a"], "allows": ["a"]}, "in both `inert` and `allows`"),
        ({**WATCH[1], "inert": ["a"]}, "has no keys to name"),
    ],
)
def test_a_mistake_is_an_error(project, entry, message):
    set_on_boundary(project, watch=[entry])
    done = run(project, "check")
    assert (done.status, message in done.stdout) == (1, True), done.stdout


@pytest.mark.parametrize(("is_published", "is_withheld"), [(True, False), (False, False), (True, True)])
def test_a_page_names_the_files_and_lists_hosts_only_if_it_may(project, is_published, is_withheld):
    spec = from_yaml((project / SPEC).read_text(encoding="utf-8"))
    worker = spec["environments"]["worker"]
    next(iter(worker["boundaries"].values()))["config"]["publish"] = is_published
    worker["controls"]["network.dns-restricted"]["withheld"] = is_withheld
    write_files(project, {SPEC: to_yaml(spec, sort_keys=False), "posture.yaml": "format: 1\nhistory: true\n"})
    commit_all(project)
    edit(project / "allowed.txt", "b.example", "c.example")
    commit_all(project)
    view = run(project, "export", "json")
    assert "infra/**/*.tf" in view.stdout
    assert ("a.example.org" in view.stdout) == (is_published and not is_withheld)
    assert ("c.example.org" in str(view.json["history"])) == (is_published and not is_withheld)


def test_an_environment_inherits_it_and_a_mistake_is_reported_once(project):
    spec = from_yaml((project / SPEC).read_text(encoding="utf-8"))
    spec["environments"]["copy"] = {"inherits": "snippet-runner/worker"}
    commit_all(write_files(project, {SPEC: to_yaml(spec, sort_keys=False)}))
    edit(project / "allowed.txt", "b.example", "c.example")
    done = run(project, "diff", "HEAD", "--format", "json")
    changes = done.json["changes"]
    assert {"worker", "copy"} <= {each["environment"] for each in changes if each["after"] == "c.example.org"}
    (project / "allowed.txt").unlink()
    assert run(project, "check").stdout.count("cannot watch these files") == 1


def test_a_baseline_excuses_no_contradiction_once_a_watched_file_changes(project):
    edit(project / "deploy/compose.yaml", "read_only: true", "read_only: false")
    commit_all(project)
    assert run(project, "check", "--baseline", "HEAD").status == 0
    edit(project / "infra/net/main.tf", "10.0.0.0/28", "0.0.0.0/0")
    assert run(project, "check", "--baseline", "HEAD").status == 1
