"""Changes to the acceptances in force in one environment."""

from dataclasses import replace

from posture.assess.acceptances import is_advisory_id
from posture.assess.result import AssessedEnvironment, AssessedSurface
from posture.checking.diff.change import Recorder, by_rank, paired


def compare_acceptances(
    old_surface: AssessedSurface,
    new_surface: AssessedSurface,
    before: AssessedEnvironment | None,
    after: AssessedEnvironment,
    recorder: Recorder,
    *,
    publishes_advisories: bool,
) -> None:
    if before:
        earlier = before.acceptances
    else:
        # A new environment is measured against the longest that the surface accepted anywhere.
        by_length = sorted(old_surface.acceptances, key=lambda each: each.acceptance.until)
        earlier = {each.key: each for each in by_length if each.key in after.acceptances}
    environments = [*old_surface.environments.values(), *new_surface.environments.values()]
    for key, old, new in paired(earlier, after.acceptances):
        written = new or old
        assert written
        is_about_advisory = is_advisory_id(key) or key == "affected-component"
        is_hidden = (is_about_advisory and not publishes_advisories) or any(
            each.withholds(key) for each in environments
        )
        within = replace(recorder, environment=after.id if old and new else written.place.environment).hiding(
            is_hidden
        )
        was, now = (each.acceptance.until if each else None for each in (old, new))
        direction = by_rank(-was.toordinal() if was else 0, -now.toordinal() if now else 0)
        within.note(
            direction, key, "accepted until", was, now, new.place.value_span("until") if new else None
        )
        if old and new:
            span = new.place.value_span("basis")
            within.note("neutral", key, "acceptance basis", old.acceptance.basis, new.acceptance.basis, span)
