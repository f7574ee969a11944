"""Measures `posture build` against its targets. Run it as: python benchmarks/build_speed.py"""

import argparse
import sys
import tempfile
from pathlib import Path

import yaml
from fleet import TODAY, program, report, run_once, side_by_side, write_fleet

from posture.publish.defaults import SITE_NAME, mkdocs_yml
from posture.publish.pages.site import HOME, OVERVIEW, REFERENCE_PAGES, STYLESHEET

SMALL, LARGE = 100, 500
AGAINST_MKDOCS, AGAINST_SMALL = 1.3, 6


def write_plain_site(project: Path, folder: Path) -> None:
    """The same pages, theme and short navigation, without the plugin."""
    run_once(
        [program("posture"), "export", "markdown", "--out", str(folder / "site"), "--today", TODAY], project
    )
    config = yaml.safe_load(mkdocs_yml(SITE_NAME))
    config.update(plugins=["search"], extra_css=[STYLESHEET], nav=[HOME, OVERVIEW, *REFERENCE_PAGES])
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config), encoding="utf-8")


def megabytes_built(project: Path) -> float:
    return sum(path.stat().st_size for path in (project / "public").rglob("*") if path.is_file()) / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    rounds = parser.parse_args().rounds

    with tempfile.TemporaryDirectory() as scratch:
        plain, small, large = (Path(scratch, name) for name in ("plain", "small", "large"))
        write_fleet(small, SMALL)
        write_fleet(large, LARGE)
        write_plain_site(small, plain)
        build = [program("posture"), "build", "--today", TODAY]
        mkdocs = [program("mkdocs"), "build"]
        costs = side_by_side(
            {"plain": (mkdocs, plain), "small": (build, small), "large": (build, large)}, rounds
        )
        sizes = megabytes_built(large), megabytes_built(small)

    seconds = {name: cost.seconds for name, cost in costs.items()}
    comparisons = [
        (
            SMALL,
            seconds["small"],
            seconds["plain"],
            "s",
            AGAINST_MKDOCS,
            "plain MkDocs on the exported pages",
        ),
        (LARGE, seconds["large"], seconds["small"], "s", AGAINST_SMALL, f"the time of {SMALL}"),
        (LARGE, *sizes, "MB", AGAINST_SMALL, f"the size of {SMALL}"),
    ]
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    for count, ours, other, unit, limit, baseline in comparisons:
        figure = f"{ours:.1f} {unit} against {other:.1f} {unit}: {ours / other:.2f} times"
        report(f"`build`, {count} specs", figure, f"at most {limit} times {baseline}", ours <= limit * other)
    return int(any(ours > limit * other for _, ours, other, _, limit, _ in comparisons))


if __name__ == "__main__":
    sys.exit(main())
