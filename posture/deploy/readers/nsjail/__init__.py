"""An nsjail config, as text or JSON. Its one target is `jail`."""

from posture.deploy.readers.nsjail.reader import NsjailReader

__all__ = ["NsjailReader"]
