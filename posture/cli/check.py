"""posture check"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from posture.assess.result import AssessedSurface
from posture.checking import narrowed
from posture.cli.options import add_tests, add_today, check_here
from posture.files.disk import DiskFiles, fence_of
from posture.findings import Finding
from posture.report.code_hosts import annotations, sarif_log
from posture.report.findings import check_text, totals_text
from posture.report.terminal import Style
from posture.spec.discovery import is_in_a_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="report only on these specs, folders or bound files; everything is still loaded",
    )
    parser.add_argument(
        "--format", choices=("text", "json", "sarif", "github"), default="text", help="default: text"
    )
    parser.add_argument(
        "--fail-on",
        choices=("error", "warning"),
        default="error",
        help="the mildest level that fails; default: error",
    )
    parser.add_argument(
        "--baseline", metavar="REF", help="downgrade to notes the findings that this git revision has too"
    )
    parser.add_argument(
        "--notes", action="store_true", help="show notes in full, which text output only counts"
    )
    parser.add_argument(
        "--if-present", action="store_true", help="pass if there is no project here, as before a first spec"
    )
    add_tests(parser)
    add_today(parser)


def run(args: argparse.Namespace) -> int:
    if args.if_present and not is_in_a_project(DiskFiles.of_project(fence_of(Path.cwd())), Path.cwd()):
        print("There is no spec here, so nothing was checked.", file=sys.stderr)
        if args.format in ("json", "sarif"):
            print(_report(args, [], [], Path.cwd()))
        return 0

    checked = check_here(args)
    findings: Sequence[Finding] = checked.findings
    surfaces = list(checked.assessment.surfaces)
    if args.baseline is not None:
        from posture.diff.baseline import against_baseline  # All of `diff` comes with it.

        findings = against_baseline(checked, args.baseline)
    if args.paths:
        findings, surfaces = narrowed(checked, findings, args.paths)
    print(_report(args, findings, surfaces, checked.root))
    return int(any(finding.level in ("error", args.fail_on) for finding in findings))


def _report(
    args: argparse.Namespace, findings: Sequence[Finding], surfaces: Sequence[AssessedSurface], root: Path
) -> str:
    if args.format == "json":
        return json.dumps({"format": 1, "findings": [finding.as_json() for finding in findings]}, indent=2)
    if args.format == "sarif":
        return json.dumps(sarif_log(findings, root), indent=2)
    if args.format == "github":
        print(totals_text(findings, Style()), file=sys.stderr)
        return "\n".join(annotations(findings, root))
    return check_text(findings, surfaces, Style.of(sys.stdout), show_notes=args.notes)
