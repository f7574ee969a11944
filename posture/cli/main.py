"""The `posture` command. It imports only the command that was asked for, so that it starts quickly."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from posture.version import __version__

COMMANDS = {
    "init": "Start a project, or add a surface to it",
    "check": "Check every spec and report all findings",
    "sync": "Bring the answers in line with the bound configs",
    "accept": "Accept a gap until a date, or renew acceptances",
    "build": "Check, then build the site",
    "serve": "Preview the site, and reload when a spec changes",
    "export": "Write the public view as JSON, CSV, Markdown pages or a brief",
    "embed": "Write a table of boundaries into your own Markdown files",
    "diff": "Compare the work tree with a git revision",
    "inspect": "Show what a deployment file gives the code; needs no project",
    "verify": "Check source citations against git",
    "probe": "Test a live sandbox with a harmless script",
    "explain": "Explain a control or a rule",
    "schema": "Print the JSON Schema of a spec",
}
CANNOT_RUN = 2
_INTERRUPTED = 130
_CLOSED_PIPE = 141


def console() -> NoReturn:
    # Imports and a check make little garbage, and the default threshold would look for it all the time.
    gc.set_threshold(100_000)
    # pydantic would otherwise search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdout.buffer, io.RawIOBase):
        # Unbuffered, Python takes a short write for a whole one, so a full disk would go unnoticed.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.detach()), line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = main(sys.argv[1:])
    gc.freeze()  # Spares the interpreter a last pass over everything as it exits.
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    try:
        try:
            return _run(argv)
        finally:
            _flush()
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        return _CLOSED_PIPE
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"error: {where}{error.strerror or error}", file=sys.stderr)
        return CANNOT_RUN


def _run(argv: Sequence[str]) -> int:
    parser = _parser(_command_in(argv))
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help(sys.stderr)
        return CANNOT_RUN

    from posture.findings import InputError
    from posture.report.terminal import Style, error_text

    try:
        if args.directory:
            os.chdir(args.directory)
        status: int = args.run(args)
    except InputError as error:
        print(error_text(error, Style.of(sys.stderr)), file=sys.stderr)
        return CANNOT_RUN
    return status


def _command_in(argv: Sequence[str]) -> str | None:
    words = iter(argv)
    for word in words:
        if word == "-C":
            next(words, None)
        elif word in ("-h", "--help", "--version"):
            return None
        elif not word.startswith("-"):
            return word
    return None


def _parser(command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="posture",
        description="Write down how you isolate other people's code, check it, and publish it.",
        epilog="Exit status: 0 for a pass, 1 for findings, 2 if the command could not run.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"posture {__version__}")
    _add_directory(parser, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name in [command] if command in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        subparser = commands.add_parser(name, help=summary, description=f"{summary}.", allow_abbrev=False)
        if name == command:
            module = importlib.import_module(f"posture.cli.{name}")
            module.add_arguments(subparser)
            _add_directory(subparser, default=argparse.SUPPRESS)
            subparser.set_defaults(run=module.run)
    return parser


def _add_directory(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument(
        "-C", dest="directory", metavar="DIR", default=default, help="run as if started in DIR"
    )


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again on exit, which would fail a second time and say so.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
