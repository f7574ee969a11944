"""What `diff` says of a change, and what it keeps to the terminal."""

import pytest

from tests.diff.support import apply, diff, started
from tests.support import commit_all, edit, from_yaml, to_yaml, write_files

SCRIPT = "#!/bin/sh\ndocker run --rm --network none --pids-limit 64 --cap-drop ALL example.org/box:1\n"
ONE_LINE = {"from": ["command", "run.sh"], "files": {"run.sh": SCRIPT}}


def headings(folder):
    lines = diff(folder).stdout.splitlines()
    return [line.partition("box/box: ")[2] for line in lines if "weaker: " in line]


def edit_spec(folder, change):
    spec = from_yaml((folder / "specs/box.yaml").read_text(encoding="utf-8"))
    change(spec["environments"]["box"])
    write_files(folder, {"specs/box.yaml": to_yaml(spec, sort_keys=False)})


def test_the_worst_comes_first_and_says_what_the_code_can_do(tmp_path):
    path = started(tmp_path, "compose") / "compose.yaml"
    edit(path, "[CHOWN]", "[CHOWN, NET_RAW]\n    privileged: true")
    edit(path, "./work:/work", "~/.ssh:/work")
    assert [each.removeprefix("in container, the code gains ") for each in headings(tmp_path)] == [
        "privileged mode",
        "mount ~/.ssh (writable)",
        "capability NET_RAW",
    ]
    first = diff(tmp_path, "--format", "json").json["changes"][0]
    assert (first["after"], first["reason"]) == ("privileged mode", "with that it can take over the host")


def test_grants_on_one_line_keep_their_own_reasons_and_effects(tmp_path):
    edit(started(tmp_path, ONE_LINE) / "run.sh", "--network none --pids-limit 64 ", "")
    (limit,) = (each for each in diff(tmp_path).stdout.split("weaker: ") if "limit on processes" in each)
    assert "resources.processes" in limit
    assert not any(word in limit for word in ("network", "name server"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("  box:", "  boxes:", "did you mean `boxes`"), ("[CHOWN]", "[CHOWN", "bracket")],
)
def test_a_config_that_cannot_be_read_is_one_change(tmp_path, old, new, cause):
    edit(started(tmp_path, "compose") / "compose.yaml", old, new)
    assert headings(tmp_path) == ["the config of container cannot be read, so it was not compared"]
    assert cause in diff(tmp_path).stdout


def test_an_unknown_setting_is_one_change(tmp_path):
    edit(started(tmp_path, "compose") / "compose.yaml", "[CHOWN]", "[CHOWN]\n    novelty: 1")
    assert headings(tmp_path) == ["in container, novelty (which posture cannot judge) was added"]


def test_a_lost_safeguard_is_named(tmp_path):
    option = ' "apparmor=box",'
    path = started(tmp_path, "compose", [["compose.yaml", "security_opt: [", f"security_opt: [{option}"]])
    edit(path / "compose.yaml", option, "")
    assert headings(tmp_path) == ["in container, a possible safeguard (apparmor) was removed"]


def test_only_the_terminal_shows_a_changed_line(tmp_path):
    write_files(started(tmp_path, "compose"), {"squid.conf": "http_access deny all\n"})
    edit_spec(
        tmp_path, lambda each: each["boundaries"]["container"].update(watch=[{"files": ["squid.conf"]}])
    )
    commit_all(tmp_path)
    edit(tmp_path / "squid.conf", "deny", "allow")
    assert "      - http_access deny all\n      + http_access allow all\n" in diff(tmp_path).stdout
    for format in ("markdown", "json"):
        text = diff(tmp_path, "--format", format).stdout
        assert ("squid.conf" in text, "http_access" in text) == (True, False)


def test_a_comment_names_no_grant_that_only_the_base_withheld(tmp_path):
    def withholding(is_withheld):
        answer = {"status": "unknown", "withheld": is_withheld}
        return lambda each: each["controls"].update({"privilege.capabilities": answer})

    edit_spec(started(tmp_path, "compose"), withholding(True))
    commit_all(tmp_path)
    edit_spec(tmp_path, withholding(False))
    edit(tmp_path / "compose.yaml", "[CHOWN]", "[CHOWN, NET_RAW]")
    assert "NET_RAW" in diff(tmp_path).stdout
    assert "NET_RAW" not in diff(tmp_path, "--format", "markdown").stdout


def test_a_private_range_in_a_proxys_code_is_not_called_reachable(tmp_path):
    compose = """
services:
  box: {image: example.org/box:1, networks: [jail], environment: {HTTPS_PROXY: "http://out:8080"}}
  out: {image: example.org/mitm:1, networks: [jail, world], volumes: ["./filter.py:/filter.py:ro"]}
networks: {jail: {internal: true}, world: {}}
"""
    files = {"compose.yaml": compose, "filter.py": 'NETWORKS = [\n    "10.0.0.0/8",\n]\n'}
    started(tmp_path, {"from": ["compose", "compose.yaml", "--target", "box"], "files": files})
    apply(tmp_path, [["filter.py", "]", '    "172.16.0.0/12",\n]']])
    said = diff(tmp_path).stdout
    assert "may be weaker" in said
    assert "can now reach" not in said


def test_an_unknown_value_of_a_script_is_named_without_its_digest(tmp_path):
    script = '#!/bin/sh\ntop="$(git rev-parse --show-toplevel)"\ndocker run --rm example.org/box:1\n'
    started(tmp_path, {"from": ["command", "run.sh"], "files": {"run.sh": script}})
    apply(tmp_path, [["run.sh", "--rm", '--rm -v "$top:/work"']])
    said = diff(tmp_path).stdout
    assert "gains mount the value from the placeholder $(git rev-parse...) (writable)" in said
    assert "which may be the host's" in said
