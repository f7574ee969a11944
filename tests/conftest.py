import compileall
import gc
import shutil

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from mkdocs.theme import Theme

from tests.support import EXAMPLE, REPOSITORY

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# As the command does. With the default, a twentieth of the run goes to looking for garbage.
gc.set_threshold(100_000)


def pytest_sessionstart(session):
    """Where Python is told to write no bytecode, every process that a test starts would compile posture."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(REPOSITORY / "posture", quiet=2)


@pytest.fixture
def example(tmp_path):
    """A copy of the snippet-runner project that a test may edit."""
    return shutil.copytree(EXAMPLE, tmp_path / "project")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _themes_compiled_once(tmp_path_factory):
    """Half of a small site's build goes to listing and compiling the theme, which no test changes."""
    compiled, listings = FileSystemBytecodeCache(tmp_path_factory.mktemp("themes")), {}

    def get_env(theme, build=Theme.get_env):
        environment = build(theme)
        if not theme.custom_dir:
            names = listings.get(theme.name) or listings.setdefault(theme.name, environment.list_templates())
            environment.bytecode_cache, environment.loader.list_templates = compiled, names.copy
        return environment

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Theme, "get_env", get_env)
        yield
