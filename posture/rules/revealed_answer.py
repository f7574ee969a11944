"""
A page leaves out a config's reason where it would give away an answer that the same environment withholds.
It cannot do that for your own words, so a public `how` that repeats the config's line reveals the withheld
answer. So does another environment that is bound to the same line and does not withhold it.

Reword the `how`, or withhold that answer too.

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
      privilege.no-host-sharing: {status: absent, withheld: true}
      privilege.capabilities: {status: absent, how: "It has `privileged: true`."}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    privileged: true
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
      privilege.no-host-sharing: {status: absent, withheld: true}
      privilege.capabilities: {status: absent}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    privileged: true
```
"""

import re
from collections.abc import Iterator

from posture.assess.result import AssessedAnswer, AssessedEnvironment
from posture.assess.withholding import gives_away
from posture.deploy.verdict import Verdict
from posture.findings import Finding, Span
from posture.rules.rule import Rule
from posture.rules.scope import SurfaceScope

_SHORTEST_QUOTE = 8


def check(scope: SurfaceScope) -> Iterator[Finding]:
    environments = scope.surface.environments.values()
    hidden = [
        (answer, seen.verdict)
        for each in environments
        for answer in each.answers.values()
        if answer.withheld
        for seen in (answer.config, *answer.contradictions, *answer.not_repeated)
        if seen and seen.boundary and seen.verdict.outcome != "cannot-tell"
    ]
    answers = ((each, answer) for each in environments for answer in each.answers.values())
    for environment, answer in answers if hidden and not scope.is_private else ():
        found = (each for each in hidden if not answer.withheld and _reveals(environment, answer, each[1]))
        if first := next(found, None):
            withheld, verdict = first
            yield scope.finding(
                RULE,
                f"{answer.control.id} in {environment.id} is public, and quotes the config line "
                f"behind {withheld.control.id}, which is withheld",
                "add `withheld: true` to this answer too, or stop withholding the other",
                answer.place.key_span(),
                subject="answer",
                environment=environment.id,
                control=answer.control,
                related=((verdict.span, "both rest on this"),),
                withheld=True,
            )


def _reveals(environment: AssessedEnvironment, public: AssessedAnswer, hidden: Verdict) -> bool:
    is_confirmed = public.assurance in ("configured", "tested")
    published = (public.config if is_confirmed else None, *public.contradictions, *public.not_repeated)
    quoted = (
        seen.verdict
        for seen in published
        if seen and not gives_away(environment, public.control.id, seen.verdict)
    )
    if any(_is_same_setting(verdict, hidden) for verdict in quoted):
        return True
    line = hidden.span.source.line(hidden.span.line).strip(" \t-,")
    is_quotable = len(line) >= _SHORTEST_QUOTE and _is_a_value(hidden.span)
    return is_quotable and line in (public.answer.how or "")


def _is_same_setting(one: Verdict, other: Verdict) -> bool:
    if str(one.span) != str(other.span):
        return False
    return one.reason in other.reason or other.reason in one.reason or _is_a_value(one.span)


def _is_a_value(span: Span) -> bool:
    """Settings that are missing all point at the start of their block, which tells nothing about them."""
    line = span.source.line(span.line)
    before, rest = line[: span.column - 1].rstrip(), line[span.column - 1 :]
    return before.endswith((":", "=", "-", "[")) and not re.match(r"[{\[]|[\w\"']+:(\s|$)", rest)


RULE = Rule(
    "revealed-answer",
    "warning",
    "A public answer quotes the config line that a withheld answer hides.",
    __doc__,
    on_surface=check,
)
