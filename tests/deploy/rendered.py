"""Helpers for the formats that a real tool renders."""

import socket
from contextlib import contextmanager

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.config import read_config
from posture.deploy.formats import FORMATS
from posture.files.disk import DiskFiles
from posture.findings import InputError
from tests.deploy.support import MemoryFiles
from tests.support import require

POLICY = """\
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
spec:
  podSelector:
    matchLabels: {app: box}
  policyTypes: [Ingress, Egress]
"""


class Rendered:
    """Reads `files`, with edits. An edit is a file's new text, None to delete it, or a pair to replace."""

    def __init__(self, format, folder, files):
        self.format, self.folder, self._files = format, folder, files

    def files(self, *all_edits):
        files = dict(self._files)
        for name, edit in (each for edits in all_edits for each in edits.items()):
            assert not isinstance(edit, tuple) or edit[0] in files[name], edit
            files[name] = files[name].replace(*edit, 1) if isinstance(edit, tuple) else edit
        return {name: text for name, text in files.items() if text is not None}

    def read(self, *edits, also=(), target="Pod/box", on_disk=None, **variables):
        require(FORMATS[self.format].program)
        files = DiskFiles(on_disk, None) if on_disk else MemoryFiles(self.files(*edits))
        return read_config(files, self.format, [self.folder, *also], target, variables)

    def gains(self, before, after, **options):
        return gains(self.read(before, **options), self.read(before, after, **options))

    def error(self, *edits, **options):
        with pytest.raises(InputError) as raised:
            self.read(*edits, **options)
        return raised.value


def place(report, control):
    span = report.verdicts[control].span
    return span.path, span.source.line(span.line).strip()


@contextmanager
def unused_listener():
    """Yields the address of a port on loopback, and fails if anything has connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
