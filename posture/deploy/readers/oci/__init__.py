"""An OCI runtime bundle's config.json. Its one target is `process`."""

from posture.deploy.readers.oci.reader import OciReader

__all__ = ["OciReader"]
