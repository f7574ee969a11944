"""Runs the shell steps of the CI recipes as a runner would."""

import re
import sys

from tests.authoring.support import HARDENED, fences_in, load, run_shell, shell_environment
from tests.relay import relayed
from tests.support import REPOSITORY, commit_all, from_yaml, git, run_posture, write_files

ACTION = load(REPOSITORY / "action.yml")
RECIPES = {
    fence.info.split('"')[1]: fence.content for fence in fences_in("docs/ci.md") if "title" in fence.info
}
RUNNER_BASH = ("bash", "--noprofile", "--norc", "-eo", "pipefail")
ALLOW_WEAKER = (
    "(github.event.action == 'labeled' && github.event.label.name == 'weakens-isolation') "
    "|| github.event_name == 'merge_group'"
)
WORKFLOW_BASE = "github.event_name == 'pull_request' && 'HEAD^1' || github.event.merge_group.base_sha"
EVENT_BASE = "github.event.pull_request.base.sha || github.event.merge_group.base_sha"


class Repository:
    """A team's repository with a passing project, and a runner's variables for it."""

    def __init__(self, tmp_path, folder, has_spec=True):
        self.top, self.folder = tmp_path / "repository", folder
        self.project = write_files(self.top / folder, {"compose.yaml": HARDENED})
        commit_all(self.top)
        # The steps run on the real date, so the project starts on it too.
        arguments = ("--from", "compose", "compose.yaml", "--accept-gaps", "Team", "90d", "--pages")
        assert run_posture("init", "--github", *(arguments if has_spec else ()), cwd=self.project).status == 0
        self.base = commit_all(self.top)
        self.summary = tmp_path / "summary.md"
        self.variables = {
            "RUNNER_TEMP": tmp_path,
            "GITHUB_STEP_SUMMARY": self.summary,
            "GITHUB_OUTPUT": tmp_path / "output",
            "GITHUB_WORKSPACE": self.top,
            "GITHUB_ACTION_PATH": REPOSITORY,
            "GITHUB_EVENT_NAME": "push",
        }

    def propose(self, change):
        """Check out a pull request as GitHub does: merged into its base, with that as the first parent."""
        git(self.top, "switch", "-q", "-c", "change", self.base)
        change(self.project)
        commit_all(self.top)
        git(self.top, "switch", "-q", "--detach", "main")
        git(self.top, "merge", "-q", "--no-ff", "-m", "Merge", "change")
        self.variables.update(GITHUB_EVENT_NAME="pull_request", GITHUB_SHA=git(self.top, "rev-parse", "HEAD"))

    def run_step(self, step, expressions, **variables):
        """`expressions` gives the value of each `${{ }}` in the step's `env`."""
        for key, value in step.get("env", {}).items():
            expression = re.fullmatch(r"\$\{\{ (.+) }}", value)
            variables[key] = expressions[expression[1]] if expression else value
        with relayed(shell_environment(**self.variables, **variables)) as environment:
            return run_shell(step["run"], self.top, environment, RUNNER_BASH)

    def run_action(self, step_id, posture="posture", variables=None, **inputs):
        expressions = {
            **{f"inputs.{key}": each["default"] for key, each in ACTION["inputs"].items()},
            **{f"inputs.{key.replace('_', '-')}": value for key, value in inputs.items()},
            "inputs.directory": self.folder,
            "steps.python.outputs.python-path": sys.executable,
            "steps.install.outputs.posture": posture,
            EVENT_BASE: self.base if self.variables["GITHUB_EVENT_NAME"] != "push" else "",
        }
        (step,) = (step for step in ACTION["runs"]["steps"] if step["id"] == step_id)
        return self.run_step(step, expressions, **(variables or {}))

    def run_workflow(self, step_name, *, label=False, **variables):
        (workflow,) = map(load, (self.top / ".github" / "workflows").iterdir())
        (step,) = (step for step in workflow["jobs"]["check"]["steps"] if step.get("name") == step_name)
        shared = {key: value for key, value in workflow["env"].items() if key not in variables}
        step["env"] = {**shared, **step.get("env", {})}
        base = {"pull_request": "HEAD^1", "merge_group": self.base}.get(
            self.variables["GITHUB_EVENT_NAME"], ""
        )
        return self.run_step(step, {ALLOW_WEAKER: str(label).lower(), WORKFLOW_BASE: base}, **variables)

    def run_gitlab(self, job, part="script", **variables):
        script = "\n".join(from_yaml(RECIPES[".gitlab-ci.yml"])[job][part])
        with relayed(shell_environment(**variables)) as environment:
            return run_shell(script, self.project, environment, ("sh", "-e"))

    def guard(self, recipe, *, label=False):
        if recipe == "action":
            return self.run_action("check", allow_weaker=str(label).lower())
        if recipe == "workflow":
            return self.run_workflow("Check the pull request", label=label)
        head = git(self.top, "rev-parse", "HEAD")
        # A label for an earlier commit covers nothing.
        labels = f"bug,weakens-isolation-{(head if label else self.base)[:12]}"
        return self.run_gitlab(
            "posture",
            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.base,
            CI_MERGE_REQUEST_LABELS=labels,
            CI_COMMIT_SHA=head,
        )
