"""`posture export`: the public view as data, as pages or as one document."""

import argparse
import sys
from pathlib import Path

from posture.cli.options import add_tests, add_today
from posture.findings import InputError
from posture.publish import exporting
from posture.report.terminal import Style, printable
from posture.text import counted
from posture.view.prose import is_linkable
from posture.view.publication import publication_of

_NO_PAGE = (
    "note: the brief does not link to the surface's page; set `site_url` in mkdocs.yml, or use `--link URL`"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "form",
        choices=("json", "csv", "markdown", "brief"),
        help="data, a spreadsheet, a folder of pages, or one document",
    )
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="a file (default: standard output), or a folder for markdown"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace a file that is yours, or that you edited"
    )
    parser.add_argument(
        "--surface", action="append", default=[], metavar="ID", help="only this surface; may be repeated"
    )
    parser.add_argument("--short", action="store_true", help="for brief: a letter of at most 600 words")
    parser.add_argument("--link", metavar="URL", help="for --short: the address of the surface's page")
    parser.add_argument(
        "--include", type=Path, metavar="DIR", help="for markdown: copy your own pages from this folder too"
    )
    parser.add_argument("--draft", action="store_true", help="export in spite of errors, marked as a draft")
    add_tests(parser)
    add_today(parser)


def run(args: argparse.Namespace) -> int:
    _refuse_mismatched_options(args)
    style = Style.of(sys.stderr)
    publication = publication_of(Path.cwd(), args.today, style, draft=args.draft, tests=args.tests)
    if publication.report:
        print(publication.report, file=sys.stderr)
    if publication.view is None:
        return 1
    view = exporting.chosen(publication.view, args.surface)
    if args.form == "markdown":
        pages = exporting.write_pages(view, publication, args.out, args.include, force=args.force)
        print(printable(f"Wrote {counted(pages, 'page')} to {args.out}{publication.warnings_words}"))
        return 0

    if args.short:
        text, link = exporting.short_brief_of(view, publication.root, args.link)
        if link is None:
            print(_NO_PAGE, file=sys.stderr)
    else:
        text = exporting.document_of(view, args.form)
    if args.out is None:
        sys.stdout.write(text)
    else:
        exporting.write_document(text, args.form, publication, args.out, force=args.force)
        print(printable(f"Wrote {args.out}{publication.warnings_words}"), file=sys.stderr)
    return 0


def _refuse_mismatched_options(args: argparse.Namespace) -> None:
    if args.form == "markdown" and args.out is None:
        raise InputError("`export markdown` writes a folder of pages", "name the folder with `--out DIR`")
    if args.form != "markdown" and args.include:
        raise InputError("`--include` is only for `export markdown`", "remove it")
    if args.form != "brief" and args.short:
        raise InputError("`--short` is only for `export brief`", "remove it")
    if args.link and not args.short:
        raise InputError("`--link` is only for `export brief --short`", "remove it, or add `--short`")
    if args.link and not is_linkable(args.link):
        raise InputError("the value of `--link` is not a web address", "start it with `https://`")
