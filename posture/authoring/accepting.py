"""`posture accept`: adds an acceptance, or renews those that have run out or soon will."""

import datetime
import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from posture.assess.acceptances import ACCEPTABLE_RULES, gaps_under, is_advisory_id
from posture.assess.result import AssessedEnvironment, Assessment
from posture.authoring.coverage import (
    Address,
    address_of,
    covers_patch,
    written_acceptances,
)
from posture.authoring.editing import Patch
from posture.authoring.pending import ProjectEdit
from posture.findings import Finding, InputError
from posture.rules.expiring_acceptance import NOTICE_DAYS
from posture.spec.project import Place
from posture.syntax.dates import parse_date
from posture.text import counted, did_you_mean, joined, listed, shown

_MOST_NAMED = 8
_WORTH_SAYING = ("unused-acceptance", "long-acceptance", "expiring-acceptance")


class Acceptor(NamedTuple):
    name: str
    until: datetime.date


def acceptor_of(owner: str, until: str, today: datetime.date, usage: str) -> Acceptor:
    """`until` is a date, or a number of days such as `90d`."""
    if not owner.strip():
        raise InputError("an acceptance needs someone who accepts it", usage)
    try:
        days = re.fullmatch(r"\+?([0-9]{1,4})d", until.strip().lower())
        date = today + datetime.timedelta(int(days[1])) if days else parse_date(until)
    except InputError as error:
        is_meant_as_a_date = re.search(r"[0-9][-/.][0-9]", until)
        fault = error.message if is_meant_as_a_date else f"{shown(until)} is not a date or a number of days"
        raise InputError(f"the acceptance has no usable date: {fault}", usage) from None
    except OverflowError:
        raise InputError("the acceptance runs past the end of the calendar", usage) from None
    if date < today:
        raise InputError(f"the acceptance would have run out on {date}", f"give a day from {today} on")
    return Acceptor(owner.strip(), date)


def accept_command(keys: Sequence[str], where: str = "") -> str:
    words = ["posture", "accept", *keys, *(["--in", where] if where else [])]
    # If it is pasted as it is, `posture check` warns of each TODO.
    return f'{shlex.join(words)} --reason "TODO: why" --by "TODO: who" --until 90d'


class Decision(NamedTuple):
    acceptor: Acceptor
    reason: str | None
    basis: str | None

    @property
    def patch(self) -> Patch:
        name, until = self.acceptor
        values = {"reason": self.reason, "by": name, "until": until, "basis": self.basis}
        return {key: value for key, value in values.items() if value}


def add(
    edit: ProjectEdit, keys: Sequence[str], scopes: Sequence[str], is_shared: bool, decision: Decision
) -> list[str]:
    """Returns what to tell the user. One that is already written in that place is replaced."""
    assessment = edit.checked.assessment
    environments = _environments_in(assessment, scopes)
    decision = decision._replace(basis=decision.basis or "temporary")
    patches: list[tuple[Place, Patch]] = []
    lines = []
    for key in dict.fromkeys(keys):
        covered = _covered_by(key, environments, assessment)
        if is_shared:
            placed = [_shared(key, covered, assessment, decision)]
        else:
            placed = [(place, decision.patch) for place in _places_for(key, covered, scopes)]
        for place, patch in placed:
            users = [each for each in covered if _applies_to(place, each)]
            found = {each.merged.full_id: gaps_under(key, each) for each in users}
            patches.append((place, {**patch, **covers_patch(place, found)}))
        gaps = counted(sum(len(gaps_under(key, each)) for each in covered), "gap")
        by, until = decision.acceptor
        lines.append(f"{key}: accepted by {by} until {until}; the key matches {gaps} in {_names(covered)}")
        for old in written_acceptances(assessment).values():
            if any(address_of(old.place) == address_of(place) for place, _ in placed):
                was = old.acceptance
                lines.append(f'  It replaces one by {was.by} until {was.until}, which said: "{was.reason}"')
    warnings = _applied(edit, patches)
    if any(each.rule == "unused-acceptance" for each in warnings):
        lines.append(
            "An acceptance that is more specific, or is written closer to the gap, still comes first. "
            "Until you remove those, `posture check` warns:"
        )
    return [*lines, *_in_words(warnings)]


