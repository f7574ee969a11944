"""What `init` says when it is done."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from posture.report.terminal import counted, printable
from posture.scaffold.draft import Draft
from posture.scaffold.trial import Trial

_TIMING_WARNINGS = {"expiring-acceptance": "soon", "long-acceptance": "past the review period"}


def report(written: Iterable[str], summary: Iterable[str], steps: Iterable[str]) -> str:
    blocks = [
        [f"wrote {printable(path)}" for path in written],
        [_wrapped(line) for line in summary],
        ["Next:", *(_wrapped(step, f"  {number}. ") for number, step in enumerate(steps, 1))],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def about_the_spec(draft: Draft, trial: Trial) -> Iterator[str]:
    environment = trial.environment
    statuses = Counter(answer.status for answer in environment.answers.values())
    counts = ", ".join(f"{count} {status}" for status, count in sorted(statuses.items()))
    controls = counted(statuses.total(), "control")
    yield f"{draft.id} is of class {environment.environment_class}, with {controls}: {counts}."
    for boundary in environment.boundaries.values():
        if boundary.config and (opening := boundary.config.opening):
            yield f"The boundary is open, so it adds no depth: {opening.reason} ({opening.span})."
        elif boundary.is_open:
            yield f"`{boundary.id}` adds no depth until you say what kind of boundary it is."
    if acceptor := draft.acceptor:
        yield f"The gaps are accepted by {acceptor.name} until {acceptor.until}. They are still published."
    for rule in sorted(_TIMING_WARNINGS.keys() & {finding.rule for finding in trial.own_findings}):
        yield f"`posture check` will warn that this is {_TIMING_WARNINGS[rule]}."
    if others := trial.other_errors:
        yield f"The rest of the project has {counted(len(others), 'error')}, the first at {others[0].span}."


def steps_for_the_spec(trial: Trial, shown_path: str) -> Iterator[str]:
    yield f"In {shown_path}, replace each TODO and answer what you know."
    if errors := sum(finding.level == "error" for finding in trial.own_findings):
        yield (
            f"Run `posture check`. It fails on {counted(errors, 'gap')} until each is closed or accepted. "
            "To accept them all for now, delete the spec and repeat this command with "
            "`--accept-gaps OWNER 90d`."
        )
    else:
        yield "Run `posture check`."
    yield "Run `posture serve` to read the page, or `posture build` to write the site."


def steps_for_the_workflow(has_source: bool) -> Iterator[str]:
    if not has_source:
        yield "In the workflow, set POSTURE_SOURCE to where posture is installed from."
    yield 'On GitHub, set Settings > Pages > Source to "GitHub Actions". A push then publishes the site.'


def _wrapped(text: str, start: str = "") -> str:
    return textwrap.fill(
        printable(text),
        100,
        initial_indent=start,
        subsequent_indent=" " * len(start),
        break_long_words=False,
        break_on_hyphens=False,
    )
