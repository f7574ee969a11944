"""Decides what `init` adds to a project, and what the user must then do by hand."""

import os
from pathlib import Path

from posture.reading.errors import InputError
from posture.reading.files import from_native, is_absolute, outside_error, to_native
from posture.scaffold.draft import SCHEMA_FILE, Draft, gaps_to_accept
from posture.scaffold.new_files import NewFiles
from posture.scaffold.rendering import render
from posture.scaffold.trial import Trial, try_spec
from posture.scaffold.workflow import workflow_for


class Start:
    """Nothing reaches the disk until `files.write()`. `remarks` are about what was left as it was."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = NewFiles(root)
        self.remarks: list[str] = []

    def add_spec(self, draft: Draft, schema: str) -> Trial:
        if is_absolute(draft.path):
            raise outside_error(draft.folder)
        path, schema_path = self.root / to_native(draft.path), self.root / SCHEMA_FILE
        if os.path.lexists(path):
            raise InputError(f"{draft.path} already exists", "name the new surface: `posture init ID`")

        to_schema = from_native(Path(os.path.relpath(schema_path, path.parent)).as_posix())
        text = draft.text({}, to_schema)
        trial = try_spec(self.root, draft.path, text, draft.today)
        if draft.acceptor:
            text = draft.text(gaps_to_accept(trial.environment), to_schema)
            trial = try_spec(self.root, draft.path, text, draft.today)
        self.files.add(path, text)

        if not self.files.add(schema_path, schema) and not _holds(schema_path, schema):
            self.remarks.append(
                f"{SCHEMA_FILE} differs from this project's schema. "
                f"In the project folder, `posture schema --out {SCHEMA_FILE}` renews it."
            )
        return trial

    def add_site(self, mkdocs_yml: str) -> None:
        if existing := [name for name in ("mkdocs.yml", "mkdocs.yaml") if os.path.lexists(self.root / name)]:
            self.remarks.append(
                f"{existing[0]} was kept. To put the pages in that site, add `posture` to its `plugins`."
            )
        elif _is_occupied(self.root / "site"):
            self.remarks.append(
                "site/ is in use, so no mkdocs.yml was written: it would publish that folder."
            )
        else:
            self.files.add(self.root / "mkdocs.yml", mkdocs_yml)
            self.files.add(self.root / "site" / "index.md", render("index.md.j2"))

    def add_workflow(self, install_from: str | None) -> bool:
        path, text = workflow_for(self.root, install_from)
        is_new = self.files.add(path, text)
        if not is_new:
            self.remarks.append(f"The workflow {path.name} is already there, and was kept.")
        return is_new


def _holds(path: Path, text: str) -> bool:
    # Twice the size leaves room for CRLF line ends.
    is_small_file = path.is_file() and path.stat().st_size <= 2 * len(text)
    return is_small_file and path.read_text(encoding="utf-8", errors="replace") == text


def _is_occupied(folder: Path) -> bool:
    return os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir() or any(folder.iterdir()))
