import os
import resource
import signal
import subprocess
import sys

import pytest

from tests.publish.support import SPEC, Html, build, change_spec, tree_of
from tests.support import REPOSITORY, TODAY, WORDPRESS_TODAY, edit, run_posture, write_files

COMMAND = [sys.executable, "-m", "posture", "build", "--today", WORDPRESS_TODAY]


def with_copies(project, count):
    text = (project / SPEC).read_text(encoding="utf-8")
    copies = {f"specs/{n}.yaml": text.replace("id: snippet-runner", f"id: copy-{n}") for n in range(count)}
    return write_files(project, copies)


def test_a_project_with_only_specs_gets_a_site(example):
    result = build(example)
    assert (result.status, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        "Built the site for 1 surface in public, with 1 warning (see `posture check`)",
        "Open public/index.html, or run `posture serve` for a live preview",
    ]
    pages = {"", "overview/", "checklist/", "reading-guide/", "surfaces/snippet-runner/"}
    assert {f"{page}index.html" for page in pages} | {"posture.json"} <= set(tree_of(example / "public"))
    assert {path.name for path in example.iterdir()} == {"deploy", "public", "runbook.md", "specs"}


def test_a_surface_named_after_a_page_of_the_site_keeps_its_own(example):
    text = (example / SPEC).read_text(encoding="utf-8")
    folders = {"index": "", "overview": "overview/", "404": "404/"}
    for name in folders:
        write_files(example, {f"specs/{name}.yaml": text.replace("id: snippet-runner", f"id: {name}")})
    result = build(example)
    assert (result.status, result.stderr) == (0, "")
    built = tree_of(example / "public")
    for folder in folders.values():
        assert b"Does the code run" in built[f"surfaces/{folder}index.html"]
        assert f'href="../surfaces/{folder}#worker"'.encode() in built["overview/index.html"]


def test_it_works_from_a_folder_inside_the_project(example):
    assert build(example / "deploy").status == 0
    assert (example / "public/index.html").exists()


def test_two_builds_are_byte_identical_whatever_the_clock_and_the_hash_seed(tmp_path):
    config = (REPOSITORY / "mkdocs.yml").read_text(encoding="utf-8")
    config = config.replace(
        "docs_dir: site", f"docs_dir: {REPOSITORY / 'site'}\nsite_url: https://example.org/a/"
    )
    write_files(tmp_path, {"mkdocs.yml": config})
    for run in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": run, "SOURCE_DATE_EPOCH": f"{run}000000000"}
        command = [*COMMAND, "--config", tmp_path / "mkdocs.yml", "--out", tmp_path / run]
        result = subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")
    first = tree_of(tmp_path / "1")
    assert first == tree_of(tmp_path / "2")
    assert f"<lastmod>{WORDPRESS_TODAY}</lastmod>".encode() in first["sitemap.xml"]


def test_errors_stop_the_build_and_a_draft_marks_every_page(example):
    write_files(example, {"site/index.md": "# Home\n", "site/notes.md": "Notes.\n"})
    build(example)
    before = tree_of(example / "public")
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    result = build(example)
    assert result.status == 1
    assert "error[contradicted-control]" in result.stderr
    assert tree_of(example / "public") == before

    assert build(example, "--draft").status == 0
    pages = {path: data for path, data in tree_of(example / "public").items() if path.endswith(".html")}
    assert len(pages) == 7
    assert "Draft." in Html(pages.pop("404.html").decode()).text
    assert [path for path, data in pages.items() if b'class="posture posture-draft"' not in data] == []


@pytest.mark.parametrize("after_a_build", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", ".git/HEAD", "surfaces/mine.html"])
def test_a_folder_with_other_files_is_refused(example, name, after_a_build):
    if after_a_build:
        build(example)
    before = tree_of(write_files(example / "public", {name: "mine"}))
    result = build(example)
    assert result.status == 2
    assert f"holds files that posture did not write: {name}" in result.stderr
    assert tree_of(example / "public") == before


@pytest.mark.parametrize("out", [".", "specs", "runbook.md", "runbook.md/x", "site/built"])
def test_the_project_s_own_files_are_never_the_target(example, out):
    before = tree_of(write_files(example, {"site/index.md": "# Home\n"}))
    assert build(example, "--out", out).status == 2
    assert tree_of(example) == before


@pytest.mark.parametrize("command", [["build"], ["export", "markdown", "--include", "deploy"]])
def test_a_loop_of_links_is_refused_as_a_target(example, command):
    (example / "loop").symlink_to("loop")
    result = run_posture(*command, "--today", TODAY, "--out", "loop", cwd=example)
    assert result.status == 2
    assert "loop is not a folder" in result.stderr


@pytest.mark.parametrize("path", ["loop", "a\0b", "../.."])
def test_a_path_that_cannot_be_read_is_a_finding(example, path):
    (example / "loop").symlink_to("loop")
    probe = {"kind": "probe", "path": path, "says": "A run."}
    result = build(change_spec(example, lambda spec, _: spec["evidence"].update(audit=probe)))
    assert result.status == 1
    assert "nothing was published" in result.stderr


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"mkdocs.yml": "site_name: [\n"}, "line 2"),
        ({"mkdocs.yml": "site_name: A\ndocs_dir: deploy\ntheme: nonesuch\n"}, "nonesuch"),
        ({"site/index.md": b"# Caf\xe9\n"}, "index.md"),
        ({"site/index.md": "# Home\n", "site/checklist.md": "# Ours\n"}, "checklist.md is in the way"),
    ],
)
def test_a_broken_site_gets_a_message_and_keeps_the_old_build(example, files, expected):
    build(example)
    before = tree_of(example / "public")
    result = build(write_files(example, files), "--out", "public")
    assert result.status == 2
    assert expected in result.stderr
    assert tree_of(example / "public") == before


def test_a_link_out_of_the_project_is_not_published(example, tmp_path):
    write_files(tmp_path, {"outside.txt": "private", "project/site/index.md": "# Home\n"})
    (example / "site/inside.txt").symlink_to(tmp_path / "outside.txt")
    result = build(example)
    assert result.status == 2
    assert "inside.txt is a link" in result.stderr


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_the_old_site_whole(example, signal_number):
    build(example)
    before = tree_of(with_copies(example, 30))
    with subprocess.Popen(
        COMMAND,
        cwd=example,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal_number, signal.SIG_DFL),
    ) as process:
        assert any("pages: 10%" in line for line in process.stderr)
        process.send_signal(signal_number)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert tree_of(example) == before


def test_a_write_that_fails_leaves_the_old_site_whole(example):
    build(example)
    before = tree_of(example)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    result = subprocess.run(COMMAND, cwd=example, capture_output=True, text=True, preexec_fn=limit_file_size)
    assert result.returncode == 2
    assert "cannot write" in result.stderr
    assert "Traceback" not in result.stderr
    assert tree_of(example) == before


def test_a_fleet_shows_progress_and_stays_out_of_the_navigation(example):
    result = build(with_copies(example, 30))
    assert "Building 35 pages: 100%" in result.stderr
    assert b"surfaces/copy-7/" in (example / "public/overview/index.html").read_bytes()
    assert b"copy-7" not in (example / "public/surfaces/copy-8/index.html").read_bytes()
