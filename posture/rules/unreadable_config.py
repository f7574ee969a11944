"""
A file in a boundary's `config` is missing, invalid or outside the project, or it lacks the target. Nothing
is checked against that config until it can be read. The same goes for an entry of `watch` that matches no
file, or whose markers are missing.

Paths start at the project folder. `posture inspect FORMAT FILE` lists a file's targets.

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
        config: {format: compose, files: [compose.yaml], target: worker}
```

```yaml title="compose.yaml"
services:
  runner:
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
        config: {format: compose, files: [compose.yaml], target: worker}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    read_only: true
```
"""

from collections.abc import Iterator

from posture.findings import Finding, MissingFileError
from posture.rules.rule import Rule
from posture.rules.scope import EnvironmentScope


def check(scope: EnvironmentScope) -> Iterator[Finding]:
    for boundary in scope.environment.boundaries.values():
        for watch in boundary.watches:
            if (error := watch.problem) and not scope.is_inherited(watch.place):
                named = [index for index, path in enumerate(watch.entry.files) if path in error.message]
                named_at = watch.place.value_span("files", *named[:1])
                yield scope.finding(
                    RULE,
                    f"`{boundary.id}` cannot watch these files: {error.message}",
                    error.help,
                    error.span or named_at,
                    subject=f"{boundary.id} {watch.entry.files[0]}",
                    related=((named_at, "watched here"),) if error.span else (),
                )
        problem, config = boundary.config_problem, boundary.boundary.config
        if problem is None or config is None or scope.is_inherited(boundary.config_place):
            continue
        named = [index for index, path in enumerate(config.files) if path in problem.message]
        if "target" in problem.message and not isinstance(problem, MissingFileError):
            bound_at = boundary.config_place.value_span("target")
        else:
            bound_at = boundary.config_place.value_span("files", *named[:1])
        yield scope.finding(
            RULE,
            f"the config of `{boundary.id}` cannot be used: {problem.message}",
            problem.help,
            problem.span or bound_at,
            subject=boundary.id,
            related=((bound_at, "bound here"),) if problem.span else (),
        )


RULE = Rule(
    "unreadable-config",
    "error",
    "A bound or watched file is missing or invalid, or lacks the target.",
    __doc__,
    on_environment=check,
    needs=("config",),
)
