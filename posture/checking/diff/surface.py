"""Changes to surfaces: which exist, their threat model, and their environments."""

from dataclasses import replace
from typing import get_args

from posture.assess.result import AssessedSurface, Assessment
from posture.checking.diff.acceptances import compare_acceptances
from posture.checking.diff.change import Direction, Recorder, by_rank, paired, presence
from posture.checking.diff.environment import compare_environments, note_new_environment
from posture.spec.place import Place
from posture.spec.surface import Surface
from posture.spec.vocabulary import Capability


def compare_surfaces(before: Assessment | None, after: Assessment | None, recorder: Recorder) -> None:
    old_surfaces, new_surfaces = (
        {each.id: each for each in side.surfaces} if side else {} for side in (before, after)
    )
    for name, old, new in paired(old_surfaces, new_surfaces):
        is_hidden = any(each.spec.is_private or not each.is_sound for each in (old, new) if each)
        within = replace(recorder, surface=name, private=is_hidden)
        if before and after and old and new:
            _compare_threat_model(old.spec.surface, Place(new.spec), within)
            _compare_environments(old, new, (before, after), within)
        elif new:
            was = "unreadable" if before and name in before.project.unreadable_ids else None
            within.note("neutral", name, "surface", was, "present", new.spec.document.value_span("id"))
        else:
            within.note("weaker", name, "surface", "present", None)


def _compare_environments(
    before: AssessedSurface, after: AssessedSurface, sides: tuple[Assessment, Assessment], recorder: Recorder
) -> None:
    publishes_advisories = all(side.project.settings.publish_advisories for side in sides)
    for name, old, new in paired(before.environments, after.environments):
        within = replace(recorder, environment=name)
        if new is None:
            within.note(
                "weaker", name, "environment", "present", None, Place(after.spec).key_span("environments")
            )
            continue
        if old is None:
            note_new_environment(before, new, within)
        else:
            compare_environments(old, new, sides[1].project.checklist, within)
        compare_acceptances(before, after, old, new, within, publishes_advisories=publishes_advisories)


def _compare_threat_model(before: Surface, place: Place, recorder: Recorder) -> None:
    after = place.spec.surface
    # A third party's gaps are only notes. An operator need cite nothing, so the way back is not stronger.
    direction: Direction = "weaker" if after.authority == "third-party" else "neutral"
    recorder.note(
        direction, "authority", "setting", before.authority, after.authority, place.value_span("authority")
    )
    recorder.note(
        "neutral",
        "visibility",
        "setting",
        before.visibility,
        after.visibility,
        place.value_span("visibility"),
    )
    was, now = before.untrusted_code.submitters, after.untrusted_code.submitters
    recorder.note(
        "neutral", "submitters", "setting", was, now, place.value_span("untrusted_code", "submitters")
    )

    rank = get_args(Capability).index
    for name, old, new in paired(before.attackers, after.attackers):
        span = place.key_span("attackers", name)
        recorder.note("stronger" if new else "weaker", name, "attacker", presence(old), presence(new), span)
        if old and new:
            direction = by_rank(rank(old.capability), rank(new.capability))
            recorder.note(direction, name, "attacker capability", old.capability, new.capability, span)
            flags = (str(attacker.automated).lower() for attacker in (old, new))
            recorder.note(
                by_rank(old.automated, new.automated),
                name,
                "attacker automated",
                next(flags),
                next(flags),
                span,
            )
            recorder.note("neutral", name, "attacker since", old.since, new.since, span)

    for name, old_asset, new_asset in paired(before.assets, after.assets):
        span = place.key_span("assets", name)
        recorder.note("neutral", name, "asset", presence(old_asset), presence(new_asset), span)
        if old_asset and new_asset:
            direction = "weaker" if new_asset.sensitivity == "low" else "neutral"
            recorder.note(
                direction, name, "asset sensitivity", old_asset.sensitivity, new_asset.sensitivity, span
            )
