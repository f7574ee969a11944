"""`posture schema`: a JSON Schema for editors."""

import argparse
import re
import sys
from pathlib import Path

from posture.cli.options import add_today
from posture.files.checksum import is_sealed
from posture.files.out_file import OutFile, json_object_in
from posture.reference.schema import SCHEMAS, schema_text
from posture.report.terminal import printable
from posture.spec.settings import setup_around

_TITLE = re.compile(r"posture(?: spec|\.yaml| team checklist), format \d+")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="?",
        choices=SCHEMAS,
        default="spec",
        help="a spec (the default), posture.yaml, or a team's checklist",
    )
    parser.add_argument("--out", metavar="FILE", type=Path, help="write it to FILE")
    parser.add_argument("--force", action="store_true", help="replace FILE even if it is yours")
    add_today(parser)


def run(args: argparse.Namespace) -> int:
    setup = setup_around(Path.cwd(), args.today)
    # The other two schemas help to mend such a mistake, but a spec's would lack the team's controls.
    if setup.problem and args.name == "spec":
        raise setup.problem
    text = schema_text(args.name, setup.checklist)
    if args.out:
        OutFile(args.out, "schema", _is_our_schema, args.force).write(text)
        print(printable(f"Wrote {args.out}"), file=sys.stderr)
    else:
        print(text, end="")
    return 0


def _is_our_schema(text: str) -> bool:
    """Many config files have a `$schema` key too, so without a checksum the title decides."""
    schema = json_object_in(text)
    if "$comment" in schema:
        return is_sealed(text, "schema")
    return {"$schema", "properties"} <= schema.keys() and bool(_TITLE.fullmatch(str(schema.get("title"))))
