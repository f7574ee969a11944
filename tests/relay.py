"""Lets a shell script call `posture` without starting it: the call is relayed to the test's own process."""

import json
import os
import socketserver
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from tests.support import run_posture

CALLER = """\
import json, os, socket, sys
with socket.socket(socket.AF_UNIX) as relay:
    relay.connect(os.path.join(os.path.dirname(__file__), "socket"))
    relay.sendall(json.dumps([sys.argv[1:], os.getcwd(), dict(os.environ)]).encode() + b"\\n")
    reply = relay.makefile().read()
status, stdout, stderr = json.loads(reply) if reply else (70, "", "posture crashed\\n")
sys.stderr.write(stderr)
sys.stdout.write(stdout)
sys.exit(status)
"""


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        arguments, folder, environment = json.loads(self.rfile.readline())
        with mock.patch.dict(os.environ, environment, clear=True):
            result = run_posture(*arguments, cwd=folder)
        self.wfile.write(json.dumps([result.status, result.stdout, result.stderr]).encode())


@contextmanager
def relayed(environment):
    """Gives the environment with the relay first on its PATH."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socketserver.UnixStreamServer(f"{folder}/socket", Handler) as server,
    ):
        command = Path(folder, "posture")
        command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS -X utf8 "$0.py" "$@"\n')
        command.chmod(0o755)
        command.with_suffix(".py").write_text(CALLER)
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield {**environment, "PATH": f"{folder}{os.pathsep}{environment['PATH']}"}
        finally:
            server.shutdown()
