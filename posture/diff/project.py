"""What changed in meaning between two assessments: the settings, the surfaces and their threat models."""

from dataclasses import replace
from typing import get_args

from posture.assess.result import AssessedSurface, Assessment
from posture.diff.acceptances import AcceptanceComparer
from posture.diff.change import PRESENT, Change, Direction, Recorder, Topic, in_order, paired
from posture.diff.configs import ConfigComparer
from posture.diff.environment import compare_environments, compare_run_by, note_new_environment
from posture.diff.evidence import compare_evidence
from posture.spec.checklist import Checklist
from posture.spec.model import Surface
from posture.spec.project import Place, Project
from posture.spec.vocabulary import Capability

__all__ = ["Change", "changes_between"]
_REACH = {"internal": 0, "vetted": 1, "registered": 2, "anyone": 3, "unknown": 4}
_DEMAND = {"should": 1, "must": 2}


def changes_between(before: Assessment | None, after: Assessment | None) -> list[Change]:
    """Weakenings first. None stands for a project with no specs."""
    recorder = Recorder()
    if before and after:
        compare_settings(before.project, after.project, recorder)
    compare_surfaces(before, after, recorder)
    return in_order(recorder.changes)


def compare_settings(before: Project, after: Project, recorder: Recorder) -> None:
    for name, old, new in paired(before.checklist.controls, after.checklist.controls):
        recorder.about(name, old, new).rank(
            "checklist level",
            lambda each: each and each.level,
            lambda each: _DEMAND[each.level] if each else 0,
        )
        if old and new:
            recorder.about(name, old, new).coverage("checklist classes", lambda each: each.applies_to)

    was, now, document = before.settings, after.settings, after.settings_document
    period = recorder.about(
        "review_days", was, now, document.value_span("review_days") if document.tree else None
    )
    period.rank("setting", lambda each: each.review_days, lambda each: -each.review_days)
    recorder.about("publish_advisories", was, now).hides(
        "setting", lambda each: each.publish_advisories, was.publish_advisories
    )
    # A path can be named after the advisory in it.
    sources = recorder.hiding(not (was.publish_advisories and now.publish_advisories))
    sources.on(Topic(is_advisory=True)).about("advisories", was, now).coverage(
        "setting", lambda each: each.advisories
    )


def compare_surfaces(before: Assessment | None, after: Assessment | None, recorder: Recorder) -> None:
    old_surfaces, new_surfaces = (
        {each.id: each for each in side.surfaces} if side else {} for side in (before, after)
    )
    unreadable = before.project.unreadable_ids if before else set()
    configs = ConfigComparer(before, after) if before and after else None
    for name, old, new in paired(old_surfaces, new_surfaces):
        is_hidden = any(each.spec.is_private or not each.is_sound for each in (old, new) if each)
        within = replace(recorder, surface=name, private=is_hidden)
        if configs and after and old and new:
            _compare_threat_model(old.spec.surface, Place(new.spec), within)
            _compare_environments(old, new, after.project.checklist, configs, within)
            compare_evidence(old, new, within)
        elif new:
            was = "unreadable" if name in unreadable else None
            within.about(name, was, PRESENT, new.spec.document.value_span("id")).note(
                "surface", lambda each: each
            )
            for key, environment in new.environments.items():
                compare_run_by(None, environment, replace(within, environment=key))
        else:
            within.about(name, old, None).presence("surface", added="neutral", removed="weaker")


def _compare_environments(
    before: AssessedSurface,
    after: AssessedSurface,
    checklist: Checklist,
    configs: ConfigComparer,
    recorder: Recorder,
) -> None:
    acceptances = AcceptanceComparer(before, after, configs.publishes_advisories)
    for name, old, new in paired(before.environments, after.environments):
        within = replace(recorder, environment=name)
        span = Place(after.spec).key_span("environments", name)
        within.about(name, old, new, span).presence("environment", added="neutral", removed="weaker")
        if old and new:
            compare_environments(old, new, checklist, configs, within)
        elif new:
            note_new_environment(before, new, within)
        if new:
            acceptances.compare(old, new, within)


def _compare_threat_model(before: Surface, place: Place, recorder: Recorder) -> None:
    after = place.spec.surface
    # A third party's gaps are only notes. An operator need cite nothing, so the way back is not stronger.
    direction: Direction = "weaker" if after.authority == "third-party" else "neutral"
    authority = recorder.about("authority", before, after, place.value_span("authority"))
    authority.note("setting", lambda each: each.authority, direction)
    visibility = recorder.about("visibility", before, after, place.value_span("visibility"))
    visibility.hides("setting", lambda each: each.visibility, after.visibility == "internal")
    submitters = recorder.about("submitters", before, after, place.value_span("untrusted_code", "submitters"))
    groups = before.untrusted_code.submitters, after.untrusted_code.submitters
    is_wider = groups[0] != "unknown" and _REACH[groups[1]] > _REACH[groups[0]]
    submitters.note(
        "setting",
        lambda each: each.untrusted_code.submitters,
        "weaker" if is_wider else "neutral",
        is_certain=groups[1] != "unknown",
    )
    exclusions = recorder.about("out_of_scope", before, after, place.key_span("out_of_scope"))
    exclusions.note("entries", lambda each: len(each.out_of_scope))

    for name, old, new in paired(before.attackers, after.attackers):
        span = place.key_span("attackers", name)
        recorder.about(name, old, new, span).presence("attacker", added="stronger", removed="weaker")
        if old and new:
            attacker = recorder.about(name, old, new, span)
            attacker.rank(
                "attacker capability",
                lambda each: each.capability,
                lambda each: get_args(Capability).index(each.capability),
            )
            attacker.rank("attacker automated", lambda each: each.automated, lambda each: each.automated)
            attacker.note("attacker since", lambda each: each.since)

    for name, was, now in paired(before.assets, after.assets):
        span = place.key_span("assets", name)
        recorder.about(name, was, now, span).presence("asset", added="neutral", removed="neutral")
        if was and now:
            direction = "weaker" if now.sensitivity == "low" else "neutral"
            recorder.about(name, was, now, span).note(
                "asset sensitivity", lambda each: each.sensitivity, direction
            )
