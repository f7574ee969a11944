"""A GitHub workflow that guards pull requests, and publishes to Pages on request."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from posture.authoring.draft import id_from, render
from posture.authoring.own_pages import mkdocs_yml_in, plugins_in
from posture.files.disk import fence_of, folder_in_fence
from posture.files.git import Git
from posture.findings import InputError

_URL_OR_PATH = re.compile(r"(?:git\+https|git\+ssh|https)://[^\s/]+/\S+|\./\S+")
_CREDENTIALS = re.compile(r"https://[^/]*@|://[^/]*:[^/]*@|\?")


class WorkflowOptions(NamedTuple):
    install_from: str | None
    publishes: bool


class Workflow(NamedTuple):
    path: Path
    text: str
    steps: list[str]
    """What the user must still do by hand."""


def workflow_for(root: Path, options: WorkflowOptions, has_specs: bool) -> Workflow:
    top, folder = fence_of(root), folder_in_fence(root)
    if options.install_from is not None:
        _require_safe_source(options.install_from)
    if options.publishes:
        _require_a_site_of_its_own(root, has_specs)
    if "${{" in folder:
        raise InputError(f"GitHub would read the folder name {folder} as an expression", "rename the folder")
    name = "-".join(filter(None, ["posture", id_from(folder)]))
    source = options.install_from or _own_source()
    text = render(
        "workflow.yml.j2",
        name=name,
        folder=folder,
        source=source,
        branch=_default_branch(top),
        publishes=options.publishes,
        has_specs=has_specs,
    )
    # GitHub reads workflows only at the top of a repository.
    path = top / ".github" / "workflows" / f"{name}.yml"
    return Workflow(path, text, list(_steps(name, source, options.publishes)))


def _steps(name: str, source: str | None, publishes: bool) -> Iterator[str]:
    if source is None:
        yield "In the workflow, set POSTURE_SOURCE to where posture is installed from."
    elif source.startswith("./"):
        yield f"Merge {source} first: the workflow takes it from the base branch, not from a pull request."
    yield f"On GitHub, make `{name}` a required status check, and create the label `weakens-isolation`."
    if publishes:
        yield (
            'Set Settings > Pages > Source to "GitHub Actions". That replaces any Pages site that the '
            "repository has now, and the new one can be public even if the repository is private."
        )


def _require_a_site_of_its_own(root: Path, has_specs: bool) -> None:
    if not has_specs:
        raise InputError("there is no spec to publish", "add `--from FILE`, or leave out `--pages`")
    if (path := mkdocs_yml_in(root)) and plugins_in(path) - {"search"} != {"posture"}:
        raise InputError(
            f"{path.name} builds a site of yours, which this workflow would replace or fail to build",
            "leave out `--pages`; add `posture` to that site's `plugins`, and publish it as you do now",
        )


def _require_safe_source(source: str) -> None:
    if _CREDENTIALS.search(source):
        raise InputError(
            "`--install-from` holds a login or a query, which would be committed",
            "give a plain URL; for a private copy, commit a wheel and give its `./PATH`",
        )
    if not _URL_OR_PATH.fullmatch(source) or "${{" in source or not source.isprintable():
        raise InputError(
            "`--install-from` must be a URL or a path; the `posture` on PyPI is someone else's",
            "give `git+https://HOST/PATH@COMMIT`, a wheel's https:// URL, or a `./PATH` in the repository",
        )


def _own_source() -> str | None:
    """Return the git URL and commit that pip recorded for this copy, if a runner could use them."""
    with suppress(metadata.PackageNotFoundError, ValueError, LookupError, InputError):
        record = json.loads(metadata.distribution("isolation-posture").read_text("direct_url.json") or "")
        source = f"git+{record['url']}@{record['vcs_info']['commit_id']}"
        _require_safe_source(source)
        return source if source.startswith("git+https://") else None
    return None


def _default_branch(top: Path) -> str:
    with suppress(InputError):  # git may not be installed.
        git = Git(top)
        remote = git.attempt("symbolic-ref", "--short", "refs/remotes/origin/HEAD") or ""
        usual = git.attempt(
            "for-each-ref", "--format=%(refname:short)", "refs/heads/main", "refs/heads/master"
        )
        name = remote.removeprefix("origin/") or usual or git.attempt("branch", "--show-current") or ""
        if found := re.match(r"[\w./-]+$", name, re.ASCII | re.MULTILINE):
            return found[0]
    return "main"
