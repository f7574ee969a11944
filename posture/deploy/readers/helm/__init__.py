"""A Helm chart and its values files, as `helm template` renders them."""

from posture.deploy.readers.helm.reader import HelmReader

__all__ = ["HelmReader"]
