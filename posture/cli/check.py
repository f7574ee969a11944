"""posture check"""

import argparse
import json
import sys

from posture.cli.options import add_today, check_here


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "sarif", "github"), default="text")
    parser.add_argument("--fail-on", choices=("error", "warning"), default="error", help="default: error")
    parser.add_argument("--notes", action="store_true", help="show notes too, in text and github output")
    add_today(parser)


def run(args: argparse.Namespace) -> int:
    from posture.report.terminal import Style
    from posture.report.text import check_text

    checked = check_here(args)
    findings = checked.findings
    if args.format == "json":
        print(json.dumps({"format": 1, "findings": [finding.as_json() for finding in findings]}, indent=2))
    else:
        print(check_text(findings, checked.assessment.surfaces, Style.of(sys.stdout), show_notes=args.notes))
    return int(any(finding.level in ("error", args.fail_on) for finding in findings))
