"""systemd services and their drop-ins. A target is a unit's name."""

from posture.deploy.readers.systemd.reader import SystemdReader

__all__ = ["SystemdReader"]
