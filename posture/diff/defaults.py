"""What a target is compared with if the other revision lacks it: one that sets nothing at all."""

import io
from dataclasses import replace

from posture.deploy.config import ConfigReport, read_config
from posture.files.revision import TreeFiles

_POD = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}"
_WORKFLOW = "{on: [push, pull_request], jobs: {a: {runs-on: ubuntu-latest, steps: [run: a]}}}"
_PLAINEST = {
    "compose": ("compose", "services: {a: {image: a}}"),
    "kubernetes": ("kubernetes", _POD),
    "helm": ("kubernetes", _POD),
    "kustomize": ("kubernetes", _POD),
    "command": ("command", "docker run a"),
    "devcontainer": ("devcontainer", '{"image": "a"}'),
    "systemd": ("systemd", "[Service]\nExecStart=/bin/a"),
    "nsjail": ("nsjail", "mode: ONCE"),
    "github-actions": ("github-actions", _WORKFLOW),
    "web": ("web", '<iframe src="https://example.org/"></iframe>'),
}


def defaults_for(report: ConfigReport) -> ConfigReport:
    """Return a reading of the format's defaults. Where it has none, the reading gives the code nothing."""
    if report.format not in _PLAINEST:
        return replace(report, grants=(), doubts=(), verdicts={}, parts={}, watched=())
    format, text = _PLAINEST[report.format]
    files = TreeFiles(b"100644 blob 0\tplain.service\0", ".", lambda _: io.BytesIO(text.encode()))
    return replace(read_config(files, format, ["plain.service"]), watched=())
