"""
A boundary has `runtime: NAME`, but the config selects another runtime or the default one. The config is the
boundary's own, or else the nearest one inside it. It is also an error if there is no such config, or if a
VM or a userspace kernel names a runtime of ordinary containers, such as `runc`.

The boundary then adds no depth, and every answer that credits it in `by` is shown as contradicted. This
finding cannot be accepted: mend the config, or remove the boundary.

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
      gvisor: {kind: userspace-kernel, name: gVisor, runtime: runsc}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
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
      gvisor: {kind: userspace-kernel, name: gVisor, runtime: runsc}
```

```yaml title="compose.yaml"
services:
  worker:
    image: worker
    runtime: runsc
```
"""

from collections.abc import Iterator

from posture.deploy.model.grants import Runtime
from posture.findings import Finding
from posture.rules.rule import Rule
from posture.rules.scope import EnvironmentScope


def check(scope: EnvironmentScope) -> Iterator[Finding]:
    for boundary in scope.environment.boundaries.values():
        if (verdict := boundary.contradiction) is None:
            continue
        is_in_config = verdict.span.source is not boundary.place.document.source
        if is_in_config:
            fix = "select that runtime in the config, or change the boundary to what is deployed"
        else:
            fix = "list it just after the boundary whose `config` selects the runtime, or remove `runtime`"
        yield scope.finding(
            RULE,
            f"the boundary `{boundary.id}` in {scope.environment.id} adds no depth: {verdict.reason}",
            fix,
            scope.span_of(boundary.place, "runtime"),
            subject=boundary.id,
            detail=verdict.reason,
            withheld=any(map(scope.environment.withholds, Runtime.bears_on)),
            related=((verdict.span, "contradicted here"),) if is_in_config else (),
        )


RULE = Rule(
    "contradicted-boundary",
    "error",
    "A boundary names a runtime that its config does not select.",
    __doc__,
    on_environment=check,
    needs=("shape", "config"),
)
