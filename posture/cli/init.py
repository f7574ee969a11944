"""`posture init`: start a project, or add a surface to it."""

import argparse
from pathlib import Path

from posture.authoring.accepting import acceptor_of
from posture.authoring.sandbox import KINDS
from posture.authoring.start import InitOptions, start
from posture.authoring.workflow import WorkflowOptions
from posture.cli.layers import ForALayer, add_layers, layers_of
from posture.cli.options import add_today
from posture.files.disk import from_native
from posture.findings import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [ID] [--from [FORMAT] FILE... [--target T] [--watch FILE...]]... [--kind KIND]\n"
        "                    [--accept-gaps OWNER UNTIL] [--github [--install-from SOURCE] [--pages]]\n"
        "                    [--today YYYY-MM-DD] [-C DIR]"
    )
    parser.add_argument(
        "id",
        metavar="ID",
        nargs="?",
        type=from_native,
        help="default: from the target's or the folder's name",
    )
    parser.add_argument(
        "--accept-gaps",
        nargs=2,
        metavar=("OWNER", "UNTIL"),
        type=from_native,
        help="OWNER accepts the gaps as temporary, until a date (YYYY-MM-DD) or for some days (90d)",
    )
    parser.add_argument(
        "--github", action="store_true", help="add a workflow that guards pull requests; needs no spec"
    )
    parser.add_argument(
        "--install-from",
        metavar="SOURCE",
        type=from_native,
        help="the URL or ./PATH that the workflow installs posture from",
    )
    parser.add_argument(
        "--pages", action="store_true", help="have the workflow publish the site to GitHub Pages too"
    )
    add_today(parser)
    layer = add_layers(parser, "bind these files, and fill in what they settle")
    layer.add_argument(
        "--watch",
        action=ForALayer,
        nargs="+",
        metavar="FILE",
        type=from_native,
        help="other files, folders or globs that can change this sandbox; `posture diff` compares them",
    )
    layer.add_argument(
        "--kind",
        action=ForALayer,
        metavar="KIND",
        type=str.lower,
        choices=KINDS,
        help=f"what holds the code: {', '.join(KINDS)}. Default: what --from configures, or unknown.",
    )


def run(args: argparse.Namespace) -> int:
    for option, is_given in {"--install-from": args.install_from is not None, "--pages": args.pages}.items():
        if is_given and not args.github:
            raise InputError(f"`{option}` is for the workflow, but none was asked for", "add `--github`")
    usage = 'write it as `--accept-gaps "Platform team" YYYY-MM-DD`, or with days, such as `90d`'
    options = InitOptions(
        today=args.today,
        id=args.id,
        layers=layers_of(args),
        kind=args.layers[0].kind if args.layers else None,
        acceptor=args.accept_gaps
        and acceptor_of(args.accept_gaps[0], args.accept_gaps[1], args.today, usage),
        workflow=WorkflowOptions(args.install_from, args.pages) if args.github else None,
    )
    print(start(Path.cwd(), options))
    return 0
