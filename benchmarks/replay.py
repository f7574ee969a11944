"""Replays labelled commits of public sandboxes, and counts how many the gate stops.

    python benchmarks/replay.py 'clones/{owner}/{name}' [--show]

Each commit's parent is bound with `posture init`, as a new user would bind it, and nothing is added to the
spec. The commit is stopped if `posture diff --fail-on weaker` then fails. histories/ names the repositories.
"""

import argparse
import contextlib
import io
import re
import subprocess
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from posture.cli.main import main


def git(folder, *arguments):
    identity = ("-c", "user.name=replay", "-c", "user.email=replay@example.org")
    return subprocess.run(
        ["git", *identity, "-C", folder, *arguments], check=True, capture_output=True
    ).stdout


def posture(folder, *arguments):
    output = io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        return main(list(arguments)), output.getvalue()


def check_out(clone, commit, paths, folder):
    empty = git(clone, "hash-object", "-t", "tree", "/dev/null").decode().strip()
    names = git(clone, "diff", "--name-only", "-z", empty, commit, "--", *paths).decode().split("\0")[:-1]
    with tarfile.open(fileobj=io.BytesIO(git(clone, "archive", commit, "--", *names))) as archive:
        archive.extractall(folder, filter="data")
    return names


def replay(clone, sandbox, commit, target, new_target):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [*sandbox["paths"], *sandbox.get("beside", ())]
        git(folder, "init", "-q")
        earlier = check_out(clone, f"{commit}^", paths, folder)
        binding = [*sandbox["from"], *(["--target", target] if target else [])]
        status, output = posture(folder, "init", "box", "--from", *binding, "--accept-gaps", "Team", "90d")
        if status:
            return "not bound", output
        git(folder, "add", "-A")
        git(folder, "commit", "-qm", "before")
        for path in earlier:
            (folder / path).unlink()
        check_out(clone, commit, paths, folder)
        if new_target != target:
            spec = folder / "specs/box.yaml"
            spec.write_text(re.sub(r"target: [\w-]+", f"target: {new_target}", spec.read_text()))
        status, output = posture(folder, "diff", "HEAD", "--fail-on", "weaker")
        return "stopped" if status else "passed", output


def sandboxes():
    for path in sorted(Path(__file__).with_name("histories").glob("*.yaml")):
        for sandbox in yaml.safe_load(path.read_text()):
            yield [path.stem, *(["newest"] if sandbox.get("newest") else [])], sandbox


def run():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", help="where each full clone lies, with {owner} and {name}")
    parser.add_argument("--only", default="", help="part of a repository's name or kind, or `newest`")
    parser.add_argument(
        "--show", action="store_true", help="print what `diff` says of each commit that it stops"
    )
    options, counts = parser.parse_args(), Counter()
    for groups, sandbox in sandboxes():
        if not any(options.only in each for each in (sandbox["repository"], *groups)):
            continue
        owner, name = sandbox["repository"].split("/")
        clone, target = options.clones.format(owner=owner, name=name), sandbox.get("target")
        for commit, label in sandbox["commits"].items():
            new_target = sandbox.get("renamed", {}).get(commit, target)
            outcome, output = replay(clone, sandbox, commit, target, new_target)
            counts.update((group, label, outcome) for group in (*groups, "all"))
            target = new_target
            print(f"== {name} {commit}: {label}, {outcome}", flush=True)
            if options.show and outcome != "passed":
                print(output)
    for group in sorted({key[0] for key in counts}, key="all".__eq__):
        for label, right in (("wider", "stopped"), ("harmless", "passed")):
            total = sum(count for key, count in counts.items() if key[:2] == (group, label))
            print(f"{group}, {label}: {counts[group, label, right]} of {total} {right}")


if __name__ == "__main__":
    run()
