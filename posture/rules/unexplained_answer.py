"""
An answer can leave out `how` when its config settles it: `enforced` if the config confirms the control, or
`absent` if it contradicts it. The page then uses the config's words. Here the config does neither, so
nothing says why the answer is true.

This often means that the config has changed. Mend it, write a `how`, or make the answer `unknown`. For a
config with `repo`, run `posture verify` first.

For an `absent` answer this is only a note. The page claims no protection there, and a change that narrows
the config should not fail the check.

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
      resources.memory: {status: enforced}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    mem_limit: ${MEMORY}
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
      resources.memory: {status: enforced}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    mem_limit: 512m
```
"""

from collections.abc import Iterator

from posture.assess.result import AssessedAnswer
from posture.findings import Finding
from posture.rules.rule import Rule
from posture.rules.scope import EnvironmentScope, as_clause
from posture.spec.model import SETTLED_BY

_MEND = "mend the config, say in `how` what you know, or run `posture sync` to make the answer `unknown`"


def check(scope: EnvironmentScope) -> Iterator[Finding]:
    for answer in scope.environment.answers.values():
        if answer.merged.answer.how is not None or answer.status not in SETTLED_BY or answer.refuted_by:
            continue
        verdict = answer.config.verdict if answer.config else None
        if (verdict and verdict.outcome != "cannot-tell") or _has_another_finding(answer, scope):
            continue
        why = as_clause(verdict.reason) if verdict else "no config that could be read bears on it"
        yield scope.answer_finding(
            RULE,
            f"{answer.control.id} is {answer.status} in {scope.environment.id} and needs `how`, "
            f"because the config does not settle it: {why}",
            "run `posture sync`, or say in `how` what you know" if answer.is_gap else _MEND,
            answer,
            is_note=answer.is_gap,
            related=((verdict.span, "not settled here"),) if verdict else (),
            quoted=verdict,
        )


def _has_another_finding(answer: AssessedAnswer, scope: EnvironmentScope) -> bool:
    is_unreadable = any(each.config_problem for each in scope.environment.boundaries.values())
    return (is_unreadable and not answer.config) or answer.place.document.lost(*answer.place.path, "how")


RULE = Rule(
    "unexplained-answer",
    "error",
    "An answer has no `how`, and its config does not settle it.",
    __doc__,
    on_environment=check,
    needs=("shape", "config"),
)
