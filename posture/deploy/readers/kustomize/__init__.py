"""A kustomization, as `kubectl kustomize` renders it."""

from posture.deploy.readers.kustomize.reader import KustomizeReader

__all__ = ["KustomizeReader"]
