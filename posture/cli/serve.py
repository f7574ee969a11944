"""posture serve"""

import argparse
import sys

from posture.cli.build import add_site_arguments, request_of
from posture.publish.serving import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000")
    add_site_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return 0 if serve(request_of(args), args.host, args.port, sys.stderr) else 1


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("give a number from 1 to 65535")
    return int(text)
