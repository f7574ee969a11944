"""`posture probe`: test a live sandbox with a harmless script."""

import argparse
import datetime
import math
import os
import shutil
import sys
from pathlib import Path

from posture.probe import payload
from posture.probe.judge import judge
from posture.probe.record import Run, record_json
from posture.probe.text import verdicts_text
from posture.probe.trial import LaunchError, run_trial
from posture.reading.errors import InputError
from posture.reading.writing import write_text
from posture.report.terminal import Style, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- LAUNCHER..."
    parser.epilog = (
        "Exit status: 0 if nothing was refuted, 1 for a refutation, 2 if the launcher gave no whole report. "
        "With status 2, no record is written."
    )
    parser.add_argument(
        "launcher",
        nargs="*",
        metavar="LAUNCHER",
        help="a command that runs standard input inside the sandbox, such as `docker run -i --rm IMAGE sh`",
    )
    parser.add_argument(
        "--payload", choices=("sh", "php"), default="sh", help="the script's language (default: sh)"
    )
    parser.add_argument("--print-payload", action="store_true", help="print the script and run nothing")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the record to FILE")
    parser.add_argument(
        "--note", metavar="TEXT", help="add TEXT to the record, such as the sandbox's version"
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="print a table (default) or the record"
    )
    parser.add_argument(
        "--timeout", type=_seconds, default=30.0, metavar="SECONDS", help="for each launch (default: 30)"
    )
    parser.add_argument("--once", action="store_true", help="launch once, and skip filesystem.fresh-per-run")
    parser.add_argument(
        "--canary-dir",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="put canaries in DIR instead of the temporary, home and runtime folders; repeatable",
    )


def run(args: argparse.Namespace) -> int:
    if args.print_payload:
        print(os.fsdecode(payload.script(args.payload, payload.SAMPLE)), end="")
        return 0
    if not args.launcher:
        raise InputError(
            "no launcher was given",
            "end the command with one, as in `posture probe -- docker run -i IMAGE sh`",
        )
    result = _probe(args)
    if args.out:
        write_text(args.out, record_json(result))
    if args.format == "json":
        print(record_json(result), end="")
    else:
        print(verdicts_text(result, Style.of(sys.stdout), shutil.get_terminal_size((120, 24)).columns))
        print(f"Wrote {printable(str(args.out))}." if args.out else "To keep a record, add --out FILE.")
    return int(any(judgement.outcome == "contradicted" for judgement in result.judgements.values()))


def _probe(args: argparse.Namespace) -> Run:
    try:
        trial = run_trial(
            args.launcher, args.payload, args.timeout, once=args.once, canary_dirs=args.canary_dir
        )
    except LaunchError as error:
        for line in error.last_words:
            print(f"launcher: {printable(line)}", file=sys.stderr)
        raise
    interpreter = trial.launches[0].interpreter
    return Run(datetime.date.today(), args.launcher[0], args.payload, interpreter, judge(trial), args.note)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"`{text}` is not a number of seconds above 0")
    return seconds
