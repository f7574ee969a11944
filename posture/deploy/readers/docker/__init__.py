"""The one model of a Docker or Podman container. It has the shape of a Compose service."""
