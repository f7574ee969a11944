import datetime
import json
import os
import shutil

import pytest

from posture.advisories import cache, limits, reading
from posture.advisories.reading import read_advisories
from posture.files.disk import DiskFiles
from posture.files.revision import files_at
from tests.advisories.support import PURL, entry, record, span
from tests.support import TODAY, commit_all, write_files

OTHER = "pkg:npm/other"
RECORDS = [
    record(aliases=["CVE-1"], references=[{"type": "WEB", "url": "https://example.org/1"}]),
    record(id="TEST-2", withdrawn="2027-01-01T00:00:00Z"),
    record(entry(span("introduced 0"), package={"ecosystem": "npm", "name": "other"}), id="TEST-3"),
]


class Project:
    def __init__(self, folder):
        self.root = write_files(folder / "project", {"osv/all.json": json.dumps(RECORDS)})
        self.export = self.root / "osv/all.json"
        self.cache = folder / "cache/posture/advisories"
        self.readings = 0

    def read(self, purl=PURL, today=TODAY, files=None):
        files = files or DiskFiles.of_project(self.root)
        return read_advisories(files, ["osv"], [purl], datetime.date.fromisoformat(today))

    def ids(self, purl=PURL, **options):
        return [match.id for match in self.read(purl, **options).matches(purl, "1.0.0")]


@pytest.fixture
def project(tmp_path, monkeypatch):
    project, extract_from = Project(tmp_path), reading.extract_from

    def counting(*arguments):
        project.readings += 1
        return extract_from(*arguments)

    monkeypatch.setattr(reading, "extract_from", counting)
    monkeypatch.setattr(limits, "CACHED_FROM_BYTES", 100)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return project


def test_a_repeat_reads_no_record_and_gives_the_same(project, monkeypatch):
    first = project.read()
    monkeypatch.setattr(cache, "_content_digest", None)
    again = project.read(today="2026-12-31")
    assert (again.count, again.matches(PURL, "1.0.0")) == (3, first.matches(PURL, "1.0.0"))
    assert (again.knows(PURL), project.readings) == (True, 1)


def test_an_edit_that_keeps_size_and_time_is_seen(project):
    assert project.ids() == ["TEST-1", "TEST-2"]
    before = project.export.stat()
    project.export.write_text(project.export.read_text().replace("2.0.0", "1.0.0"))
    os.utime(project.export, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.ids() == []


def test_files_that_come_and_go_are_seen(project):
    project.read()
    write_files(project.root, {"osv/new/a.json": json.dumps(record(id="TEST-4"))})
    assert "TEST-4" in project.ids()
    (project.root / "osv/new/a.json").unlink()
    assert "TEST-4" not in project.ids()


def test_a_change_behind_a_link_is_seen(project):
    write_files(project.root, {"a.json": json.dumps(record(id="TEST-4"))})
    (project.root / "osv/a.json").symlink_to("../a.json")
    assert "TEST-4" in project.ids()
    write_files(project.root, {"a.json": json.dumps(record(id="TEST-5"))})
    assert "TEST-5" in project.ids()


def test_another_package_and_another_date(project):
    project.read()
    assert project.ids(OTHER) == ["TEST-3"]
    assert project.ids(today="2027-01-01") == ["TEST-1"]
    assert project.ids(today="2026-12-31") == ["TEST-1", "TEST-2"]


def test_an_upgrade_reads_again(project, monkeypatch):
    project.read()
    monkeypatch.setattr(cache, "__version__", "99")
    project.read()
    assert project.readings == 2


def test_a_fresh_checkout_and_a_revision_share_the_entry(project, tmp_path):
    project.read()
    project.root = shutil.copytree(project.root, tmp_path / "copy")
    with files_at(commit_all(project.root), project.root) as files:
        assert project.ids(files=files) == project.ids() == ["TEST-1", "TEST-2"]
    assert project.readings == 1


def test_an_edit_during_the_reading_is_not_kept_under_the_old_content(project, monkeypatch):
    text, extract_from = project.export.read_text(), reading.extract_from

    def edited(*arguments):
        project.export.write_text(text.replace("2.0.0", "1.0.0"))
        found = extract_from(*arguments)
        project.export.write_text(text)
        return found

    monkeypatch.setattr(reading, "extract_from", edited)
    assert project.ids() == []
    monkeypatch.setattr(reading, "extract_from", extract_from)
    assert project.ids() == ["TEST-1", "TEST-2"]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"2.0.0", b"1.0.0"), lambda _: b"\xff"]
)
def test_a_damaged_cache_is_passed_over(project, damage):
    project.read()
    for path in project.cache.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert (project.ids(), project.ids(), project.readings) == (["TEST-1", "TEST-2"], ["TEST-1", "TEST-2"], 2)


def test_a_cache_that_cannot_be_written_or_that_others_can_is_not_used(project, tmp_path, monkeypatch):
    project.read()
    project.cache.chmod(0o777)
    project.read()
    monkeypatch.setenv("XDG_CACHE_HOME", str(write_files(tmp_path, {"file": ""}) / "file"))
    assert (project.ids(), project.readings) == (["TEST-1", "TEST-2"], 3)


@pytest.mark.parametrize("has_git", [False, True])
def test_a_cache_in_the_project_is_not_used(project, tmp_path, monkeypatch, has_git):
    project.read()
    if has_git:
        (tmp_path / ".git").mkdir()
    else:
        monkeypatch.setenv(
            "XDG_CACHE_HOME", str(shutil.copytree(tmp_path / "cache", project.root / ".cache"))
        )
    project.read()
    assert project.readings == 2


def test_problems_are_reported_every_time(project):
    write_files(project.root, {"osv/bad.json": "{"})
    assert [len(project.read().problems) for _ in range(2)] == [1, 1]


def test_a_small_set_leaves_no_files(project, monkeypatch):
    monkeypatch.setattr(limits, "CACHED_FROM_BYTES", 100_000)
    project.read()
    assert not project.cache.exists()
