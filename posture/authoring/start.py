"""`posture init`: what it adds to a project, and what the user must then do by hand."""

import datetime
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from posture.assess.result import AssessedEnvironment
from posture.authoring.accepting import Acceptor, accept_command
from posture.authoring.draft import Draft, id_from, target_id
from posture.authoring.new_files import NewFiles
from posture.authoring.own_pages import add_site
from posture.authoring.pending import PendingFiles
from posture.authoring.sandbox import KINDS, bound_sandbox, unbound_sandbox
from posture.authoring.suggesting import suggestions
from posture.authoring.telling import from_here, in_blocks, wrapped
from posture.authoring.workflow import WorkflowOptions, workflow_for
from posture.checking import check_project
from posture.deploy.naming import TypedLayer
from posture.files.disk import DiskFiles, from_native, is_absolute, outside_error, to_native
from posture.files.writing import write_together
from posture.findings import Finding, InputError
from posture.reference.schema import schema_text
from posture.report.terminal import printable
from posture.spec.project import spec_paths
from posture.spec.settings import Setup, setup_around
from posture.syntax.models import ID_PATTERN, LONGEST_ID
from posture.text import counted, shown

SCHEMA_FILE = "posture.schema.json"
_WHAT_A_DRAFT_MAY_HAVE = ("control-gap", "no-boundary")
_TIMING_WARNINGS = {"expiring-acceptance": "soon", "long-acceptance": "past the review period"}


class InitOptions(NamedTuple):
    today: datetime.date
    id: str | None
    layers: Sequence[TypedLayer]
    """Innermost first."""
    kind: str | None
    """For a spec with no layers."""
    acceptor: Acceptor | None
    workflow: WorkflowOptions | None


class _DraftCheck(NamedTuple):
    environment: AssessedEnvironment
    own_findings: list[Finding]
    other_errors: list[Finding]
    unbound: list[str]
    """Files beside the bound ones that their tool may apply too."""


def start(folder: Path, options: InitOptions) -> str:
    """Returns what to tell the user. If it raises InputError, nothing was written."""
    setup = setup_around(folder, options.today)
    if setup.problem:
        raise setup.problem
    root = setup.root or folder.resolve()
    files = NewFiles(root)
    summary: list[str] = []
    found: list[str] = []
    steps: list[str] = []

    wants_a_spec = any((options.id, options.kind, options.layers, options.acceptor, not options.workflow))
    is_new = setup.root is None or not spec_paths(DiskFiles.of_project(root), setup.settings)
    if wants_a_spec:
        draft = _draft(options, setup, root)
        trial = _add_spec(files, draft)
        summary += [*_about_the_spec(draft, trial), *_add_schema(files, setup)]
        found += [] if options.layers else suggestions(root, draft)
        steps += _steps_for_the_spec(root, draft, trial)
    if wants_a_spec and is_new:
        # With `specs: .`, mkdocs.yml would be read as a spec.
        specs = (root / to_native(setup.settings.specs)).resolve()
        summary += add_site(files, may_hold_mkdocs_yml=not root.is_relative_to(specs))
    if options.workflow:
        workflow = workflow_for(root, options.workflow, has_specs=wants_a_spec or not is_new)
        if files.add(workflow.path, workflow.text):
            steps += workflow.steps
        else:
            summary.append(f"The workflow {workflow.path.name} is already there, and was kept.")
    if not files.contents:
        raise InputError("the workflow is already there", "edit it, or delete it and run this again")

    written = list(map(_what_happens_to, files.contents))
    write_together(files.contents)
    ignored = files.ignored_by_git(files.contents)
    steps += (f"git ignores {from_here(path)}; add it with `git add -f`." for path in ignored)
    numbered = (wrapped(step, f"  {number}. ") for number, step in enumerate(steps, 1))
    return in_blocks(written, map(wrapped, summary), found, ["Next:", *numbered])


def _what_happens_to(path: Path) -> str:
    name = printable(from_here(path))
    if not path.exists():
        return f"wrote {name}"
    return f"added /public/ to {name}" if path.name == ".gitignore" else f"filled in {name}, which was blank"


