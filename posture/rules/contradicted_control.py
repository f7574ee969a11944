"""
An answer is `enforced` or `not-applicable`, but its config or a probe record says otherwise, or a test that
it cites failed. The finding shows both places.

An answer is checked against the config of the boundary in `by`, or else the innermost config. A layer
further out need not repeat the protection. If `by` names `elsewhere`, or a boundary outside a config that
contradicts the answer, then the answer needs evidence or another config that confirms it.

This finding cannot be accepted: mend the config, or make the answer a gap and accept that.

## Fails

```yaml title="specs/demo.yaml"
environments:
  worker:
    name: Worker
    execution: runs
    boundaries:
      container:
        kind: container
        name: Docker
        config: {format: compose, files: [compose.yaml]}
    controls:
      filesystem.read-only-base: {status: enforced, how: Nothing is writable.}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    read_only: false
```

## Passes

```yaml title="specs/demo.yaml"
environments:
  worker:
    name: Worker
    execution: runs
    boundaries:
      container:
        kind: container
        name: Docker
        config: {format: compose, files: [compose.yaml]}
    controls:
      filesystem.read-only-base: {status: enforced, how: Nothing is writable.}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    read_only: true
```
"""

from collections.abc import Iterator

from posture.findings import Finding
from posture.rules.rule import Rule
from posture.rules.scope import EnvironmentScope, as_clause


def check(scope: EnvironmentScope) -> Iterator[Finding]:
    for answer in scope.environment.answers.values():
        if (refutation := answer.refuted_by) is None:
            continue
        verdict, record = refutation.verdict, refutation.record
        boundary = scope.environment.boundaries.get(refutation.boundary or "")
        if boundary and verdict is boundary.contradiction:
            continue  # `contradicted-boundary` reports it once, for all the answers that credit the boundary.
        but = f"{verdict.span.path}:{verdict.span.line} says otherwise: {as_clause(verdict.reason)}"
        # Whether a config got worse is a matter of its grants, not of the reason's wording.
        detail = (
            f"{record.item.kind} {record.id}: {verdict.reason}" if record else f"config {refutation.boundary}"
        )
        if record and record.test:
            but, fix = f"{verdict.reason} (evidence `{record.id}`)", "mend the sandbox or the test"
        elif record:
            fix = "mend the sandbox and run `posture probe` again, or change the answer to what is true"
        elif refutation is answer.config:
            fix = "mend the config, or run `posture sync` to change the answer to what is true"
        else:
            fix = f"mend the config of `{refutation.boundary}`, or cite evidence for what `by` names instead"
        message = f"{answer.control.id} is {answer.status} in {scope.environment.id}, but {but}"
        related = ((verdict.span, "contradicted here"),)
        yield scope.answer_finding(
            RULE, message, fix, answer, detail=detail, related=related, quoted=None if record else verdict
        )


RULE = Rule(
    "contradicted-control",
    "error",
    "A config, a probe record or a test contradicts an answer.",
    __doc__,
    on_environment=check,
    needs=("shape", "config"),
)
