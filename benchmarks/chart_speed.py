"""Measures `diff` on a chart beside its two renderings and a `diff` of their output, and prints a table."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from fleet import TODAY, program, report, side_by_side, start

GIT = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
DIFF = [program("posture"), "diff", "HEAD", "--today", TODAY]
TEMPLATE = """\
{{- range $name := .Values.sandboxes }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  labels: {app: {{ $name }}}
spec:
  runtimeClassName: gvisor
  containers:
    - name: main
      image: example.org/{{ $name }}:1
      resources:
        limits: {memory: {{ $.Values.memory }}}
      securityContext: {{ toJson $.Values.security }}
---
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata:
  name: {{ $name }}
spec:
  endpointSelector:
    matchLabels: {app: {{ $name }}}
  egress:
    - toFQDNs:
        - matchName: packages.example.org
{{- end }}
"""


def write_chart(folder: Path, pods: int, memory: str) -> None:
    (folder / "templates").mkdir(parents=True, exist_ok=True)
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: box\nversion: 1.0.0\n")
    (folder / "templates/sandboxes.yaml").write_text(TEMPLATE)
    names = ", ".join(f"box-{number}" for number in range(pods))
    values = f"memory: {memory}\nsecurity: {{runAsUser: 1000}}\nsandboxes: [{names}]\n"
    (folder / "values.yaml").write_text(values)


def commit_a_spec(folder: Path, bound: str) -> None:
    init = [program("posture"), "init", "box", "--from", bound, "--target", "Pod/box-0", "--today", TODAY]
    for command in ([*GIT, "init", "-q"], init, [*GIT, "add", "-A"], [*GIT, "commit", "-qm", "Start"]):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    rounds, pods = start(__doc__, specs=20)
    render = [shutil.which("helm") or "helm", "template", "release", "chart"]
    with tempfile.TemporaryDirectory() as scratch:
        chart, plain = Path(scratch, "chart"), Path(scratch, "plain")
        plain.mkdir()
        for memory in ("256Mi", "512Mi"):
            write_chart(chart / "chart", pods, memory)
            (plain / "rendered.yaml").write_bytes(subprocess.check_output(render, cwd=chart))
            if memory == "256Mi":
                commit_a_spec(chart, "chart")
                commit_a_spec(plain, "rendered.yaml")
        commands = {"chart": (DIFF, chart), "plain": (DIFF, plain), "render": (render, chart)}
        ours, manifests, rendering = (each.seconds for each in side_by_side(commands, 7 * rounds).values())
    allowed = manifests + 2 * rendering
    figure = f"{ours:.2f} s, beside {manifests:.2f} s for its output and {rendering:.2f} s for each rendering"
    report(
        f"`diff`, a chart of {pods} pods and their policies",
        figure,
        f"at most {allowed:.2f} s",
        ours <= allowed,
    )


if __name__ == "__main__":
    main()
