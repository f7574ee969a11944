"""
The checklist asks this kind of environment about a control, and the spec has no answer. Readers cannot
judge what is not written down, so every control needs one.

Answer it in the environment, or at the top of the spec for every environment. If nobody knows, say
`unknown`. `layer.*: unknown` says so for whatever is still unanswered in a layer. An unknown is then a
`control-gap`, which someone can accept. An environment that says who else runs it, in `run_by`, needs no
answers.

## Fails

```yaml title="specs/demo.yaml"
environments:
  worker:
    name: Worker
    execution: parsed
    boundaries: none
    controls:
      intake.*: unknown
```

## Passes

```yaml title="specs/demo.yaml"
environments:
  worker:
    name: Worker
    execution: parsed
    boundaries: none
    controls:
      intake.*: unknown
      privilege.*: unknown
      filesystem.*: unknown
      resources.*: unknown
      data.*: unknown
      platform.*: unknown
      detection.*: unknown
      assurance.*: unknown
```
"""

from collections.abc import Iterator

from posture.findings import Finding
from posture.rules.rule import Rule
from posture.rules.scope import EnvironmentScope


def check(scope: EnvironmentScope) -> Iterator[Finding]:
    environment = scope.environment
    for control in environment.missing:
        yield scope.finding(
            RULE,
            f"{environment.id} does not answer {control.id}",
            f"add `{control.id}: {{status: enforced, how: ...}}`, or `unknown` if nobody knows",
            environment.place.key_span("controls"),
            subject="answer",
            control=control,
            label=control.question,
        )


RULE = Rule(
    "missing-control",
    "error",
    "A control of the environment's class has no answer.",
    __doc__,
    on_environment=check,
    follows_control=True,
    needs=("shape", "controls"),
)
