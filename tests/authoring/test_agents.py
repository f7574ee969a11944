import pytest

from tests.support import from_yaml, run_posture, write_files


@pytest.mark.parametrize(
    ("path", "text", "is_a_barrier"),
    [
        (".claude/settings.json", '{"sandbox": {"enabled": true}}', True),
        (".claude/settings.json", '{"sandbox": {"enabled": false}}', False),
        (".claude/settings.json", '{"permissions": {"deny": ["WebFetch"]}}', False),
        (".claude/settings.json", "[", False),
        (".codex/config.toml", 'model = "a"\n', True),
        (".codex/config.toml", 'sandbox_mode = "danger-full-access"\n', False),
    ],
)
def test_an_agent_whose_sandbox_is_off_has_no_barrier(tmp_path, path, text, is_a_barrier):
    write_files(tmp_path, {path: text})
    assert (
        run_posture("init", "box", "--from", path, "--accept-gaps", "Team", "90d", cwd=tmp_path).status == 0
    )
    spec = from_yaml((tmp_path / "specs/box.yaml").read_text(encoding="utf-8"))
    (environment,) = spec["environments"].values()
    assert ("bypassed" not in environment["boundaries"]["process"]) == is_a_barrier
    assert run_posture("check", cwd=tmp_path).status == 0
