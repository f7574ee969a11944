import pytest


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    """The home, temporary and runtime folders of this test."""
    folder = tmp_path / "host"
    for variable, name in (("HOME", "home"), ("TMPDIR", "tmp"), ("XDG_RUNTIME_DIR", "run")):
        (folder / name).mkdir(parents=True)
        monkeypatch.setenv(variable, str(folder / name))
    monkeypatch.chdir(tmp_path)
    return folder
