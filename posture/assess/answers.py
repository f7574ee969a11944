"""Holds each answer against the configs, probe records and tests of its environment."""

from collections.abc import Mapping, Sequence

from posture.assess.acceptances import first_of
from posture.assess.evidence import EvidenceIndex
from posture.assess.result import (
    AssessedAcceptance,
    AssessedAnswer,
    AssessedBoundary,
    AssessedEvidence,
    Observation,
    digest_of,
)
from posture.deploy.controls import NETWORK
from posture.deploy.verdict import Outcome, Verdict
from posture.records import record
from posture.spec.checklist import Checklist, keys_accepting
from posture.spec.merging import MergedAnswer, MergedEnvironment
from posture.spec.model import SETTLED_BY, Answer
from posture.spec.vocabulary import GAPS, Assurance, Status

_UNEXPLAINED_GAP = "The spec gives no reason, and the config does not show this gap."
_CLAIMS_PROTECTION = ("enforced", "partial", "not-applicable")


@record
class _ConfigCheck:
    config: Observation | None
    refuted_by: Observation | None
    contradictions: tuple[Observation, ...] = ()
    not_repeated: tuple[Observation, ...] = ()


_NO_CONFIG = _ConfigCheck(None, None)


def as_sentence(clause: str) -> str:
    """A first word such as `seccomp=unconfined` or `hostPID` is a name, and keeps its case."""
    first_word = clause.partition(" ")[0]
    start = clause[:1].upper() if first_word.isalpha() and first_word.islower() else clause[:1]
    return f"{start}{clause[1:].rstrip('.')}."


def _in_words_of(config: Observation | None, status: Status) -> tuple[str | None, Observation | None]:
    """For an answer that has no words of its own: those of the config, if it settles the answer."""
    if config and config.verdict.outcome == SETTLED_BY.get(status):
        return as_sentence(config.verdict.reason), config
    return _UNEXPLAINED_GAP if status == "absent" else None, None


def _verdict_of(evidence: AssessedEvidence, control: str) -> Verdict | None:
    """A probe record names its controls, whereas a test speaks for whichever answer cites it."""
    if evidence.probe:
        return evidence.probe.verdicts.get(control)
    if evidence.test and evidence.test.result in ("passed", "failed"):
        outcome: Outcome = "holds" if evidence.test.result == "passed" else "contradicted"
        return Verdict(outcome, evidence.test.summary, evidence.place.value_span("name"))
    return None


