"""An HTML file's frames, with its content security policy."""

from posture.deploy.readers.web.reader import WebReader

__all__ = ["WebReader"]
