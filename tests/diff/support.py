"""Sets up a project for a pull request: a base from cases/bases.yaml, `init`, and edits."""

import shutil
from pathlib import Path

from tests.deploy.support import FIXTURES
from tests.support import REPOSITORY, TODAY, commit_all, edit, load_yaml, require, run_posture, write_files

CASES = Path(__file__).parent / "cases"
TOOLS = {"helm": "helm", "kustomize": "kubectl"}


BASES = load_yaml(CASES / "bases.yaml")


def apply(folder, edits):
    """Each is [file, old, new]. An empty `old` appends, and a null `new` deletes the file."""
    for name, old, new in edits:
        if new is None:
            (folder / name).unlink()
        elif old:
            edit(folder / name, old, new)
        else:
            earlier = (folder / name).read_text(encoding="utf-8") if (folder / name).exists() else ""
            write_files(folder, {name: earlier + new})


def set_up(folder, base, before=()):
    base = BASES[base] if isinstance(base, str) else base
    if "copy" in base:
        shutil.copytree(REPOSITORY / "tests" / base["copy"], folder, dirs_exist_ok=True)
    if "fixture" in base:
        shutil.copy(FIXTURES / base["fixture"], folder)
    apply(write_files(folder, base.get("files", {})), before)
    if "from" in base:
        if tool := TOOLS.get(base["from"][0]):
            require(tool)
        arguments = ["--from", *base["from"], "--accept-gaps", "Team", "90d", "--today", TODAY]
        result = run_posture("init", "box", *arguments, cwd=folder)
        assert result.status == 0, result.stderr
    return folder


def started(folder, base, before=()):
    """As `set_up`, and committed."""
    commit_all(set_up(folder, base, before))
    return folder


def diff(folder, *args):
    return run_posture("diff", "HEAD", "--today", TODAY, *args, cwd=folder)
