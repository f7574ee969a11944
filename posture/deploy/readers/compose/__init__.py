"""Compose files. A target is a service."""

from posture.deploy.readers.compose.reader import ComposeReader

__all__ = ["ComposeReader"]
