"""Findings as GitHub Actions annotations."""

from collections.abc import Sequence
from pathlib import Path

from posture.findings import Finding
from posture.report.shared_view import RepositoryPaths, for_code_host
from posture.report.terminal import printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}


def annotations(findings: Sequence[Finding], root: Path) -> list[str]:
    paths = RepositoryPaths(root)
    return [_annotation(for_code_host(finding), paths) for finding in findings]


def _annotation(finding: Finding, paths: RepositoryPaths) -> str:
    properties = {
        "file": paths.of(finding.file),
        "line": str(finding.line),
        "col": str(finding.column),
        "title": f"posture {finding.rule}",
    }
    listed = ",".join(
        f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return (
        f"::{_COMMANDS[finding.level]} {listed}::{_escaped(finding.message)}%0Ahelp: {_escaped(finding.help)}"
    )


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
