"""`posture embed`: keep a table of boundaries and guarantees in the team's own Markdown files."""

import argparse
import sys
from pathlib import Path

from posture.cli.options import add_tests, add_today
from posture.publish.embedding import embeddings_of, write_embeddings
from posture.report.terminal import Style, diagnostic, printable
from posture.view.publication import publication_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Mark the place with the lines `<!-- posture:begin SURFACE -->` and `<!-- posture:end -->`. "
        "Exit status: 1 if the project has errors or, with --check, if a table is out of date."
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a Markdown file with markers")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a table is out of date"
    )
    add_tests(parser)
    add_today(parser)


def run(args: argparse.Namespace) -> int:
    publication = publication_of(Path.cwd(), args.today, Style.of(sys.stderr), draft=False, tests=args.tests)
    if publication.view is None:
        print(publication.report, file=sys.stderr)
        return 1
    embeddings = embeddings_of(args.files, publication.view)
    if not args.check:
        write_embeddings(embeddings)
    for embedding in embeddings:
        if not (embedding.stale if args.check else embedding.is_changed):
            print(printable(f"{embedding.path} is up to date"))
        elif not args.check:
            print(printable(f"Updated {embedding.path}{publication.warnings_words}"))
        for region in embedding.stale if args.check else ():
            message = f"the table of `{region.subject}` is out of date"
            fix = "run this command without `--check`, and commit the file"
            print(diagnostic("error", message, [(region.span, "")], fix, Style.of(sys.stdout), "red"))
    return 1 if args.check and any(each.stale for each in embeddings) else 0
