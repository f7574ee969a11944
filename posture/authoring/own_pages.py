"""What a new project gets for its site: mkdocs.yml, a home page, and a line in .gitignore."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from posture.authoring.draft import render
from posture.authoring.new_files import NewFiles
from posture.files.replacing import MANIFEST
from posture.publish.own_site import PAGES_FOLDER, SITE_NAME, mkdocs_yml

_OUTPUT_FOLDER = "public"


def add_site(files: NewFiles, may_hold_mkdocs_yml: bool) -> Iterator[str]:
    """Yields a remark for each thing that the user would expect, and that was not done."""
    root = files.root
    home = root / PAGES_FOLDER / "index.md"
    if existing := mkdocs_yml_in(root):
        if "posture" not in plugins_in(existing):
            yield f"{existing.name} was kept. To put the pages in that site, add `posture` to its `plugins`."
        return  # Its `site_dir` decides where the site goes.
    if _is_occupied(home.parent):
        yield "site/ is in use, so no mkdocs.yml was written: it would publish that folder."
    elif files.ignored_by_git([home]):
        yield "git ignores site/, so no home page or mkdocs.yml was written. `posture build` needs neither."
    elif may_hold_mkdocs_yml:
        files.add(root / "mkdocs.yml", mkdocs_yml(SITE_NAME))
        files.add(home, render("index.md.j2"))
    yield from _keep_output_out_of_git(files)


def _keep_output_out_of_git(files: NewFiles) -> Iterator[str]:
    output, path = files.root / _OUTPUT_FOLDER, files.root / ".gitignore"
    if _is_occupied(output) and not (output / MANIFEST).is_file():
        yield "public/ is in use, so give `posture build` another folder with `--out DIR`."
        return
    old = path.read_bytes() if path.is_file() else b""
    if files.ignored_by_git([output / "index.html"]) or re.search(rb"^/?public/?\r?$", old, re.MULTILINE):
        return
    # git follows no link here, and reads no UTF-16.
    if path.is_symlink() or path.is_dir() or b"\0" in old:
        yield "`posture build` writes public/. Keep that folder out of git."
        return
    line_end = b"\r\n" if b"\r\n" in old else b"\n"
    files.put(path, old + line_end * (old[-1:] not in b"\n") + b"/public/" + line_end)


def mkdocs_yml_in(root: Path) -> Path | None:
    return next(filter(os.path.lexists, (root / "mkdocs.yml", root / "mkdocs.yaml")), None)


def plugins_in(path: Path) -> set[str]:
    try:
        # The base loader passes over the Python tags that many of these files have.
        plugins = yaml.load(path.read_bytes() if path.is_file() else b"", yaml.BaseLoader)["plugins"]
        return {name for each in plugins for name in (each if isinstance(each, dict) else [each])}
    except (OSError, yaml.YAMLError, LookupError, TypeError, RecursionError):
        return set()


def _is_occupied(folder: Path) -> bool:
    return os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir() or any(folder.iterdir()))
