"""GitHub Actions workflows."""

from posture.deploy.readers.github_actions.reader import WorkflowReader

__all__ = ["WorkflowReader"]
