"""Files that posture cannot read. They settle nothing, and are only watched."""

from posture.deploy.readers.opaque.reader import OpaqueReader

__all__ = ["OpaqueReader"]
