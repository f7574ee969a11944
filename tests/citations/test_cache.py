"""Fetching, from repositories and loopback servers that the tests set up."""

import functools
import http.server
import shutil
import socket
import threading
from contextlib import contextmanager

import pytest

from tests.citations.support import JAIL, Scene
from tests.support import git, run_posture, write_files


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@contextmanager
def serving(handler):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def cached_objects(scene):
    [folder] = (scene.cache / "repositories").iterdir()
    return set(git(folder, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split())


def test_only_the_cited_commit_the_head_and_the_cited_file_are_fetched(scene):
    between = scene.change({"src/jail.conf": "between\n"})
    head = scene.change({"src/jail.conf": JAIL + "more\n"})
    assert scene.verify().status == 0
    needed = [scene.commit, head, f"{scene.commit}:src/jail.conf", f"{head}:src/jail.conf"]
    others = [between, f"{between}:src/jail.conf", f"{head}:unrelated.txt"]
    assert cached_objects(scene) >= set(git(scene.upstream, "rev-parse", *needed).split())
    assert cached_objects(scene).isdisjoint(git(scene.upstream, "rev-parse", *others).split())


def test_a_repository_is_fetched_once_for_all_its_citations_and_not_again(scene, tmp_path, monkeypatch):
    later = scene.change({"src/other.conf": "other = 2\n"})
    other = scene.citation(
        repo=f"{scene.url}/", commit=later, path="src/other.conf", lines=(1, 1), contains="2"
    )
    scene.cite(scene.citation(), scene.citation(lines=(1, 2)), other)
    trace = tmp_path / "trace"
    monkeypatch.setenv("GIT_TRACE", str(trace))
    for _ in range(2):
        assert scene.verify().status == 0
        # One request for the commits, and one for the files.
        assert trace.read_text().count("built-in: git fetch") == 2


def test_the_cache_follows_the_head_and_takes_new_citations(scene):
    assert scene.verify().status == 0
    head = scene.change({"src/jail.conf": "network = on\n"})
    scene.cite(scene.citation(), scene.citation(path="unrelated.txt", lines=(1, 1), contains="Never"))
    result = scene.verify()
    assert (result.status, scene.check_of(scene.citation()).head) == (0, "changed")
    assert head[:12] in result.stdout


def test_the_cache_is_no_proof_that_a_repository_can_be_reached(scene):
    assert scene.verify().status == 0
    shutil.rmtree(scene.upstream)
    assert scene.verify().status == 2


def test_the_default_cache(scene, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    assert run_posture("verify", "--today", "2026-12-25", cwd=scene.project).status == 0
    assert len(list((tmp_path / "xdg/posture/repositories").iterdir())) == 1


def test_a_server_without_filters(scene):
    git(scene.upstream, "config", "uploadpack.allowFilter", "false")
    assert scene.verify().status == 0


def test_a_server_of_plain_files(scene):
    scene.change({"src/jail.conf": "network = on\n"})
    git(scene.upstream, "update-server-info")
    with serving(functools.partial(http.server.SimpleHTTPRequestHandler, directory=scene.upstream)) as url:
        right, wrong = scene.citation(repo=f"{url}/.git"), scene.citation(repo=f"{url}/.git", commit="1" * 40)
        scene.cite(right, wrong)
        assert scene.verify().status == 1
    assert (scene.check_of(right).head, scene.check_of(wrong).result) == ("changed", "failed")


def test_a_repository_without_a_head(scene):
    git(scene.upstream, "symbolic-ref", "HEAD", "refs/heads/unborn")
    assert scene.verify().status == 0
    assert scene.check_of(scene.citation()).head is None


def test_sha256_commit_ids(example, tmp_path):
    scene = Scene.made(example, tmp_path, "--object-format=sha256")
    whole, cut = scene.citation(), scene.citation(commit=scene.commit[:40])
    scene.cite(whole, cut)
    scene.verify()
    assert (scene.check_of(whole).result, scene.check_of(cut).result) == ("verified", "failed")


def test_a_silent_server_is_given_up_and_the_connection_ended(scene):
    with socket.create_server(("127.0.0.1", 0)) as server:
        scene.cite(scene.citation(repo=f"http://127.0.0.1:{server.getsockname()[1]}/silent"))
        result = scene.verify("--timeout", "2")
        server.settimeout(30)
        with server.accept()[0] as connection:
            connection.settimeout(30)
            # This reads to the end of the stream, which comes only when git's transport has been ended too.
            assert connection.makefile("rb").read().startswith(b"GET /silent")
    assert result.status == 2
    assert "timed out after 2 seconds" in result.stdout


def test_credentials_are_never_asked_for(scene, tmp_path, monkeypatch):
    class Private(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="private"')
            self.end_headers()

    write_files(tmp_path, {"ask": f"#!/bin/sh\ntouch '{tmp_path}/asked'\n"})
    (tmp_path / "ask").chmod(0o755)
    monkeypatch.setenv("GIT_ASKPASS", str(tmp_path / "ask"))
    monkeypatch.setenv("SSH_ASKPASS", str(tmp_path / "ask"))
    with serving(Private) as url:
        scene.cite(scene.citation(repo=f"{url}/private"))
        result = scene.verify()
    assert result.status == 2
    assert "prompts disabled" in result.stdout
    assert not (tmp_path / "asked").exists()


@pytest.mark.parametrize("pattern", ["*.pack", "*.idx", "HEAD", "config", "refs/cited/*"])
@pytest.mark.parametrize("content", [b"", b"\0damaged" * 9, None])
def test_a_damaged_cache_is_fetched_again(scene, pattern, content):
    assert scene.verify().status == 0
    before, damaged = scene.record(), list(scene.cache.rglob(pattern))
    for path in damaged:
        path.unlink()
        if content is not None:
            path.write_bytes(content)
    assert damaged
    assert (scene.verify().status, scene.record()) == (0, before)


def test_a_damaged_clone_changes_no_record(scene):
    assert scene.verify().status == 0
    before = scene.record()
    git(scene.upstream, "gc", "-q")
    for path in scene.upstream.rglob("*.pack"):
        path.unlink()
        path.touch()
    result = scene.verify("--checkout", f"{scene.url}={scene.upstream}")
    assert ("damaged" in result.stdout + result.stderr, scene.record()) == (True, before)
