"""The text of a first spec."""

import datetime
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from posture.assess.acceptances import gaps_under
from posture.assess.result import AssessedEnvironment
from posture.authoring.accepting import Acceptor
from posture.authoring.sandbox import Sandbox
from posture.authoring.settling import first_answer
from posture.authoring.yaml_text import Value, comment, inline, scalar, wrapped_list
from posture.deploy.formats import FORMATS
from posture.spec.checklist import Control, EnvironmentClass
from posture.spec.vocabulary import Status

_GAP_REASON = "Open when this spec was started, and still to be worked through."
_DEPTH_REASONS = {
    "no-boundary": "No boundary was known to hold the code when this spec was started.",
    "single-barrier": "Only one barrier was known when this spec was started.",
}


class DraftAnswer(NamedTuple):
    control: Control
    status: Status
    by: str = ""


class Draft(NamedTuple):
    id: str
    folder: str
    sandbox: Sandbox
    controls: Mapping[EnvironmentClass, Mapping[str, Control]]
    """The controls to answer, for each class of environment."""
    today: datetime.date
    acceptor: Acceptor | None
    schema_path: str
    """From the spec's own folder."""

    @property
    def path(self) -> str:
        return posixpath.normpath(f"{self.folder}/{self.id}.yaml")

    @property
    def environment_id(self) -> str:
        name = target_id(self.sandbox)
        # A key that starts with `x-` is not read.
        return name if name and not name.startswith("x-") else "main"

    def answers(self) -> Iterator[DraftAnswer]:
        sandbox = self.sandbox
        for control in self.controls[sandbox.environment_class].values():
            if settled := first_answer(control.id, sandbox.boundaries, sandbox.reports):
                yield DraftAnswer(control, settled.status, settled.by)
            else:
                yield DraftAnswer(control, "unknown")

    def text(self, assessed: AssessedEnvironment | None = None) -> str:
        """The acceptor, if there is one, accepts the gaps that were `assessed`."""
        return render(
            "spec.yaml.j2",
            draft=self,
            sandbox=self.sandbox,
            answers=list(self.answers()),
            accepted=_acceptances(assessed, self.acceptor) if assessed and self.acceptor else {},
            schema_url=quote(self.schema_path, errors="surrogateescape"),
        )


def _acceptances(environment: AssessedEnvironment, acceptor: Acceptor) -> dict[str, Value]:
    terms: dict[str, Value] = {"by": acceptor.name, "until": acceptor.until, "basis": "temporary"}
    accepted: dict[str, Value] = {}
    if gaps := tuple(gaps_under("control-gap", environment)):
        accepted["control-gap"] = {"reason": _GAP_REASON, **terms, "covers": gaps}
    if concern := environment.depth_concern:
        accepted[concern] = {"reason": _DEPTH_REASONS[concern], **terms}
    return accepted


def target_id(sandbox: Sandbox) -> str:
    """An id from the name of a bound service, job, unit or workload; empty if there is none."""
    for report in sandbox.reports.values():
        name = (report.target or "").removesuffix(".service")
        is_numbered = report.format in ("command", "web") and re.fullmatch(r"[a-z]+-[0-9]+", name)
        # A Kubernetes target is Kind/name[/container].
        if (
            FORMATS[report.format].names_targets
            and not is_numbered
            and (id := id_from(name.split("/")[:2][-1]))
        ):
            return id
    return ""


def id_from(name: str) -> str:
    """The nearest valid id; empty if the name has no Latin letter or digit."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return "-".join(re.findall("[a-z0-9]+", unaccented.lower()))[:60].strip("-")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def title_of(id: str) -> str:
    return id.replace("-", " ").capitalize()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("posture.authoring"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        scalar=scalar, inline=inline, wrapped_list=wrapped_list, comment=comment, title_of=title_of
    )
    return environment
