"""The last lines of a diff, which say what was compared and what was not."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from posture.diff.gate import Coverage
from posture.report.terminal import printable
from posture.text import abridged, counted, joined

_MOST_NAMED = 8
_MOST_PASSED_OVER = 20
ONLY_SPECS = (
    "warning: only the specs were compared, since they bind and watch no files; "
    "`posture init --from FILE` binds one, and `posture diff REF --from FILE` compares one with no spec"
)


def coverage_text(coverage: Coverage) -> str:
    # A bound folder, such as a chart, stands for the files in it.
    bound = set(coverage.bound)
    named = [path for path in coverage.bound if bound.isdisjoint(map(str, PurePosixPath(path).parents))]
    return "\n".join(map(printable, _lines(coverage, str, f": {_few(named)}", "  ")))


def coverage_markdown(coverage: Coverage, quoted: Callable[[str], str]) -> str:
    # The names could give away an internal surface.
    compared, *others = _lines(coverage, quoted, "", "- ")
    return "\n\n".join(filter(None, [compared, "\n".join(others)]))


def coverage_json(coverage: Coverage) -> dict[str, object]:
    return {
        "compared": {"specs": coverage.has_specs, "files": sorted({*coverage.bound, *coverage.targets})},
        "not_compared": [{"file": path, "looks_like": what} for path, what in coverage.passed_over.items()],
    }


def _lines(coverage: Coverage, quoted: Callable[[str], str], bound: str, bullet: str) -> Iterator[str]:
    compared = [
        quoted(path) if names == [path] else f"{quoted(path)} ({_few(list(map(quoted, names)))})"
        for path, names in coverage.targets.items()
    ]
    if coverage.has_specs:
        specs = (
            f" and the files that they bind or watch{bound}" if coverage.bound else ", which bind no files"
        )
        yield f"Compared the specs{specs}." + (f" Also compared {_few(compared)}." if compared else "")
    elif compared:
        yield f"Compared {_few(compared)}."
    else:
        yield "Compared nothing: there is no spec, and no file that posture can read has changed."
    if passed_over := list(coverage.passed_over.items()):
        yield "Not compared, although these changed and look like part of a sandbox:"
        yield from (f"{bullet}{quoted(path)} ({what})" for path, what in passed_over[:_MOST_PASSED_OVER])
        if more := len(passed_over[_MOST_PASSED_OVER:]):
            yield f"{bullet}and {counted(more, 'other file')}, which `--format json` lists"


def _few(names: Sequence[str]) -> str:
    return joined(abridged(names, _MOST_NAMED))
