"""Check isolation specs against a layered-defense checklist."""

from posture.version import __version__

__all__ = ["__version__"]
