"""Measures `diff` with no spec beside compose-lint, on the same Compose file, and prints a Markdown table."""

import subprocess
import tempfile
from pathlib import Path

from fleet import EXAMPLE, program, report, side_by_side, start

GIT = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
LINT = [program("compose-lint"), "--fail-on", "critical", "compose.yaml"]
DIFF = [program("posture"), "diff", "HEAD"]


def main() -> None:
    rounds, _ = start(__doc__, specs=0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        text = (EXAMPLE / "deploy" / "compose.yaml").read_text(encoding="utf-8")
        (folder / "compose.yaml").write_text(text)
        for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]):
            subprocess.run([*GIT, *arguments], cwd=folder, check=True)
        (folder / "compose.yaml").write_text(text.replace("256m", "512m"))

        commands = {"lint": LINT, "`diff --from`": [*DIFF, "--from", "compose.yaml"], "`diff`, no spec": DIFF}
        costs = side_by_side({name: (each, folder) for name, each in commands.items()}, 7 * rounds)
        base = costs.pop("lint").seconds
        for work, (ours, _) in costs.items():
            figure = f"{ours:.2f} s, {ours / base:.2f} times the {base:.2f} s of compose-lint"
            report(work, figure, "at most 1.5 times", ours <= 1.5 * base)


if __name__ == "__main__":
    main()
