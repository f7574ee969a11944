"""Changes to the acceptances in force in one environment."""

from collections.abc import Sequence
from dataclasses import replace

from posture.assess.acceptances import concerns_advisories, within
from posture.assess.result import AssessedAcceptance, AssessedAnswer, AssessedEnvironment, AssessedSurface
from posture.diff.change import PRESENT, Recorder, Topic, paired
from posture.findings import Span


class AcceptanceComparer:
    def __init__(self, before: AssessedSurface, after: AssessedSurface, publishes_advisories: bool) -> None:
        self._shared_before = {
            each.key: each for each in before.acceptances if each.place.environment is None
        }
        self._earlier = before.environments
        self._environments = [*before.environments.values(), *after.environments.values()]
        self._publishes_advisories = publishes_advisories

    def compare(
        self, before: AssessedEnvironment | None, after: AssessedEnvironment, recorder: Recorder
    ) -> None:
        """A new environment starts from what its surface accepted for every environment."""
        earlier = before.acceptances if before else self._shared_before
        sides = [each for each in (before, after) if each]
        for key, old, new in paired(earlier, after.acceptances):
            # One that was added to the surface, or taken from it, is listed once and not per environment.
            is_shared = not (old and new) and not any(each.place.environment for each in (old, new) if each)
            is_own = all(each.place.environment for each in (old, new) if each)
            noting = replace(
                recorder,
                environment=None if is_shared else after.id,
                topic=Topic(is_advisory=concerns_advisories(key)),
            ).hiding(self._is_hidden(key, sides if is_own else ()))
            _compare_ends(key, old, new, noting)
            if old and new:
                basis = noting.about(key, old, new, new.place.value_span("basis"))
                basis.rank(
                    "acceptance basis", lambda each: each.acceptance.basis, lambda each: -_could_stand(each)
                )
                self._compare_lists(old, new, after, replace(noting, environment=after.id))
        if before:
            self._compare_takeovers(before, after, recorder)
        else:
            self._note_unseen_gaps(after, recorder)

    def _compare_lists(
        self, old: AssessedAcceptance, new: AssessedAcceptance, after: AssessedEnvironment, recorder: Recorder
    ) -> None:
        """Adding a gap to `covers` accepts it, and removing `covers` accepts whatever comes."""
        if (listed := old.acceptance.covers) is None or listed == new.acceptance.covers:
            return
        if new.gaps is None:
            recorder.about(new.key, "those listed", "all", new.place.key_span()).record(
                "gaps covered", "weaker"
            )
        for gap in (new.gaps or set()) - (within(after.merged, old).gaps or set()):
            is_advisory = concerns_advisories(new.key)
            _compare_ends(gap, None, new, recorder if is_advisory else recorder.hiding(self._is_hidden(gap)))

    def _note_unseen_gaps(self, new: AssessedEnvironment, recorder: Recorder) -> None:
        """Whoever accepted a surface's gaps had not seen those that a new environment brings."""
        inherits = new.merged.written.inherits
        parents = [each for each in self._earlier.values() if each.merged.full_id == inherits]
        seen = parents or list(self._earlier.values())
        for control, answer in new.answers.items():
            worst_seen = max((_how_bad(each.answers.get(control)) for each in seen), default=0)
            if answer.in_class and self._is_old(answer.acceptance) and _how_bad(answer) > worst_seen:
                span = (
                    answer.contradictions[0].verdict.span if answer.contradictions else new.place.key_span()
                )
                _note_unseen(control, span, recorder.hiding(self._is_hidden(control)))
        concern = new.depth_concern
        if (
            concern
            and self._is_old(new.depth_acceptance)
            and all(each.depth_concern != concern for each in seen)
        ):
            _note_unseen(concern, new.place.key_span(), recorder)

    def _is_old(self, accepted: AssessedAcceptance | None) -> bool:
        return bool(accepted and not accepted.place.environment and accepted.key in self._shared_before)

    def _compare_takeovers(
        self, before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder
    ) -> None:
        """Removing a gap's own acceptance lengthens it, if a broader one that runs longer takes over."""
        for control, answer in after.answers.items():
            old, new = (
                before.answers[control].acceptance if control in before.answers else None,
                answer.acceptance,
            )
            if old and new and old.key != new.key and new.acceptance.until > old.acceptance.until:
                _compare_ends(control, old, new, recorder.hiding(self._is_hidden(control)))

    def _is_hidden(self, key: str, covered: Sequence[AssessedEnvironment] = ()) -> bool:
        """An environment's own acceptance speaks only of the `covered` one. Any other may speak of all."""
        if concerns_advisories(key):
            return not self._publishes_advisories
        return any(environment.withholds(key) for environment in covered or self._environments)


def _how_bad(answer: AssessedAnswer | None) -> int:
    """Returns 0 for no gap, 1 if its config confirms it anyway, 3 if it is known to be there, and else 2."""
    if answer is None or not answer.is_gap:
        return 0
    if answer.contradictions or answer.status == "absent":
        return 3
    return 1 if answer.config and answer.config.verdict.outcome == "holds" else 2


def _note_unseen(gap: str, span: Span, recorder: Recorder) -> None:
    reason = "the acceptance that covers it is older than this environment"
    recorder.about(gap, None, PRESENT, span, reason).record("gap", "weaker")


def _compare_ends(
    subject: str, old: AssessedAcceptance | None, new: AssessedAcceptance | None, recorder: Recorder
) -> None:
    recorder.about(subject, old, new, new.place.value_span("until") if new else None).rank(
        "accepted until",
        lambda each: each and each.acceptance.until,
        lambda each: -each.acceptance.until.toordinal() if each else 0,
    )


def _could_stand(accepted: AssessedAcceptance) -> bool:
    return accepted.state in ("valid", "expired")
