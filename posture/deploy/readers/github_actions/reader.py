"""Reads the jobs of workflows. A target is a job's id, or `FILE/id` where two workflows share one."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from posture.deploy.model.facts import Fact, Unpinned, known, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.watched import Watched
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    BLANK,
    as_written,
    depending_on,
    is_unset,
    part_of,
    shown,
    unset_reason,
)
from posture.deploy.parsing.settings import audit
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.common.containers import image_facts, repository_of
from posture.deploy.readers.github_actions import table
from posture.deploy.readers.github_actions.container import job_container_facts, service_facts
from posture.deploy.readers.github_actions.credentials import credential_facts, is_worth_stealing
from posture.deploy.readers.github_actions.firewall import firewall_facts
from posture.deploy.readers.github_actions.jobs import Job
from posture.deploy.readers.github_actions.runner import OF_THE_RUNNER, Runner
from posture.deploy.readers.github_actions.scripts import StepScripts
from posture.deploy.readers.github_actions.triggers import open_trigger, trigger_facts
from posture.deploy.readers.github_actions.watching import (
    watched_in_full,
    watched_local_actions,
    watched_steps,
)
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Text, values_in
from posture.syntax.yaml_tree import load_documents

_COMMIT = re.compile(r"@[0-9a-fA-F]{40}\Z")
_MATRIX_KEY = re.compile(r"\bmatrix\b(?:\.([\w-]+))?")


class WorkflowReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        workflows = [_workflow(source) for source in inputs.sources()]
        uses = Counter(name for workflow in workflows for name in fields.mapping(workflow, "jobs"))
        self._jobs = {
            str(name) if uses[name] == 1 else f"{workflow.source.path}/{name}": (name, workflow)
            for workflow in workflows
            for name in fields.mapping(workflow, "jobs")
        }

    def targets(self) -> list[str]:
        return list(self._jobs)

    def read(self, target: str) -> Reading:
        job = Job.named(*self._jobs[target], self._inputs.variables)
        facts, parts = self._described(job, open_trigger(job), {job.body.span})
        shared = {key: job.workflow.get(key) for key in ("on", "permissions", "env", "defaults")}
        return Reading(job.body.span, facts, [shared, job.body], parts=parts)

    def _described(
        self, job: Job, trigger: str | None, seen: set[Span]
    ) -> tuple[list[Fact], dict[str, list[Fact]]]:
        """`trigger` is one with which outsiders can start the job, or the job that calls it."""
        runner, credentials = Runner(job), list(credential_facts(job))
        has_secrets = "environment" in job.body or any(map(is_worth_stealing, credentials))
        facts = [
            *audit(job.workflow, table.WORKFLOW),
            *audit(job.body, table.JOB),
            *(doubt for step in job.steps() for doubt in audit(step, table.STEP, "steps")),
            *trigger_facts(job, is_hosted=runner.is_hosted, has_secrets=has_secrets),
            *credentials,
            *watched_local_actions(job.steps(), self._inputs, set()),
            *(watched_in_full(job, trigger) if trigger else ()),
            *_pin_facts(job),
        ]
        if uses := fields.text(job.body, "uses"):
            path = as_written(uses).partition("@")[0]
            reason = f"it calls the workflow {shown(path)}; bind the job in that file instead"
            facts.append(unknown(Field.ANYTHING, reason, uses.span, digest_of(job.body.get("with"))))
            parts: dict[str, list[Fact]] = {}
            for name, called in self._called_jobs(uses, seen):
                own, inner = self._described(called, trigger, seen)
                facts += (each for each in own if isinstance(each, Watched))
                parts |= {name: own, **{f"{name}, {key}": each for key, each in inner.items()}}
            return facts, parts
        scripts = StepScripts(job, self._inputs)
        (own, parts), firewall = scripts.sandboxes(), list(firewall_facts(job, scripts))
        facts += [
            *self._sandbox_facts(job, runner),
            *firewall,
            *runner.facts(has_a_firewall=bool(firewall)),
            *own,
            *(() if trigger else watched_steps(job, scripts)),
            *service_facts(job, self._inputs),
            *_matrix_doubts(job, runner),
        ]
        return facts, parts

    def _called_jobs(self, uses: Text, seen: set[Span]) -> Iterator[tuple[str, Job]]:
        """Yield the jobs of a workflow in the repository. Only `diff` compares them."""
        path = posixpath.normpath(uses[2:])
        if uses.startswith(("./", "$/")) and not path.startswith("..") and self._inputs.files.exists(path):
            workflow = _workflow(self._inputs.read(path, uses.span))
            for name in fields.mapping(workflow, "jobs"):
                if (job := Job.named(name, workflow, {})).body.span not in seen:
                    seen.add(job.body.span)
                    yield name, job

    def twins(self, target: str) -> list[str]:
        image = self._image(target)
        return [other for other in self._jobs if image and other != target and self._image(other) == image]

    def _image(self, target: str) -> str | None:
        with suppress(InputError):
            if container := Job.named(*self._jobs[target], self._inputs.variables).container():
                return repository_of(as_written(fields.required_text(container, "image", "`container`")))
        return None

    def _sandbox_facts(self, job: Job, runner: Runner) -> Iterator[Fact]:
        if (container := job.container()) is None:
            yield from runner.machine_facts()
            return
        image = fields.required_text(container, "image", "`container`")
        if image.strip(f"{BLANK} "):
            yield from job_container_facts(container, self._inputs)
        else:
            # An empty image would mean no container at all.
            content = {key: value for key, value in container.items() if key != "env"}
            yield unknown(OF_THE_RUNNER, unset_reason(image), image.span, digest_of(content))


def _workflow(source: Source) -> Map:
    documents = load_documents(source)
    if not documents:
        raise InputError("the file is empty", "add a workflow, or stop referring to it", Span(source))
    if len(documents) > 1:
        raise InputError("a workflow is one YAML document", "remove this second one", documents[1].span)
    workflow = fields.as_mapping(documents[0], "a workflow")
    if not fields.mapping(workflow, "jobs"):
        raise InputError("the file has no `jobs`", "check that it is a workflow", workflow.key_span("jobs"))
    return workflow


def _pin_facts(job: Job) -> Iterator[Fact]:
    for holder in (job.body, *job.steps()):
        if uses := fields.text(holder, "uses"):
            yield from depending_on(uses, Field.IMAGES, _pin(uses))
    for container in filter(None, (job.container(), *job.services().values())):
        yield from image_facts(fields.required_text(container, "image", "a container"))


def _pin(uses: Text) -> Iterator[Fact]:
    if uses.startswith("docker://"):
        yield from image_facts(part_of(uses, len("docker://")))
    elif uses.startswith(("./", "$/")):
        yield unknown(Field.IMAGES, f"{shown(uses)} hides further steps, which are not read", uses.span)
    elif _COMMIT.search(uses):
        yield known(
            Field.IMAGES, "every action and image that it names is pinned to a commit or digest", uses.span
        )
    else:
        yield Unpinned(reason=f"{shown(uses)} is not pinned to a full commit id", span=uses.span)


def _matrix_doubts(job: Job, runner: Runner) -> Iterator[Fact]:
    """Where the matrix decides a setting that is judged, a new value in it may give the job more."""
    if not (strategy := fields.get(job.body, "strategy")):
        return
    of_machines = [job.body.get("runs-on")] if runner.is_computed else []
    of_machines += [job.body[key] for key in ("container", "services") if job.body.get(key) == BLANK]
    for container in filter(None, (job.container(), *job.services().values())):
        of_machines += map(container.get, ("options", "ports", "volumes"))
    for field, settings in (
        (Field.DEADLINE, [job.body.get("timeout-minutes")]),
        (Field.SECRETS, [job.body.get("environment")]),
        (Field.CONTROL_SOCKETS, of_machines),
    ):
        texts = (text for setting in settings for text in values_in(setting) if is_unset(text))
        for key in dict.fromkeys(key for text in texts for key in _MATRIX_KEY.findall(as_written(text))):
            reason = f"{shown(f'matrix.{key}' if key else 'matrix')} decides a setting that posture judges"
            for value in job.matrix_values(key) or [strategy]:
                yield unknown(field, reason, value.span, digest_of(value))
