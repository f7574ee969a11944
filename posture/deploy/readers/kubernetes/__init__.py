"""Kubernetes manifests. A target is `Kind/name` for a whole pod, or `Kind/name/container`."""

from posture.deploy.readers.kubernetes.reader import KubernetesReader

__all__ = ["KubernetesReader"]
