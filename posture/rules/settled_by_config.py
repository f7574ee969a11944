"""
An answer is `unknown`, `absent` or `planned`, but the config that it is checked against confirms the
control.

If that file is what is deployed, make the answer `enforced`, by hand or with `posture sync`. It is then
published as `configured`.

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
      filesystem.read-only-base: unknown
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    read_only: true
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

_OVERTAKEN = ("unknown", "absent", "planned")


def check(scope: EnvironmentScope) -> Iterator[Finding]:
    for answer in scope.environment.answers.values():
        if answer.config and answer.config.verdict.outcome == "holds" and answer.status in _OVERTAKEN:
            verdict = answer.config.verdict
            message = (
                f"{answer.control.id} is {answer.status} in {scope.environment.id}, "
                f"but the config confirms it: {as_clause(verdict.reason)}"
            )
            fix = "if that file is what is deployed, make the answer `enforced`; `posture sync` does that"
            yield scope.answer_finding(
                RULE, message, fix, answer, related=((verdict.span, "confirmed here"),), quoted=verdict
            )


RULE = Rule(
    "settled-by-config",
    "note",
    "An answer is unknown, absent or planned, but the bound config confirms the control.",
    __doc__,
    on_environment=check,
)
