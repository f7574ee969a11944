"""Measures `posture build` against its two targets, on copies of the example project.

Run it from the repository's root: python benchmarks/build_speed.py
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import yaml

from posture.publish.defaults import SITE_NAME, mkdocs_yml
from posture.publish.mkdocs_site.navigation import MOST_SURFACES_LISTED
from posture.publish.pages.site import HOME, OVERVIEW, REFERENCE_PAGES, STYLESHEET

EXAMPLE = Path(__file__).resolve().parent.parent / "tests" / "projects" / "snippet-runner"
TODAY = ("--today", "2026-12-25")
AGAINST_MKDOCS, AGAINST_SMALL = 1.3, 6.0


class Run(NamedTuple):
    wall: float
    cpu: float


def make_project(folder: Path, count: int) -> Path:
    shutil.copytree(EXAMPLE, folder)
    original = folder / "specs" / "snippet-runner.yaml"
    text = original.read_text(encoding="utf-8")
    original.unlink()
    for number in range(count):
        copy = text.replace("id: snippet-runner", f"id: runner-{number}")
        copy = copy.replace("name: Snippet runner", f"name: Runner {number}")
        original.with_name(f"runner-{number}.yaml").write_text(copy, encoding="utf-8")
    return folder


def make_plain_site(project: Path, folder: Path) -> Path:
    """The same pages, theme and short navigation, without the plugin."""
    timed(project, "posture", "export", "markdown", "--out", str(folder / "site"), *TODAY)
    config = yaml.safe_load(mkdocs_yml(SITE_NAME))
    config.update(plugins=["search"], extra_css=[STYLESHEET], nav=[HOME, OVERVIEW, *REFERENCE_PAGES])
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return folder


def timed(folder: Path, *command: str) -> Run:
    start, before = time.perf_counter(), os.times()
    result = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, text=True)
    wall, after = time.perf_counter() - start, os.times()
    if result.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{result.stderr}")
    return Run(
        wall, after.children_user + after.children_system - before.children_user - before.children_system
    )


def megabytes(project: Path) -> float:
    return sum(path.stat().st_size for path in (project / "public").rglob("*") if path.is_file()) / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--specs", type=int, default=100, help="the large project has five times as many")
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    parser.add_argument("--clock", choices=Run._fields, default="wall", help="cpu suits a busy machine")
    args = parser.parse_args()
    if args.specs <= MOST_SURFACES_LISTED:
        parser.error(f"with {MOST_SURFACES_LISTED} specs or fewer, the two sites differ in their navigation")

    with tempfile.TemporaryDirectory() as scratch:
        small = make_project(Path(scratch, "small"), args.specs)
        large = make_project(Path(scratch, "large"), 5 * args.specs)
        plain = make_plain_site(small, Path(scratch, "plain"))
        build = ("posture", "build", *TODAY)
        work = {plain: ("mkdocs", "build", "--quiet"), small: build, large: build}
        # Taking turns spreads any change in the machine's load over all three.
        rounds = [{folder: timed(folder, *work[folder]) for folder in work} for _ in range(args.runs)]
        seconds = {
            folder: statistics.median(getattr(each[folder], args.clock) for each in rounds) for folder in work
        }
        sizes = {folder: megabytes(folder) for folder in work}

    print(f"Median of {args.runs} runs, {args.clock} time")
    for folder, name, count in (
        (plain, "plain MkDocs", 1),
        (small, "posture build", 1),
        (large, "posture build", 5),
    ):
        print(f"{name}, {count * args.specs} specs: {seconds[folder]:.1f} s, {sizes[folder]:.1f} MB")
    ratios = [
        ("time against plain MkDocs", seconds[small] / seconds[plain], AGAINST_MKDOCS),
        ("time for five times the specs", seconds[large] / seconds[small], AGAINST_SMALL),
        ("size for five times the specs", sizes[large] / sizes[small], AGAINST_SMALL),
    ]
    for name, ratio, target in ratios:
        print(f"{name}: {ratio:.2f} (target: at most {target}, {'met' if ratio <= target else 'missed'})")
    return int(any(ratio > target for _, ratio, target in ratios))


if __name__ == "__main__":
    sys.exit(main())
