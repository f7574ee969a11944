"""posture build"""

import argparse
import os
import sys
from pathlib import Path
from typing import TextIO

from posture.cli.options import add_tests, add_today
from posture.publish.building import Request, checked_site
from posture.report.terminal import printable
from posture.spec.discovery import find_root
from posture.text import counted

_FEWEST_STEPS_WORTH_SHOWING = 60
_MOST_FILES_NAMED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: site_dir in mkdocs.yml, or public/")
    add_site_arguments(parser)


def add_site_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--draft", action="store_true", help="go on in spite of errors, and mark every page")
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="default: the project's mkdocs.yml, if any"
    )
    add_tests(parser)
    add_today(parser)
    # Without the flag, the plugin's own `today` option applies.
    parser.set_defaults(today=None)


def request_of(args: argparse.Namespace) -> Request:
    return Request(find_root(Path.cwd()), args.config, args.today, args.draft, args.tests)


def run(args: argparse.Namespace) -> int:
    with checked_site(request_of(args), sys.stderr) as site:
        view = site.publication.view
        if view is None:
            return 1
        target = args.out or Path(os.path.relpath(site.config.site_dir))
        site.build_into(target, _Progress(sys.stderr))
    if left_out := site.plugin.not_copied:
        more = len(left_out) - _MOST_FILES_NAMED
        names = ", ".join(left_out[:_MOST_FILES_NAMED]) + (f" and {more} more" if more > 0 else "")
        print(printable(f"Kept out of the site, since they may hold private text: {names}"))
    what = "a draft site" if view.draft else "the site"
    surfaces = counted(len(view.surfaces), "surface")
    print(printable(f"Built {what} for {surfaces} in {target}{site.publication.warnings_words}"))
    print(printable(f"Open {target / 'index.html'}, or run `posture serve` for a live preview"))
    return 0


class _Progress:
    """One line that updates on a terminal, and a line per tenth in a log."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._shown = -1

    def __call__(self, done: int, steps: int) -> None:
        is_terminal = self._stream.isatty()
        percent = min(100, 100 * done // steps)
        percent -= 0 if is_terminal else percent % 10
        if steps >= _FEWEST_STEPS_WORTH_SHOWING and percent != self._shown:
            self._shown = percent
            end = "\r" if is_terminal and percent < 100 else "\n"
            print(f"Building {steps // 2} pages: {percent}%", end=end, file=self._stream, flush=True)
