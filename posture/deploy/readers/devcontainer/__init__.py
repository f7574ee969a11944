"""devcontainer.json, with the Compose files or the Dockerfile that it names."""

from posture.deploy.readers.devcontainer.reader import DevcontainerReader

__all__ = ["DevcontainerReader"]
