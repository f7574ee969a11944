"""Every setting of a workflow, a job, a step and a container, and every trigger."""

import re

from posture.deploy.model.grants.credentials import PULL_REQUEST_TRIGGERS
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows

_NAMES = inert("it only names or describes")
_WHEN = inert("it decides when things run, and not what they get")
_INSIDE = inert("it acts inside the job, with what the job already has")

PRIVILEGED_TRIGGERS = (
    "pull_request_target", "workflow_run", "issue_comment", "issues", "discussion", "discussion_comment",
    "fork", "watch", "gollum", "workflow_call", "repository_dispatch",
)  # fmt: skip
"""Outsiders may start these or choose what they carry, and the run gets the repository's secrets."""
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
    "snapshot": blocks_confirmation((), "saves the runner's disk as an image for later jobs"),
}

HARDEN_RUNNER = "step-security/harden-runner"
PLAIN_ACTION = re.compile(
    r"actions/(?:checkout|cache(?:/\w+)?|github-script|labeler|stale|[\w-]*(?:artifact|pages))"
    r"|github/codeql-action/\w+"
    r"|docker/(?:login|metadata|build-push|bake)-action|swatinem/rust-cache|codecov/codecov-action"
    r"|coverallsapp/github-action"
    r"|ramsey/composer-install|[\w.-]+/(?:setup-[\w-]+|action-setup|[\w-]*(?:lint|toolchain|shellcheck)[\w-]*)"
)
"""Their inputs choose tools, files and reports, and set up no sandbox."""
QUIET_INPUTS = (
    "*version*", "*cache*", "log*level", "verbose", "debug", "name", "workflow?name", "title", "message",
    "commit?message", "tags", "labels", "platforms", "retention-days", "fetch-depth", "model", "effort",
    "fallback?model", "gemini_model", "gemini_debug",
    "persist-credentials",  # A grant shows who then has the token.
)  # fmt: skip
OBEYED_VARIABLE = re.compile(
    r"(?i)^(?:LD_|GIT_|npm_config_|ACTIONS_|DOCKER_)|(?:PATH|_OPTIONS|_OPTS|_ENV|PROXY|_URL|_REF|_SHA)$"
    r"|ALLOW|SAFE|SECURE|SKIP|DISABLE|BYPASS|DANGER|SANDBOX|TRUST"
)
"""Programs change what they run, or what they trust, for a variable with such a name."""
CLIENTS = ("gh", "git", "curl", "wget", "aws", "az", "gcloud", "twine", "cosign")
"""A secret is meant for these, and they run no code of the repository."""
RUNNING_CHECKS = re.compile(r"npm|pnpm|yarn|make|cargo|go|pip3?|eslint|prettier|mypy|flake8")
"""These run code of the repository even to install or to lint."""
CONFINING = re.compile(
    r"unshare|firejail|setpriv|capsh|chroot|prlimit|systemd-run|sandbox-exec|runuser|su|gosu"
)
