"""The sandboxes that a shell script starts. The script is parsed, and never run."""

from posture.deploy.readers.command.reader import CommandReader

__all__ = ["CommandReader"]
