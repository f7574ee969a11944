"""
The acceptance covers no gap, missing barrier or advisory. Left in place, it would let the same gap come
back unnoticed.

Remove it.

## Fails

```yaml title="specs/demo.yaml"
controls:
  network.no-metadata:
    status: enforced
    how: The host firewall drops it.
accepted:
  network.no-metadata:
    reason: The rule ships with the new hosts.
    by: Platform team
    basis: temporary
    until: 2027-03-31
```

## Passes

```yaml title="specs/demo.yaml"
controls:
  network.no-metadata:
    status: enforced
    how: The host firewall drops it.
```
"""

from collections.abc import Iterator

from posture.assess.result import AssessedEnvironment
from posture.findings import Finding
from posture.rules.rule import Rule
from posture.rules.scope import SurfaceScope
from posture.spec.checklist import keys_accepting
from posture.spec.project import Place

_DECIDES_USE = frozenset({"shape", "config", "controls", "attackers", "untrusted_code"})


def check(scope: SurfaceScope) -> Iterator[Finding]:
    # An expired one may be unused only because a broader one took over.
    valid = scope.acceptances("valid")
    used = (
        {place for each in scope.surface.environments.values() for place in _used_in(each)} if valid else ()
    )
    for accepted in valid:
        if accepted.place in used:
            continue
        if not any(_may_yet_be_used(accepted.key, each) for each in scope.covered_by(accepted)):
            fix = (
                f"take `{scope.surface.id}` out of its `surfaces`" if accepted.place.settings else "remove it"
            )
            yield scope.acceptance_finding(RULE, "covers nothing", fix, accepted, is_about_surface=True)


def _used_in(environment: AssessedEnvironment) -> Iterator[Place]:
    advisories = (each for boundary in environment.boundaries.values() for each in boundary.advisories)
    applied = [
        environment.depth_acceptance,
        *(answer.acceptance for answer in environment.answers.values() if answer.is_gap),
        *(advisory.acceptance for advisory in advisories),
    ]
    return (accepted.place for accepted in applied if accepted)


def _may_yet_be_used(key: str, environment: AssessedEnvironment) -> bool:
    """Whether what it covers may be missing or unreadable, which has a finding of its own."""
    damage = environment.merged.damage
    unanswered = [*damage.entries, *(control.id for control in environment.missing)]
    if damage.parts & _DECIDES_USE or damage.covers(key):
        return True
    if any(
        each.config_problem or each.advisory_coverage == "incomplete"
        for each in environment.boundaries.values()
    ):
        return "." not in key
    return any(key in keys_accepting(control) for control in unanswered)


RULE = Rule("unused-acceptance", "warning", "An acceptance covers nothing.", __doc__, on_surface=check)
