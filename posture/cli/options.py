"""What the commands that read specs have in common."""

import argparse
import datetime
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from posture.files.disk import from_native
from posture.findings import InputError
from posture.spec.discovery import find_root
from posture.syntax.dates import parse_date

if TYPE_CHECKING:
    from posture.checking import CheckedProject


def date_argument(text: str) -> datetime.date:
    try:
        return parse_date(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(f"{error.message}; {error.help}") from None


def seconds_argument(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 86_400:
            return float(text)
    raise argparse.ArgumentTypeError(f"`{text}` is not a number of seconds above 0 and up to a day")


def variable_argument(argument: str) -> tuple[str, str]:
    name, equals, value = from_native(argument).partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError("write it as NAME=VALUE")
    return name, value


def add_today(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--today",
        type=date_argument,
        default=datetime.date.today(),
        metavar="YYYY-MM-DD",
        help="judge dates as of this day",
    )


def add_tests(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tests",
        type=Path,
        action="append",
        default=[],
        metavar="REPORT",
        help="a JUnit XML report, for `test` evidence; may be repeated",
    )


def check_here(args: argparse.Namespace) -> "CheckedProject":
    """Check the project that the current folder is in."""
    from posture.checking import check_project

    checked = check_project(find_root(Path.cwd()), args.today, tests=getattr(args, "tests", ()))
    # Only the collector frees a cycle, and it does not run at exit. That spares a large project's teardown.
    args.kept = (args, checked)
    return checked
