import os
import resource
from contextlib import contextmanager

import pytest

from posture.files.decoding import decode
from posture.files.disk import DiskFiles
from posture.files.revision import files_at
from posture.files.writing import write_text, write_together
from posture.findings import InputError
from tests.support import commit_all, write_files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert decode("f", f"a: é{line_end}b: 沙{line_end}".encode(encoding)).text == "a: é\nb: 沙\n"


@contextmanager
def on_disk(root):
    yield DiskFiles.of_project(root)


@pytest.fixture(params=[on_disk, lambda root: files_at("HEAD", root)], ids=["disk", "revision"])
def files(request, tmp_path):
    write_files(
        tmp_path,
        {
            "secret.txt": "outside",
            "repo/shared.txt": "in the work tree",
            "repo/project/données/a.txt": "a",
            "repo/project/données/.hidden": "h",
        },
    )
    project = tmp_path / "repo/project"
    (project / "inner-link").symlink_to("../shared.txt")
    (project / "outer-link").symlink_to("../../secret.txt")
    (project / "absolute-link").symlink_to(tmp_path / "secret.txt")
    (project / "données/again").symlink_to(".")
    (project / "loop").symlink_to("loop")
    commit_all(tmp_path / "repo")
    with request.param(project) as opened:
        yield opened


@pytest.mark.parametrize(
    "path", ["../shared.txt", "..\\shared.txt", "inner-link", "données/../../shared.txt"]
)
def test_the_whole_work_tree_can_be_read(files, path):
    assert files.read(path).text == "in the work tree"


@pytest.mark.parametrize("path", ["../../secret.txt", "outer-link", "absolute-link", "/etc/passwd", "C:\\x"])
def test_nothing_outside_can_be_read(files, path):
    with pytest.raises(InputError, match="outside the project"):
        files.read(path)


@pytest.mark.parametrize("path", ["../.git/config", "loop", "données", "missing", "a\0b", "x" * 5000])
def test_what_is_not_a_project_file_is_refused(files, path):
    with pytest.raises(InputError):
        files.read(path)


def test_a_walk_skips_hidden_files_and_enters_no_folder_twice(files):
    assert list(files.walk("données")) == ["données/a.txt"]


def test_size_is_limited(files):
    assert files.read_bytes("../shared.txt", 16) == b"in the work tree"
    with pytest.raises(InputError, match="larger than"):
        files.read_bytes("../shared.txt", 15)


def test_a_pipe_in_a_project_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a regular file"):
        DiskFiles.of_project(tmp_path).read("pipe")


def test_a_failed_write_leaves_the_old_file_and_no_scratch(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    write_text(tmp_path / "out", "old")
    monkeypatch.setattr("pathlib.Path.replace", full)
    with pytest.raises(InputError, match="No space left"):
        write_text(tmp_path / "out", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_that_root_edits_keeps_its_owner_and_mode(tmp_path):
    path = write_files(tmp_path, {"spec": "old"}) / "spec"
    os.chown(path, 1234, 4321)
    path.chmod(0o640)
    write_together({path: b"new"})
    now = path.stat()
    assert (path.read_text(), now.st_uid, now.st_gid, now.st_mode & 0o777) == ("new", 1234, 4321, 0o640)


def test_a_disk_that_fills_up_changes_no_file(tmp_path):
    """The old file is past the limit too, so it could not be written back."""
    write_files(tmp_path, {"a": "a" * 9000, "z": "z"})
    contents = {tmp_path / "a": b"short", tmp_path / "new/b": b"b", tmp_path / "z": b"z" * 9000}
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limit[1]))
    try:
        with pytest.raises(InputError, match=r"cannot write .*/z:"):
            write_together(contents)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "a" * 9000, "z": "z"}


@pytest.mark.parametrize("path", [".", "", "a/b", "a/none", "link/b", "a/up/a", "../a", "/etc", "a\\b"])
def test_a_path_s_identity_is_its_real_path(tmp_path, path):
    write_files(tmp_path, {"a/b": ""})
    (tmp_path / "link").symlink_to("a")
    (tmp_path / "a/up").symlink_to("..")
    assert DiskFiles(tmp_path, None).identity(path) == os.path.realpath(tmp_path / path.replace("\\", "/"))
