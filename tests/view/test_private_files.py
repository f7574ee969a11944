"""What lies among a team's pages is not copied into the site if it may hold private text."""

import pytest

from tests.publish.support import SPEC, build, change_spec, load_spec, save_spec, tree_of
from tests.support import TODAY, run_posture, write_files

SECRET = "zzsecret"


def published(project):
    """The paths and bytes of the site and of the plain pages, and what `build` said."""
    result = build(project, "--out", "public")
    assert result.status == 0, result.stderr
    export = ("export", "markdown", "--include", "site", "--out", "pages", "--today", TODAY)
    assert run_posture(*export, cwd=project).status == 0
    return tree_of(project / "public") | tree_of(project / "pages"), result.stdout


def leaks(files):
    return [path for path, data in files.items() if SECRET.encode() in data]


def test_backups_of_private_files_are_not_copied_and_their_neighbours_are(example):
    ends = (".yaml~", ".yaml.orig", ".yaml.~1~", ".yaml_old", ".yaml.md", ".bak", ".orig")
    leftovers = [f"specs/snippet-runner{end}" for end in ends]
    leftovers += ["specs/#snippet-runner.yaml#", "specs/old/gone.yml.disabled", "team.yaml.rej", "team.bak"]
    kept = ["specs/snippet-runner.png", "specs/notes.txt", "team.txt", "steam.yaml"]
    write_files(example, {"posture.yaml": "format: 1\nspecs: site/specs\nchecklists: [site/team.yaml]\n"})
    write_files(example / "site", {"index.md": "# Home\n", "team.yaml": "format: 1\n"})
    (example / "specs").rename(example / "site/specs")
    write_files(example / "site", dict.fromkeys(leftovers, SECRET) | dict.fromkeys(kept, "Public"))
    files, said = published(example)
    assert leaks(files) == []
    assert set(kept) <= set(files)
    assert "Kept out of the site" in said


def cite(project, path, *controls):
    def change(spec, worker):
        spec["evidence"]["decoys"] = {"kind": "file", "path": path, "says": "Where they are."}
        for control in controls:
            worker["controls"][control]["evidence"] = ["decoys"]

    write_files(project, {"site/index.md": "# Home\n"})
    return change_spec(write_files(project, {path: f"# {SECRET}\n"}), change)


@pytest.mark.parametrize("path", ["site/decoys.txt", "site/notes/decoys.md"])
def test_a_file_that_only_a_withheld_answer_cites_is_not_copied(example, path):
    write_files(cite(example, path, "detection.tripwires"), {f"{path}~": SECRET})
    assert leaks(published(example)[0]) == []


def test_a_file_that_only_an_internal_surface_cites_is_not_copied(example):
    public = load_spec(example)
    internal = load_spec(cite(example, "site/decoys.txt", "detection.tested"))
    save_spec(example, internal | {"id": "other", "visibility": "internal"}, "specs/other.yaml")
    save_spec(example, public, SPEC)
    assert leaks(published(example)[0]) == []


@pytest.mark.parametrize("controls", [(), ("detection.tripwires", "detection.tested")])
def test_a_file_that_a_public_answer_cites_too_or_that_none_cites_is_copied(example, controls):
    assert leaks(published(cite(example, "site/decoys.txt", *controls))[0]) == ["decoys.txt"]


def test_a_page_that_the_navigation_names_is_published_whoever_cites_it(example):
    config = (
        "site_name: A\ndocs_dir: site\nsite_dir: public\nnav: [index.md, {More: [{Decoys: decoys.md}]}]\n"
    )
    write_files(cite(example, "site/decoys.md", "detection.tripwires"), {"mkdocs.yml": config})
    assert "decoys/index.html" in leaks(published(example)[0])


@pytest.mark.parametrize("name", ["x.txt", "deep/x.old.md"])
def test_a_copy_of_a_spec_is_not_copied_whatever_its_name(example, name):
    spec = (example / SPEC).read_text("utf-8")
    former = f"id: former\nenvironments:\n  a: {{controls: {{b: {{internal: {SECRET}}}}}}}\n"
    copies = {name: f"# {SECRET}\n{spec}", "wide.txt": f"{spec}# {SECRET}".encode("utf-16"), "f.txt": former}
    kept = {
        "sample.txt": "format: 1\nid: sample\n",
        "guide.txt": f"Write this:\n\n```yaml\n{former[:25]}```\n",
    }
    quoted = f"{spec}x-note: {SECRET}\n"
    copies["a.patch"] = "".join(f"+{line}" for line in quoted.splitlines(keepends=True))
    copies["quoted.md"] = f"# The old spec\n\n```yaml\n{quoted}```\n"
    kept["data.json"] = run_posture("export", "json", "--today", TODAY, cwd=example).stdout
    write_files(example / "site", {"index.md": "# Home\n", **copies, **kept})
    files, _ = published(example)
    assert leaks(files) == []
    assert set(kept) <= set(files)
