"""What is published of one environment's bound configs: their files, their lines and their grants."""

import re
from itertools import pairwise

from posture.assess.result import AssessedBoundary, AssessedEnvironment
from posture.assess.withholding import gives_away
from posture.deploy import controls
from posture.deploy.model.grants import Grant
from posture.deploy.verdict import Verdict
from posture.findings import Span
from posture.text import mid_sentence
from posture.view import model as view
from posture.view.grants import listed_grants, public_reason
from posture.view.links import file_url, without_credentials
from posture.view.revision import WorkTree

_WITHOUT_DETAIL = {
    "holds": "the files bear this out; the setting is left out, as a related answer is withheld",
    "contradicted": "the files show this gap; the setting is left out, as a related answer is withheld",
}


class BoundConfigs:
    def __init__(self, environment: AssessedEnvironment, checkout: WorkTree) -> None:
        self._environment, self._checkout = environment, checkout
        # A boundary that a runtime provides is spoken for by the nearest config inside it.
        self._nearest: dict[str, AssessedBoundary | None] = {}
        nearest = None
        for name, each in environment.boundaries.items():
            self._nearest[name] = nearest = each if each.boundary.config else nearest
        self._around = {
            inner: outer.boundary.name
            for (inner, _), (_, outer) in pairwise(environment.boundaries.items())
            if outer.config and outer.assurance == "configured" and not (outer.is_open or outer.may_be_open)
        }

    def config(self, boundary: AssessedBoundary) -> view.PublicConfig | None:
        written, recorded = boundary.boundary.config, boundary.recorded
        if written is None:
            return None
        return view.PublicConfig(
            format=written.format,
            files=tuple(written.files),
            readable=bool(boundary.config),
            urls=tuple(self._url(boundary.id, path) for path in written.files),
            repo=written.repo and without_credentials(written.repo),
            commit=written.commit,
            commit_date=recorded.commit_date if recorded else None,
            checked_on=recorded.date if recorded else None,
            at_head=recorded.head if recorded else None,
        )

    def observation(
        self, verdict: Verdict, boundary: str | None, control: str = ""
    ) -> view.PublicObservation:
        bound = self._nearest.get(boundary or "")
        publish = bool(bound and bound.boundary.config and bound.boundary.config.publish)
        reason, span = public_reason(control, verdict, publish=publish), verdict.span
        if control and gives_away(self._environment, control, verdict):
            reason = _WITHOUT_DETAIL["holds" if verdict.outcome == "holds" else "contradicted"]
            span = (bound and bound.config and bound.config.span) or Span(span.source)
        path, line = span.path, span.line
        url = self._url(boundary, path, line) if boundary else None
        return view.PublicObservation(
            "config", self._in_place(reason, boundary), path, line, boundary, None, url
        )

    def grants(self, boundary: AssessedBoundary) -> tuple[view.PublicGrant, ...] | None:
        written, report = boundary.boundary.config, boundary.config
        if not (written and written.publish and report):
            return None
        return tuple(self.grant(boundary.id, each) for each in listed_grants(report, self._environment))

    def grant(self, boundary: str, grant: Grant) -> view.PublicGrant:
        path, line = grant.span.path, grant.span.line
        value = self._in_place(grant.value, boundary)
        return view.PublicGrant(grant.kind, value, path, line, self._url(boundary, path, line), boundary)

    def _in_place(self, text: str, boundary: str | None) -> str:
        """What an inner layer's config calls the host is the layer around it."""
        around = self._around.get(boundary or "")
        return re.sub(r"\bthe host\b", lambda _: mid_sentence(around), text) if around else text

    def withholds_grants(self) -> bool:
        """It depends only on which answers are withheld, and so never shows that there is such a grant."""
        return any(map(self._environment.withholds, (*controls.ALL, "resources.storage")))

    def _url(self, boundary: str, path: str, line: int | None = None) -> str | None:
        bound = self._nearest.get(boundary)
        written = bound.boundary.config if bound else None
        if (
            not bound
            or not written
            or path not in (*written.files, *(bound.config.paths if bound.config else ()))
        ):
            return None
        if written.repo and written.commit:
            return file_url(written.repo, written.commit, path, (line, line) if line else None)
        return self._checkout.url(path, line)
