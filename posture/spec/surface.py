"""Models of a surface and its environments."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, WrapValidator, model_validator

from posture.reading import limits
from posture.spec.answers import Acceptance, AnswerEntry
from posture.spec.boundaries import Boundary, NoBoundaries, boundaries_or_word
from posture.spec.evidence import WEB_URL, EvidenceEntry
from posture.spec.monitoring import Claim, Detection
from posture.spec.vocabulary import (
    Authority,
    Capability,
    Execution,
    Intent,
    Sensitivity,
    Submitters,
    Visibility,
)
from posture.validation.fields import (
    Date,
    Entries,
    Flag,
    FormatVersion,
    Id,
    Many,
    PastDate,
    Prose,
    Reference,
    at_least_one,
    choice,
    matching,
)
from posture.validation.model import BadValueError, Model

# To pydantic this is a mapping with a wrapper, because a union would give one error per alternative.
if TYPE_CHECKING:
    Boundaries: TypeAlias = dict[str, Boundary] | NoBoundaries
else:
    Boundaries = Annotated[dict[Id, Boundary], WrapValidator(boundaries_or_word)]

_ChecklistId: TypeAlias = Literal["layered-defense@1"]
_Contact = Annotated[
    str,
    matching(
        rf"{WEB_URL}|(?:mailto:)?[^\s@:<>\"]+@[^\s@:<>\"]+",
        "a URL or an email address",
        "write it as https://example.org/security or security@example.org",
    ),
]
_EnvironmentName = Annotated[
    str,
    matching(r"[^/\\]+[/\\][^/\\]+", "an environment's full name", "write it as `surface-id/environment-id`"),
    AfterValidator(lambda name: name.replace("\\", "/")),
]
_UNLESS_INHERITED = {
    "name": "what readers see",
    "execution": "`runs`, `may-run` or `parsed`",
    "boundaries": "a mapping, innermost first, or `none`, or `unknown`",
}


class Owner(Model):
    """Who maintains the spec."""

    name: Prose = Field(description="A team or a person.")
    contact: _Contact = Field(description="A URL or an email address.")


class UntrustedCode(Model):
    """The code that the surface handles."""

    what: Prose = Field(description="What is submitted.")
    submitters: Annotated[Submitters, choice(Submitters)] = Field(
        description="Who can submit: `anyone`, `registered`, `vetted`, `internal` or `unknown`."
    )


class Attacker(Model):
    """Capability sets the bar. Intent is shown, and never lowers a requirement."""

    name: Prose = Field(description="What readers see.")
    capability: Annotated[Capability, choice(Capability)] = Field(
        description="`accidents`, `known-exploits` or `novel-exploits`."
    )
    automated: Flag = Field(False, description="Whether it can try without tiring. Default: false.")
    intent: Annotated[Intent, choice(Intent)] = Field(
        "unknown", description="`hostile`, `indifferent` or `unknown` (the default)."
    )
    since: Date | None = Field(None, description="The day from which it has had this capability.")


class Asset(Model):
    """Something worth protecting."""

    name: Prose = Field(description="What readers see.")
    sensitivity: Annotated[Sensitivity, choice(Sensitivity)] = Field(description="`low` or `high`.")


class Environment(Model):
    """One distinct place where the surface handles the code."""

    name: Prose | None = Field(None, description="What readers see. Required unless inherited.")
    summary: Prose | None = Field(None, description="What happens here.")
    inherits: _EnvironmentName | None = Field(
        None,
        description="`surface-id/environment-id`: start from that environment, and override entry by entry.",
    )
    execution: Annotated[Execution, choice(Execution)] | None = Field(
        None,
        description="`runs`, `may-run` (checked as `runs`) or `parsed` (read, never run). "
        "Required unless inherited.",
    )
    boundaries: Boundaries | None = Field(
        None,
        description="Boundaries by id, innermost first; or `none`; or `unknown`. Required unless inherited.",
    )
    reaches: Many[Reference] = Field((), description="Assets that the code can reach by design.")
    evidence: Many[Reference] = Field(
        (),
        description="Evidence ids for the statements above. A probe record here is held against all answers.",
    )
    controls: Entries[str, AnswerEntry] = Field(
        default_factory=dict, description="Answers by control id. They override the surface's."
    )
    accepted: Entries[str, Acceptance] = Field(
        default_factory=dict, description="Acceptances. They override the surface's."
    )
    detections: Entries[Id, Detection] = Field(default_factory=dict, description="Detections by id.")
    claims: Entries[Id, Claim] = Field(default_factory=dict, description="Claims by id.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for key, meaning in _UNLESS_INHERITED.items():
            if self.inherits is None and getattr(self, key) is None:
                raise BadValueError(f"this environment has no `{key}`", f"add `{key}`: {meaning}", key)
        return self


def _not_too_many(environments: Any) -> Any:
    if len(environments) > limits.ENVIRONMENTS:
        raise BadValueError(f"there are more than {limits.ENVIRONMENTS} environments", "split the surface")
    return at_least_one(environments)


class Surface(Model):
    """One place where a team takes in other people's code. Each spec file holds one."""

    format: FormatVersion = Field(description="Always `1`.")
    id: Id = Field(description="Unique in the project. It names the page.")
    name: Prose = Field(description="The page's title.")
    summary: Prose = Field(description="What the surface does, in a sentence or two.")
    notice: Prose | None = Field(None, description="A caveat to show wherever the surface is published.")
    checklist: Annotated[_ChecklistId, choice(_ChecklistId)] = Field(
        "layered-defense@1", description="`layered-defense@1`, which stays the default in every release."
    )
    authority: Annotated[Authority, choice(Authority)] = Field(
        description="`operator` (you run it) or `third-party` (an outside reading of public sources)."
    )
    visibility: Annotated[Visibility, choice(Visibility)] = Field(
        "public", description="`public` (the default) or `internal`: checked, but never published."
    )
    owner: Owner = Field(description="Who maintains this spec: `name` and `contact`.")
    reviewed: PastDate = Field(description="The day on which someone last read it against the real system.")
    untrusted_code: UntrustedCode = Field(description="The code that comes in: `what` and `submitters`.")
    attackers: Annotated[Entries[Id, Attacker], AfterValidator(at_least_one)] = Field(
        description="One or more attackers by id, each with `name` and `capability`."
    )
    assets: Entries[Id, Asset] = Field(default_factory=dict, description="Assets by id.")
    out_of_scope: Many[Prose] = Field((), description="What this spec leaves out.")
    open_questions: Many[Prose] = Field((), description="What its authors could not settle.")
    evidence: Entries[Id, EvidenceEntry] = Field(default_factory=dict, description="Evidence by id.")
    controls: Entries[str, AnswerEntry] = Field(
        default_factory=dict,
        description="Answers by control id, for every environment to which each applies.",
    )
    accepted: Entries[str, Acceptance] = Field(
        default_factory=dict, description="Acceptances by control, `layer.*`, rule or advisory id."
    )
    environments: Annotated[Entries[Id, Environment], AfterValidator(_not_too_many)] = Field(
        description="One or more environments by id."
    )
