import pytest

from tests.evidence.citations.support import Scene


@pytest.fixture
def scene(example, tmp_path):
    scene = Scene.made(example, tmp_path)
    scene.cite(scene.citation())
    return scene
