"""What the bound files say about the boundaries themselves: shown, contradicted or open."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from posture.deploy import controls
from posture.deploy.config import ConfigReport
from posture.deploy.model.grants import Capability, Mount, Power, Privilege
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.parsing.placeholders import is_unset, shown
from posture.deploy.rules.openings import opening_in
from posture.deploy.verdict import Verdict
from posture.findings import Span
from posture.spec.model import Boundary
from posture.spec.project import Place
from posture.spec.vocabulary import BRINGS_A_KERNEL

# The first pattern that a runtime's name matches gives the kinds of boundary that it can be.
_KINDS_BY_NAME = {
    r"runsc|gvisor": ("userspace-kernel",),
    r"kata|firecracker|krun": ("microvm", "vm"),
    r"wasm|\bspin\b": ("wasm",),
    r"\b(runc|crun|youki|nvidia|sysbox|default)\b": ("container",),
}
_ANY_RUNTIME = ("container", "wasm", *BRINGS_A_KERNEL)


class BoundaryVerdict(NamedTuple):
    shown_by: Verdict | None = None
    contradiction: Verdict | None = None
    opening: Verdict | None = None
    may_be_open: bool = False


def kinds_of_runtime(name: str) -> tuple[str, ...]:
    """An administrator can give a runtime any name, so an unfamiliar one may be any kind."""
    known = (kinds for pattern, kinds in _KINDS_BY_NAME.items() if re.search(pattern, name.lower()))
    return next(known, _ANY_RUNTIME)


def boundary_verdicts(
    boundaries: Mapping[str, Boundary], reports: Mapping[str, ConfigReport], place: Place
) -> dict[str, BoundaryVerdict]:
    """`reports` leaves out the configs that could not be read. Those settle nothing."""
    verdicts = {}
    nearest: str | None = None
    # A line shows one boundary, however many entries point to it.
    used: set[tuple[str | None, str | None, str, int, bool]] = set()
    unclaimed: ConfigReport | None = None
    for name, boundary in boundaries.items():
        nearest = name if boundary.config else nearest
        own, report = reports.get(name), reports.get(nearest or "")
        verdict = BoundaryVerdict(
            opening=own.opening if own else None, may_be_open=bool(own and _may_open(own))
        )
        unclaimed = own if boundary.config else unclaimed
        if unclaimed and boundary.kind in BRINGS_A_KERNEL:
            # Leaving `runtime` out must not hide that the config leads past the runtime that it selects.
            if not own and unclaimed.opening and _selects_a(boundary.kind, unclaimed):
                verdict = verdict._replace(opening=_opening_past_the_kernel(unclaimed))
            unclaimed = None
        if boundary.runtime and nearest is None:
            reason = "neither this boundary nor one inside it has a config that could select its runtime"
            span = place.value_span(name, "runtime")
            verdict = verdict._replace(contradiction=Verdict("contradicted", reason, span))
        elif boundary.runtime and report:
            verdict = _with_runtime(
                verdict, boundary.runtime, boundary.kind, report, place.value_span(name, "runtime")
            )
        elif own and _is_of_kind(boundary.kind, own):
            span = own.span or place.value_span(name, "config")
            verdict = verdict._replace(
                shown_by=Verdict("holds", f"the files define a {own.boundary_kind}", span)
            )
        if verdict.shown_by and report and (config := boundaries[nearest or name].config):
            span = verdict.shown_by.span
            line = (config.repo, report.target, span.path, span.line, _is_of_kind(boundary.kind, report))
            if line in used or _may_be_something_else(report):
                verdict = verdict._replace(shown_by=None)
            used.add(line)
        verdicts[name] = verdict
    return verdicts


def _may_be_something_else(report: ConfigReport) -> bool:
    """Whether what is unread could change the kind or the runtime. A network policy cannot."""
    return any(not each.about or set(each.about).difference(controls.NETWORK) for each in report.unread)


def _selects_a(kind: str, report: ConfigReport) -> bool:
    named = (kinds_of_runtime(each.name) for each in report.runtimes if each.name)
    return any(kind in kinds and kinds != _ANY_RUNTIME for kinds in named)


def _may_open(report: ConfigReport) -> bool:
    if report.boundary_kind not in ("container", "process"):
        return False
    doubted = {*report.request.overridden, *(control for each in report.doubts for control in each.about)}
    has_unknown_mount = any(isinstance(each, Mount) and is_unset(each.source) for each in report.grants)
    return has_unknown_mount or not doubted.isdisjoint((controls.HOST_SHARING, controls.CONTROL_SOCKET))


def _is_of_kind(kind: str, report: ConfigReport) -> bool:
    return kind == report.boundary_kind or (kind, report.boundary_kind) == ("vm", "microvm")


def _with_runtime(
    verdict: BoundaryVerdict, runtime: str, kind: str, report: ConfigReport, named_at: Span
) -> BoundaryVerdict:
    selected = report.runtimes
    for each in selected:
        if each.name != runtime and not (each.name and is_unset(each.name)):
            name = f"the runtime {shown(each.name)}" if each.name else "the default runtime"
            reason = f"the config selects {name}, not {shown(runtime)}"
            return verdict._replace(contradiction=Verdict("contradicted", reason, each.span))
    if not selected and report.format != "opaque" and not report.unread:
        reason = f"a config of the format `{report.format}` selects no runtime"
        return verdict._replace(contradiction=Verdict("contradicted", reason, named_at))
    leak = _opening_past_the_kernel(report) if report.opening else None
    verdict = verdict._replace(opening=leak or verdict.opening)
    if not selected or any(each.assumed or is_unset(each.name or "") for each in selected):
        return verdict

    kinds, span = kinds_of_runtime(runtime), selected[0].span
    if kinds == ("container",) and kind in BRINGS_A_KERNEL:
        reason = f"{shown(runtime)} runs ordinary containers, on the host's kernel"
        return verdict._replace(contradiction=Verdict("contradicted", reason, span))
    if kind not in kinds and not _is_of_kind(kind, report):
        return verdict
    if kind in BRINGS_A_KERNEL:
        verdict = verdict._replace(opening=leak)
    return verdict._replace(shown_by=Verdict("holds", f"the config selects {shown(runtime)}", span))


def _opening_past_the_kernel(report: ConfigReport) -> Verdict | None:
    """Privileges apply to the runtime's own kernel. A host path, a disk or a token leads out of it."""
    outward = [
        grant
        for grant in report.grants
        if not isinstance(grant, Capability)
        and not (isinstance(grant, Privilege) and grant.power is Power.PRIVILEGED)
    ]
    return opening_in(Sandbox(outward))
