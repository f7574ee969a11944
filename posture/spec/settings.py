"""The model of posture.yaml."""

from pydantic import Field

from posture.validation.fields import FilePath, Flag, FormatVersion, Many, Positive
from posture.validation.model import Model


class Settings(Model):
    """The optional posture.yaml in the project folder."""

    format: FormatVersion = Field(description="Always `1`.")
    specs: FilePath = Field(
        "specs",
        description="The folder that is searched, at any depth, for `.yaml` and `.yml`. Default: `specs`.",
    )
    checklists: Many[FilePath] = Field(
        (), description="Your own checklist files, laid over the built-in one."
    )
    advisories: Many[FilePath] = Field((), description="OSV records: JSON files, folders or zip exports.")
    publish_advisories: Flag = Field(
        False, description="Whether pages say which advisories affect a boundary. Default: false."
    )
    review_days: Positive = Field(
        365, description="The age at which a review, drill or probe record is stale. Default: 365."
    )
