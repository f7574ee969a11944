"""Models of boundaries, and of the config and component that they name."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    model_validator,
)

from posture.reading import limits
from posture.reading.tree import is_null
from posture.spec.vocabulary import ELSEWHERE, BoundaryKind, ConfigFormat
from posture.validation.fields import (
    FilePath,
    Many,
    OneOrMore,
    Prose,
    Reference,
    choice,
    is_flag,
    matching,
    text_of,
)
from posture.validation.model import BadValueError, Model

NoBoundaries: TypeAlias = Literal["none", "unknown"]


def _variable(value: object) -> str:
    return "" if is_null(value) else str(value) if isinstance(value, str) else text_of(value)


def _bypass(value: object) -> str:
    if is_null(value) or is_flag(text_of(value)):
        raise BadValueError(
            "`bypassed` takes a sentence", "say how the code can go around it; remove the key if it cannot"
        )
    return text_of(value)


_Variable = Annotated[
    str, PlainValidator(_variable), WithJsonSchema({"type": ["string", "number", "boolean", "null"]})
]


class Config(Model):
    """The files that really configure a boundary. `posture check` holds the answers against them."""

    format: Annotated[ConfigFormat, choice(ConfigFormat)] = Field(
        description="`compose`, `kubernetes`, `systemd`, `github-actions`, `nsjail`, `oci` or `firecracker`."
    )
    files: OneOrMore[FilePath] = Field(description="Paths from the project folder, merged in this order.")
    target: Reference | None = Field(
        None, description="A service, a job or `Kind/name[/container]`. Needed if there are several."
    )
    variables: dict[str, _Variable] = Field(
        default_factory=dict, description="Values for placeholders. The checker's environment is never read."
    )
    overridden: Many[Reference] = Field(
        (),
        description="Controls that the launcher changes at run time. The config never confirms these.",
    )


class Component(Model):
    """The software that a boundary is made of, for matching advisories."""

    purl: Annotated[
        str,
        matching(
            r"(?i:pkg):/*[A-Za-z][\w.+-]*/\S+", "a package URL", "write it as `pkg:TYPE/NAMESPACE/NAME`"
        ),
    ] = Field(description="Its package URL, such as `pkg:github/google/gvisor`.")
    version: Prose = Field(description="The version that is deployed.")


class Boundary(Model):
    """One barrier around the code."""

    kind: Annotated[BoundaryKind, choice(BoundaryKind, {"micro-vm": "microvm"})] = Field(
        description="`process`, `container`, `userspace-kernel`, `microvm`, `vm`, `wasm`, "
        "`language-isolate`, `browser` (the visitor's own) or `other`."
    )
    name: Prose = Field(description="What readers see.")
    how: Prose | None = Field(None, description="How it works.")
    protects: Many[Reference] = Field(
        (), description="Assets that come within reach once this boundary and all inside it have failed."
    )
    evidence: Many[Reference] = Field((), description="Evidence ids that show that it is there.")
    component: Component | None = Field(None, description="The software that it is made of.")
    rests_on: Reference | None = Field(None, description="Another boundary that fails along with this one.")
    bypassed: Annotated[str, BeforeValidator(_bypass)] | None = Field(
        None,
        description="How the code can go around it, or that it only prevents accidents. It adds no depth.",
    )
    config: Config | None = Field(None, description="The files that configure it.")

    @model_validator(mode="after")
    def _other_is_bypassed(self) -> Self:
        if self.kind == "other" and self.bypassed is None:
            raise BadValueError(
                "a boundary of kind `other` needs `bypassed`",
                "add `bypassed` and say what it does not stop, or choose the kind that it really is",
                "bypassed",
            )
        return self


def boundaries_or_word(node: Any, as_mapping: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(node, str) and node.strip().lower() in ("none", "unknown"):
        return node.strip().lower()
    if not isinstance(node, dict) or not node:
        raise BadValueError(
            "`boundaries` must be a mapping of boundaries, or `none`, or `unknown`",
            "write each as `id:` with its `kind` and `name` below it, innermost first, and no leading dash",
        )
    if len(node) > limits.BOUNDARIES:
        raise BadValueError(f"there are more than {limits.BOUNDARIES} boundaries", "list only real barriers")
    if ELSEWHERE in node:
        raise BadValueError(
            "`elsewhere` cannot be a boundary's id: `by` uses that word", "rename it", ELSEWHERE
        )
    return as_mapping(node)