def _draft(options: InitOptions, setup: Setup, root: Path) -> Draft:
    sandbox = bound_sandbox(root, options.layers) if options.layers else unbound_sandbox(options.kind)
    id = options.id
    if id is not None and (not re.fullmatch(ID_PATTERN, id) or len(id) > LONGEST_ID):
        raise InputError(
            f"{shown(id)} is not a valid id",
            f"use up to {LONGEST_ID} lower-case letters, digits and hyphens, "
            f"such as `{id_from(id) or 'runner'}`",
        )
    id = id or id_from(from_native(root.name)) or "sandbox"
    draft = Draft(
        id, setup.settings.specs, sandbox, setup.checklist.by_class, options.today, options.acceptor, ""
    )
    if is_absolute(draft.path):
        raise outside_error(draft.folder)
    to_schema = os.path.relpath(root / SCHEMA_FILE, (root / to_native(draft.path)).parent)
    draft = draft._replace(schema_path=from_native(Path(to_schema).as_posix()))
    # A blank draft that a bare `posture init` left would otherwise stay behind, and fail the check.
    if options.id is None and target_id(sandbox) and not _is_blank_draft(root, draft):
        return draft._replace(id=target_id(sandbox))
    return draft


def _add_spec(files: NewFiles, draft: Draft) -> _DraftCheck:
    path = files.root / to_native(draft.path)
    if os.path.lexists(path) and not (draft.sandbox.reports and _is_blank_draft(files.root, draft)):
        raise InputError(f"{draft.path} already exists", "name the new surface: `posture init ID`")
    text = draft.text()
    trial = _try_spec(files.root, draft, text)
    if draft.acceptor:
        text = draft.text(trial.environment)
        trial = _try_spec(files.root, draft, text)
    files.put(path, text.encode())
    return trial


def _is_blank_draft(root: Path, draft: Draft) -> bool:
    """Whether the spec at this path is just what `init` writes with no `--from`, so holds nobody's work."""
    if not os.path.lexists(root / to_native(draft.path)):
        return False
    with suppress(InputError):
        for surface in check_project(root, draft.today).assessment.surfaces:
            if surface.spec.path == draft.path and surface.is_sound:
                environment = next(iter(surface.environments.values()))
                first = next((each.acceptance for each in surface.acceptances), None)
                blank = draft._replace(
                    today=surface.spec.surface.reviewed,
                    acceptor=Acceptor(first.by, first.until) if first else None,
                    # The checklist may have grown since.
                    controls={
                        name: {id: each for id, each in controls.items() if id in environment.answers}
                        for name, controls in draft.controls.items()
                    },
                )
                texts = (blank._replace(sandbox=unbound_sandbox(kind)).text(environment) for kind in KINDS)
                return surface.spec.document.source.text in texts
    return False


def _try_spec(root: Path, draft: Draft, text: str) -> _DraftCheck:
    """Raises InputError if the spec's id is taken, or if it would fail for more than its gaps."""
    id, path = draft.id, draft.path
    checked = check_project(root, draft.today, PendingFiles(root, {path: text.encode()}))
    for spec in checked.project.specs:
        if spec.id == id and spec.path != path:
            raise InputError(
                f"the id `{id}` is already used by {spec.path}",
                "name the new surface: `posture init ID`",
                spec.document.value_span("id"),
            )
    own = [finding for finding in checked.findings if finding.file == path or finding.surface == id]
    for finding in own:
        if finding.level == "error" and finding.file == path and finding.rule not in _WHAT_A_DRAFT_MAY_HAVE:
            raise InputError(f"the new spec would not be valid: {finding.message}", finding.help)
    if id in checked.project.unreadable_ids:
        raise InputError(
            f"the id `{id}` seems to be used by a spec that cannot be read",
            "mend what `posture check` reports, or choose another id",
        )
    (surface,) = (each for each in checked.assessment.surfaces if each.spec.path == path)
    (environment,) = surface.environments.values()
    reports, configs = draft.sandbox.reports.values(), checked.assessment.configs
    beside = {file for each in reports for file in configs.reader(each.request).files_beside()}
    unbound = sorted(beside.difference(*(each.paths for each in reports)))
    return _DraftCheck(environment, own, [each for each in checked.errors if each.file != path], unbound)


