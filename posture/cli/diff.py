"""posture diff"""

import argparse
import sys
from pathlib import Path

from posture.cli.layers import add_layers, layers_of
from posture.cli.options import add_today
from posture.diff.gate import compare
from posture.report import changes
from posture.report.coverage import ONLY_SPECS, coverage_json, coverage_markdown, coverage_text
from posture.report.terminal import Style


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s REF [--from [FORMAT] FILE... [--target T]]... [--fail-on weaker]\n"
        "                    [--format text|json|markdown] [--today YYYY-MM-DD] [-C DIR]"
    )
    parser.add_argument("revision", metavar="REF", help="a commit, tag or branch, such as origin/main")
    parser.add_argument(
        "--format",
        choices=("text", "json", "markdown"),
        default="text",
        help="markdown is for a pull-request comment, and leaves out what is hidden; default: text",
    )
    parser.add_argument(
        "--fail-on", choices=("weaker",), help="exit with status 1 if anything is, or may be, weaker"
    )
    add_today(parser)
    add_layers(parser, "compare only these files, and no spec")


def run(args: argparse.Namespace) -> int:
    found, coverage = compare(Path.cwd(), args.revision, layers_of(args), args.today)
    if found.ignored and args.fail_on:
        from posture.diff.revisions import ignored_error

        raise ignored_error(found.ignored, args.revision)
    for line in changes.complaints(found, Style.of(sys.stderr), is_public=args.format == "markdown"):
        print(line, file=sys.stderr)
    if found.invalid:
        return 1
    if args.fail_on and coverage.has_specs and not (coverage.bound or coverage.targets):
        print(ONLY_SPECS, file=sys.stderr)
    if args.format == "json":
        print(changes.changes_json(found, coverage_json(coverage)))
    elif args.format == "markdown":
        print(changes.changes_markdown(found, args.revision))
        print(f"\n{coverage_markdown(coverage, changes.in_code)}")
    else:
        print(changes.changes_text(found.changes, args.revision, Style.of(sys.stdout)))
        print(coverage_text(coverage))
    return int(any(change.direction == args.fail_on for change in found.changes))