def renew(edit: ProjectEdit, keys: Sequence[str], scopes: Sequence[str], decision: Decision) -> list[str]:
    """Returns what to tell the user. No acceptance is shortened, and none is added."""
    assessment = edit.checked.assessment
    ids = {each.merged.full_id for each in _environments_in(assessment, scopes)}
    written = written_acceptances(assessment)
    known = {each.key for each in written.values()}
    for key in keys:
        if key not in known:
            fix = did_you_mean(key, known, "to add one, leave out `--renew`")
            raise InputError(f"there is no acceptance of {shown(key)}", fix)

    patches: list[tuple[Place, Patch]] = []
    lines = []
    (by, until), today = decision.acceptor, assessment.project.today
    for address, each in written.items():
        old, users = each.acceptance, _users_of(address, assessment) if scopes else set()
        is_due = (old.until - today).days <= NOTICE_DAYS
        if not (each.key in keys if keys else is_due) or (scopes and ids.isdisjoint(users)):
            continue
        start = f"{_where(each.place)}: {each.key}:"
        if not is_due:
            lines.append(f"{start} not renewed, since {old.until} is more than {NOTICE_DAYS} days away")
        elif scopes and not ids.issuperset(users):
            lines.append(f"{start} not renewed, since it also applies to {joined(sorted(users - ids))}")
        elif until <= old.until:
            lines.append(f"{start} not renewed, since it already runs until {old.until}")
        elif each.state not in ("valid", "expired") and not decision.basis:
            lines.append(f"{start} not renewed, since it is not valid; `posture check` says why")
        else:
            changed = {key: new for key, new in decision.patch.items() if getattr(old, key) != new}
            patches.append((each.place, changed))
            handed_over = f", by {old.by} -> {by}" if old.by != by else ""
            lines.append(f"{start} {old.until} -> {until}{handed_over}")
            lines += (
                f'  Its {key} was: "{getattr(old, key)}"' for key in ("reason", "basis") if key in changed
            )
    if not lines:
        return [f"No acceptance has run out, or will within {NOTICE_DAYS} days."]
    return [*lines, *_in_words(_applied(edit, patches))]


def _applied(edit: ProjectEdit, patches: list[tuple[Place, Patch]]) -> list[Finding]:
    """Returns the warnings that `posture check` will give about these acceptances."""
    edit.apply(patches)
    edit.require_valid()
    written = written_acceptances(edit.checked.assessment)
    places = [written[address_of(place)].place for place, _ in patches if address_of(place) in written]
    spans = {
        str(span)
        for place in places
        for span in (place.key_span(), place.value_span("until"), place.value_span("basis"))
    }
    about_them = [each for each in edit.checked.findings if str(each.span) in spans]
    for each in about_them:
        if each.rule == "invalid-acceptance":
            raise InputError(each.message, f"nothing was written; {each.help}")
    return [each for each in about_them if each.rule in _WORTH_SAYING]


def _in_words(warnings: list[Finding]) -> list[str]:
    return list(dict.fromkeys(f"{each.file}:{each.line}: {each.message}; {each.help}" for each in warnings))


def _where(place: Place) -> str:
    if place.settings:
        return place.document.source.path
    return "/".join(filter(None, [place.spec.id, place.environment]))


def _users_of(address: Address, assessment: Assessment) -> set[str]:
    return {
        environment.merged.full_id
        for environment in assessment.environments()
        if (each := environment.acceptances.get(str(address[-1]))) and address_of(each.place) == address
    }


