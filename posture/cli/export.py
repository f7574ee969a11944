"""posture export"""

import argparse
import sys
from pathlib import Path

from posture.cli.options import add_today, check_here


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("form", choices=("json",))
    parser.add_argument("--out", type=Path, metavar="PATH", help="default: standard output")
    parser.add_argument("--draft", action="store_true", help="export in spite of errors, marked as a draft")
    add_today(parser)


def run(args: argparse.Namespace) -> int:
    from posture.publish.json_export import view_json
    from posture.publish.publication import publication_of
    from posture.reading.writing import write_text
    from posture.report.terminal import Style

    publication = publication_of(check_here(args), Style.of(sys.stderr), draft=args.draft)
    if publication.report:
        print(publication.report, file=sys.stderr)
    if publication.view is None:
        return 1
    if args.out:
        write_text(args.out, view_json(publication.view))
    else:
        sys.stdout.write(view_json(publication.view))
    return 0
