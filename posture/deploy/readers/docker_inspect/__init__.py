"""What `docker inspect` or `podman inspect` prints. A target is a container's name."""

from posture.deploy.readers.docker_inspect.reader import InspectReader

__all__ = ["InspectReader"]