def _add_schema(files: NewFiles, setup: Setup) -> Iterator[str]:
    path, schema = files.root / SCHEMA_FILE, schema_text("spec", setup.checklist)
    if files.add(path, schema):
        return
    # Twice the size leaves room for CRLF line ends.
    is_small_file = path.is_file() and path.stat().st_size <= 2 * len(schema)
    if not is_small_file or path.read_text(encoding="utf-8", errors="replace") != schema:
        yield (
            f"{SCHEMA_FILE} differs from this project's schema. "
            f"In the project folder, `posture schema --out {SCHEMA_FILE}` renews it."
        )


def _about_the_spec(draft: Draft, trial: _DraftCheck) -> Iterator[str]:
    environment = trial.environment
    statuses = Counter(answer.status for answer in environment.answers.values())
    counts = ", ".join(f"{count} {status}" for status, count in sorted(statuses.items()))
    controls = counted(statuses.total(), "control")
    yield f"{draft.id} answers the {controls} of the class `{environment.environment_class}`: {counts}."
    if len(environment.boundaries) > 1:
        layers = ", ".join(each.boundary.name for each in environment.boundaries.values())
        yield f"Its boundaries, innermost first, are: {layers}. Its depth is {environment.depth}."
    for boundary in environment.boundaries.values():
        if opening := boundary.opening:
            yield (
                f"The boundary `{boundary.id}` ({boundary.boundary.name}) is open, so it adds no depth. "
                f"{opening.span.path}:{opening.span.line} says that {opening.reason}."
            )
        elif boundary.is_open:
            yield f"`{boundary.id}` adds no depth until you say what kind of boundary it is."
        if boundary.config and (unread := boundary.config.unread):
            yield (
                f"posture cannot read {counted(len(unread), 'setting')}, so less is confirmed. "
                f"The first is at {unread[0].span}: {unread[0].reason}."
            )
    if unbound := trial.unbound:
        others = f" and {counted(len(unbound) - 1, 'other file')}" if unbound[1:] else ""
        yield (
            f"The same folder holds {unbound[0]}{others}. Add any that applies to this sandbox to `files`, "
            "then run `posture sync`."
        )
    if draft.sandbox.reports:
        yield (
            "Each config has `publish: true`, so the page lists what the code is given, such as its mounts "
            "and the names of its secrets. Remove that line to keep the list private."
        )
    if acceptor := draft.acceptor:
        yield f"The gaps are accepted by {acceptor.name} until {acceptor.until}. They are still published."
    for rule in sorted(_TIMING_WARNINGS.keys() & {finding.rule for finding in trial.own_findings}):
        yield f"`posture check` will warn that this is {_TIMING_WARNINGS[rule]}."
    if errors := trial.other_errors:
        yield f"The rest of the project has {counted(len(errors), 'error')}, the first at {errors[0].span}."


def _steps_for_the_spec(root: Path, draft: Draft, trial: _DraftCheck) -> Iterator[str]:
    if not draft.sandbox.reports:
        yield "Bind the sandbox's files with `--from`. Until then, `posture diff` compares only the spec."
    yield f"In {from_here(root / to_native(draft.path))}, replace each TODO and answer what you know."
    if errors := sum(finding.level == "error" for finding in trial.own_findings):
        keys = filter(None, ["control-gap", trial.environment.depth_concern])
        yield (
            f"Run `posture check`. It fails on {counted(errors, 'gap')} until each is closed or accepted. "
            f"To accept them all for now:\n{accept_command([*keys], draft.id)}"
        )
    else:
        yield "Run `posture check`."
    yield "Run `posture serve` to read the page, or `posture build` to write the site."