class AnswerJudge:
    def __init__(
        self,
        environment: MergedEnvironment,
        boundaries: Mapping[str, AssessedBoundary],
        evidence: Sequence[AssessedEvidence],
        acceptances: Mapping[str, AssessedAcceptance],
        checklist: Checklist,
        index: EvidenceIndex,
    ) -> None:
        self._environment = environment
        self._acceptances = acceptances
        self._controls = checklist.known
        self._applicable = checklist.by_class[environment.environment_class]
        self._index = index
        self._boundaries = boundaries
        self._positions = {name: position for position, name in enumerate(boundaries)}
        self._innermost = next((name for name, each in boundaries.items() if each.boundary.config), None)
        self._by_control: dict[str, list[Observation]] = {}
        for name, boundary in boundaries.items():
            for control, verdict in boundary.config.verdicts.items() if boundary.config else ():
                self._by_control.setdefault(control, []).append(Observation(verdict, name))
        self._records = [item for item in evidence if item.probe]
        self._boundary_records = [
            item for each in boundaries.values() for item in each.evidence if item.probe
        ]
        self.outdated = {item.place: item for item in self._records if not self._fits(item)}

    def assess(self, control: str, entry: MergedAnswer) -> AssessedAnswer:
        answer = entry.answer
        evidence = self._index.lookup(entry.section.spec, answer.evidence) if answer.evidence else ()
        disputed_by = self._index.lookup(entry.section.spec, answer.disputed_by) if answer.disputed_by else ()
        is_cited = bool(evidence) and any(item.is_support for item in evidence)

        is_checked = answer.by or control in self._by_control
        checked = self._against_configs(control, answer, is_cited) if is_checked else _NO_CONFIG
        config, refuted_by, contradictions = checked.config, checked.refuted_by, checked.contradictions

        tested_by = None
        if evidence or disputed_by or self._records or self._boundary_records:
            refutations = self._observed(
                control, "contradicted", [*self._boundary_records, *evidence, *disputed_by]
            )
            contradictions = (*contradictions, *refutations)
            refuted_by = refuted_by or next(iter(refutations), None)
            # The answer rests on all the tests that it cites, so one that did not run leaves it untested.
            if not refutations and not any(each.test and each.state == "broken" for each in evidence):
                tested_by = self._confirmation(control, entry, evidence)

        assurance: Assurance = "cited" if is_cited else "asserted"
        if answer.status == "enforced" and refuted_by is None:
            if tested_by:
                assurance = "tested"
            elif config and config.verdict.outcome == "holds":
                assurance = "configured"

        is_gap = answer.status in GAPS
        how, how_from = (answer.how, None) if answer.how else _in_words_of(config, answer.status)
        return AssessedAnswer(
            self._controls[control],
            entry,
            answer.status,
            is_gap,
            entry.withheld,
            control in self._applicable,
            assurance,
            how,
            how_from,
            evidence,
            disputed_by,
            config,
            tested_by,
            contradictions,
            checked.not_repeated,
            None if is_gap else refuted_by,
            first_of(keys_accepting(control), self._acceptances) if is_gap else None,
        )

    def _against_configs(self, control: str, answer: Answer, is_cited: bool) -> _ConfigCheck:
        observed = self._by_control.get(control, ())
        credited = answer.by or self._innermost
        config, against = None, []
        for each in observed:
            config = each if each.boundary == credited else config
            if each.verdict.outcome == "contradicted":
                against.append(each)
        if answer.status == "unknown" and control in NETWORK:
            # A layer that lets traffic out lets it into the next one, so there the question is still open.
            outcomes = [each.verdict.outcome for each in observed]
            inner = observed[: outcomes.index("cannot-tell")] if "cannot-tell" in outcomes else ()
            if against and all(each in inner for each in against):
                return _ConfigCheck(observed[len(inner)], None, (), tuple(against))
        if config in against:
            return _ConfigCheck(config, config, tuple(against))
        if (boundary := self._boundaries.get(answer.by or "")) and (verdict := boundary.contradiction):
            missing_boundary = Observation(verdict, answer.by)
            return _ConfigCheck(config, missing_boundary, (missing_boundary, *against))
        if not against:
            return _ConfigCheck(config, None)

        # Otherwise `by` alone would be enough to get past a config that says the opposite.
        is_unbacked = (
            answer.by and not is_cited and not any(each.verdict.outcome == "holds" for each in observed)
        )
        written = boundary.boundary.config if boundary else None
        is_only_named = answer.status != "partial" and (written is None or written.format == "opaque")
        is_inner_credited = answer.status in _CLAIMS_PROTECTION and credited in self._positions

        outer = []
        if is_inner_credited and not (is_unbacked and is_only_named):
            position = self._positions[credited or ""]
            outer = [each for each in against if self._positions[each.boundary or ""] > position]
            against = [each for each in against if each not in outer]
        return _ConfigCheck(
            config, against[0] if against and is_unbacked else None, tuple(against), tuple(outer)
        )

    def _observed(self, control: str, outcome: str, further: Sequence[AssessedEvidence]) -> list[Observation]:
        records = {item.place: item for item in (*self._records, *further)}
        verdicts = ((item, _verdict_of(item, control)) for item in records.values())
        return [
            Observation(verdict, record=item)
            for item, verdict in verdicts
            if verdict and verdict.outcome == outcome
        ]

    def _confirmation(
        self, control: str, entry: MergedAnswer, evidence: Sequence[AssessedEvidence]
    ) -> Observation | None:
        is_about_this_sandbox = (
            entry.inherited_from is None or entry.inherited_from in self._environment.same_sandbox
        )
        for observation in self._observed(control, "holds", evidence if is_about_this_sandbox else ()):
            item = observation.record
            if item and not self._fits(item):
                self.outdated[item.place] = item
            elif item and item.state == "checked":
                return observation
        return None

    def _fits(self, evidence: AssessedEvidence) -> bool:
        """Whether a record that was tied to an environment is about this one, as it is configured now."""
        probe = evidence.probe
        if probe is None or (probe.subject is None and probe.config_digest is None):
            return True
        is_same_sandbox = probe.subject is None or probe.subject in self._environment.same_sandbox
        return is_same_sandbox and probe.config_digest == digest_of(self._boundaries)
