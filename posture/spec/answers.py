"""Models of answers and acceptances."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from posture.reading.tree import Text, map_at
from posture.spec.vocabulary import ELSEWHERE, AcceptanceBasis, Status
from posture.validation.fields import Date, Flag, Many, Prose, Reference, choice
from posture.validation.model import BadValueError, Model

_NOT_APPLICABLE = ("n/a", "na", "n.a.", "n-a", "notapplicable")
_HOW = {
    "enforced": "name the mechanism",
    "partial": "say what is in place and what is missing",
    "planned": "say what is planned",
    "absent": "say what is missing",
    "not-applicable": "say why it does not apply",
}


def _credit(by: str) -> str:
    return ELSEWHERE if by.lower() == ELSEWHERE else by


class Answer(Model):
    """What is true of one control. `unknown` alone is short for `{status: unknown}`."""

    status: Annotated[Status, choice(Status, dict.fromkeys(_NOT_APPLICABLE, "not-applicable"))] = Field(
        description="`enforced`, `partial`, `planned`, `absent`, `unknown` or `not-applicable`."
    )
    how: Prose | None = Field(
        None,
        description="The mechanism, what is missing, or why it does not apply. Only `unknown` needs none.",
    )
    by: Annotated[Reference, AfterValidator(_credit)] | None = Field(
        None,
        description="The boundary that enforces it, or `elsewhere`. "
        "Without it, the answer is checked against the innermost config.",
    )
    evidence: Many[Reference] = Field((), description="Evidence ids that support the answer.")
    disputed_by: Many[Reference] = Field((), description="Evidence ids that disagree with it.")
    internal: Prose | None = Field(None, description="A note that is never published.")
    withheld: Flag | None = Field(
        None, description="If true, the answer is checked as usual but published only as `withheld`."
    )

    @model_validator(mode="after")
    def _explained(self) -> Self:
        if self.how is None and self.status != "unknown":
            raise BadValueError(
                f"an answer of `{self.status}` needs `how`", f"add `how`, and {_HOW[self.status]}", "how"
            )
        return self


def _long_form(node: object) -> object:
    if not isinstance(node, Text):
        return node
    if node.is_null:
        raise BadValueError("this control has no answer", "give it `status` and `how`, or write `unknown`")
    if node.strip().lower() != "unknown":
        raise BadValueError(
            "only `unknown` can stand alone as an answer", "write `status` and `how` below the control"
        )
    answer = map_at(node.span)
    answer["status"] = node
    return answer


AnswerEntry = Annotated[Answer, BeforeValidator(_long_form)]


class Acceptance(Model):
    """Someone owns a gap until a date. The gap stays on the page, with this beside it."""

    reason: Prose = Field(description="Why the gap can be lived with.")
    by: Prose = Field(description="Who accepts it.")
    until: Date = Field(description="The last day on which this holds.")
    basis: Annotated[AcceptanceBasis, choice(AcceptanceBasis)] = Field(
        description="`compensated`, `low-impact`, `unlikely` or `temporary`."
    )
