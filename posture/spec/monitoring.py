"""Models of detections, drills and claims."""

import datetime
from typing import Annotated, Self

from pydantic import Field, model_validator

from posture.spec.vocabulary import Sensor
from posture.validation.fields import (
    Count,
    Date,
    Many,
    OneOrMore,
    PastDate,
    Positive,
    Prose,
    Reference,
    choice,
)
from posture.validation.model import BadValueError, Model


class Drill(Model):
    """Harmless events that were staged to see whether a detection notices."""

    date: PastDate = Field(description="The day of the drill.")
    staged: Positive = Field(description="How many events were staged; at least 1.")
    caught: Count = Field(description="How many of them were noticed.")

    @model_validator(mode="after")
    def _caught_at_most_staged(self) -> Self:
        if self.caught > self.staged:
            raise BadValueError(
                f"the drill caught {self.caught} events, but staged only {self.staged}",
                "correct one of the two numbers",
                "caught",
            )
        return self


class Detection(Model):
    """How an escape would be noticed."""

    signal: Prose = Field(description="What the sensor would see.")
    watches: OneOrMore[Reference] = Field(description="The boundaries whose failure it would show.")
    sensor: Annotated[Sensor, choice(Sensor)] = Field(
        description="`inside` or `outside` of the code's reach after an escape."
    )
    since: Date = Field(description="The day on which it began.")
    until: Date | None = Field(None, description="The day on which it ended, if it has.")
    evidence: Many[Reference] = Field((), description="Evidence ids that show that it is there.")
    drills: Many[Drill] = Field((), description="Each drill, failed ones too.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        _require_order(self.since, self.until)
        return self


class Claim(Model):
    """A track record, such as "no escapes in ten years"."""

    statement: Prose = Field(description="The claim, as you would say it.")
    since: PastDate = Field(description="The start of the period.")
    until: PastDate = Field(description="Its end.")
    incidents: Count = Field(description="How many incidents it had.")
    falsified_by: Prose | None = Field(None, description="What would show the claim to be wrong.")
    detected_by: Many[Reference] = Field((), description="The detections that would have noticed.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        _require_order(self.since, self.until)
        return self


def _require_order(since: datetime.date, until: datetime.date | None) -> None:
    if until is not None and since > until:
        raise BadValueError(
            f"`since` ({since}) is after `until` ({until})", "correct one of the dates", "since"
        )
