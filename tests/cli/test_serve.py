import contextlib
import datetime
import socket
import subprocess
import sys
import threading
from http.client import HTTPConnection

from posture.publish.serving import Watcher, error_panel
from posture.report.terminal import Style
from posture.view.publication import publication_of
from tests.publish.support import SPEC
from tests.support import TODAY, commit_all, edit, fences_tested_by, run_posture, write_files

GIVE_UP_AFTER = 120


@contextlib.contextmanager
def serving(project, *command):
    """Gives a function that waits for a line of output, and one that gets the surface's page."""
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
    arguments = [sys.executable, "-m", *(word.format(port=port) for word in command)]
    with subprocess.Popen(arguments, cwd=project, stderr=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(GIVE_UP_AFTER, process.kill)
        watchdog.start()

        def wait_for(words):
            line = next((line for line in process.stderr if words in line), None)
            assert line, f"it never said {words!r}"
            return line

        def page():
            with contextlib.closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", "/surfaces/snippet-runner/")
                return connection.getresponse().read().decode()

        try:
            yield wait_for, page
        finally:
            process.terminate()
            process.wait()
            watchdog.cancel()


def test_it_rebuilds_when_a_spec_or_its_config_changes_and_outlives_errors(example):
    (script,) = fences_tested_by(__file__)
    with serving(example, *script.replace("8000", "{port}").split(), "--today", TODAY) as (wait_for, page):
        wait_for("Serving at")
        assert "One container per run" in page()
        edit(example / SPEC, "One container per run", "A fresh container")
        wait_for("Rebuilt")
        assert "A fresh container" in page()

        edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
        wait_for("error[contradicted-control]")
        wait_for("Still showing the last good build")
        assert "A fresh container" in page()
        edit(example / "deploy/compose.yaml", "read_only: false", "read_only: true")
        wait_for("Rebuilt")

        (example / "deploy").rename(example / "away")
        wait_for("error[unreadable-config]")
        (example / "away").rename(example / "deploy")
        wait_for("Rebuilt")
        write_files(example, {"mkdocs.yml": "site_name: [\n"})
        wait_for("mkdocs.yml cannot be used")
        assert "A fresh container" in page()
    assert not (example / "public").exists()


def test_a_commit_is_among_what_it_watches(example):
    commit_all(example)
    edit(example / SPEC, "One container per run", "A fresh container")
    watcher = Watcher()
    watcher.add(publication_of(example, datetime.date.fromisoformat(TODAY), Style(), draft=False).inputs)
    assert not watcher.has_changed()
    commit_all(example)
    assert watcher.has_changed()


def test_mkdocs_serve_watches_the_specs_too(example):
    config = f"site_name: A\nplugins:\n- posture: {{today: {TODAY}}}\n"
    write_files(example, {"mkdocs.yml": config, "docs/index.md": "# Home\n"})
    with serving(example, "mkdocs", "serve", "--livereload", "-a", "127.0.0.1:{port}") as (wait_for, page):
        wait_for("Serving on")
        edit(example / SPEC, "One container per run", "A fresh container")
        wait_for("Reloading browsers")
        assert "A fresh container" in page()
        write_files(example, {"deploy/compose.override.yaml": "services: {worker: {read_only: false}}\n"})
        wait_for("error[contradicted-control]")


def test_an_error_is_quoted_only_on_a_loopback_address():
    error = "\x1b[1;31merror\x1b[0m: internal: <Rack 7>"
    assert b">error: internal: &lt;Rack 7&gt;<" in error_panel(error, "127.0.0.1")
    assert b"Rack" not in error_panel(error, "0.0.0.0")


def test_errors_stop_it_from_starting(example):
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    assert run_posture("serve", "--today", TODAY, cwd=example).status == 1


def test_a_port_that_is_taken_gets_a_message(example):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_posture("serve", "--today", TODAY, "--port", taken.getsockname()[1], cwd=example)
    assert result.status == 2
    assert "choose another `--port`" in result.stderr
