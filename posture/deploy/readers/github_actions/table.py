"""Every setting of a workflow, a job, a step and a container, and every trigger."""

from posture.deploy.parsing.settings import Table, clouds, inert, judged, rows

_NAMES = inert("it only names or describes")
_WHEN = inert("it decides when things run, and not what they get")
_INSIDE = inert("it acts inside the job, with what the job already has")

PRIVILEGED_TRIGGERS = (
    "pull_request_target", "workflow_run", "issue_comment", "issues", "discussion", "discussion_comment",
    "fork", "watch", "gollum", "workflow_call", "repository_dispatch",
)  # fmt: skip
"""Outsiders may start these or choose what they carry, and the run gets the repository's secrets."""
PULL_REQUEST_TRIGGERS = ("pull_request", "pull_request_review", "pull_request_review_comment")
"""These run the code of a pull request. One from a fork usually gets no secrets."""
FILTERS = ("branches", "branches-ignore", "paths", "paths-ignore", "workflows")
TRIGGERS: Table = {
    **dict.fromkeys([*PRIVILEGED_TRIGGERS, *PULL_REQUEST_TRIGGERS], judged()),
    **rows(
        "branch_protection_rule check_run check_suite create delete deployment deployment_status"
        " image_version label merge_group milestone page_build project project_card project_column public"
        " push registry_package release schedule status workflow_dispatch",
        inert("only someone who is trusted with the repository can start it"),
    ),
}

_SHARED: Table = {
    **rows("permissions env cache-mode", judged()),
    "name": _NAMES,
    "concurrency": _WHEN,
    "defaults": judged({"run": judged(rows("shell working-directory", _INSIDE))}),
}
WORKFLOW: Table = {**_SHARED, **rows("on jobs", judged()), "run-name": _NAMES}
CONTAINER: Table = rows("image credentials env ports volumes options", judged())
SERVICE: Table = {**CONTAINER, **rows("command entrypoint", inert("it acts inside the service's container"))}
STEP: Table = {
    **rows("uses run with env if parallel", judged()),
    **rows("id name", _NAMES),
    **rows("shell working-directory", _INSIDE),
    **rows("background cancel continue-on-error wait wait-all", _WHEN),
    "timeout-minutes": inert("the job's own deadline still binds"),
}
JOB: Table = {
    **_SHARED,
    **rows("if needs outputs runs-on secrets services steps timeout-minutes uses with", judged()),
    "container": judged(CONTAINER, has_short_form=True),
    "environment": judged({"name": judged(), **rows("url deployment", _NAMES)}, has_short_form=True),
    "strategy": judged({"matrix": judged(), **rows("fail-fast max-parallel", _WHEN)}, has_short_form=True),
    "continue-on-error": _WHEN,
    "snapshot": clouds((), "saves the runner's disk as an image for later jobs"),
}
