"""The JSON that Firecracker takes with `--config-file`. Its one target is `vm`."""

from posture.deploy.readers.firecracker.reader import FirecrackerReader

__all__ = ["FirecrackerReader"]