def _environments_in(assessment: Assessment, scopes: Sequence[str]) -> list[AssessedEnvironment]:
    every = list(assessment.environments())
    names = dict.fromkeys(name for each in every for name in (each.place.spec.id, each.merged.full_id))
    for scope in scopes:
        if scope not in names:
            fix = f"write SURFACE or SURFACE/ENV, such as {listed(list(names)[:2])}"
            raise InputError(
                f"there is no surface or environment {shown(scope)}", did_you_mean(scope, names, fix)
            )
    return [each for each in every if not scopes or {each.place.spec.id, each.merged.full_id} & {*scopes}]


def _covered_by(
    key: str, environments: Sequence[AssessedEnvironment], assessment: Assessment
) -> list[AssessedEnvironment]:
    checklist = assessment.project.checklist
    known = [*ACCEPTABLE_RULES, *checklist.known, *sorted(checklist.wildcards)]
    if key not in known and not is_advisory_id(key):
        options = f"name a control, `layer.*` in quotes, an advisory id, {listed(ACCEPTABLE_RULES)}"
        raise InputError(f"{shown(key)} cannot be accepted", did_you_mean(key, known, options))
    having = [each for each in environments if gaps_under(key, each)]
    if not having:
        raise InputError(
            f"there is no gap for {shown(key)} to cover",
            "if a config has changed, run `posture sync` first; `posture check` lists the gaps",
        )
    if covered := [each for each in having if each.place.spec.surface.authority == "operator"]:
        return covered
    raise InputError(
        f"{_names(having)} is described by a third party", "only a system's operator can accept a risk"
    )


def _applies_to(place: Place, environment: AssessedEnvironment) -> bool:
    is_its_surface = place.settings is not None or place.spec is environment.place.spec
    return is_its_surface and place.environment in (None, environment.id)


def _places_for(key: str, covered: Sequence[AssessedEnvironment], scopes: Sequence[str]) -> list[Place]:
    if len(covered) > 1 and not scopes:
        raise InputError(
            f"{shown(key)} would cover gaps in {counted(len(covered), 'environment')}: {_names(covered)}",
            "choose with `--in SURFACE` or `--in SURFACE/ENV`, or write it once for all with `--shared`",
        )
    holders = []
    for each in covered:
        spec = each.place.spec
        # An environment's own lapsed acceptance would override a new one for the whole surface.
        is_lapsed_here = key in each.merged.written.accepted and not each.acceptances[key].is_valid
        if len(spec.surface.environments) == 1:
            is_for_surface = bool(spec.surface.accepted and not each.merged.written.accepted)
        else:
            is_for_surface = spec.id in scopes and not is_lapsed_here
        holders.append(Place(spec) if is_for_surface else each.place)
    return [holder.child("accepted", key) for holder in dict.fromkeys(holders)]


def _shared(
    key: str, covered: Sequence[AssessedEnvironment], assessment: Assessment, decision: Decision
) -> tuple[Place, Patch]:
    project = assessment.project
    earlier = project.settings.accepted[key].surfaces if key in project.settings.accepted else ()
    ids = tuple(dict.fromkeys(each.place.spec.id for each in covered))
    others = [name for name in earlier if name not in ids]
    if others and any(gaps_under(key, each) for each in _environments_in(assessment, others)):
        raise InputError(
            f"posture.yaml already accepts {shown(key)} for {listed(others, 'and')}",
            "name those with `--in` too, or leave out `--shared`",
        )
    surfaces = tuple(dict.fromkeys((*earlier, *ids)))
    place = Place(covered[0].place.spec, ("accepted", key), project.settings_document)
    return place, {**decision.patch, **({"surfaces": surfaces} if surfaces != earlier else {})}


def _names(environments: Sequence[AssessedEnvironment]) -> str:
    names = [each.merged.full_id for each in environments]
    more = len(names) - _MOST_NAMED
    return joined([*names[:_MOST_NAMED], *([f"{more} more"] if more > 0 else [])])
