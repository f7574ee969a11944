"""The answer that the configs of nested boundaries give for a control, and the layer that it comes from."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from posture.deploy import controls as c
from posture.deploy.config import ConfigReport
from posture.deploy.verdict import Verdict
from posture.spec.vocabulary import Status

# What an outer layer takes away, no inner layer can give back. That is not so of the other controls: an
# inner layer can bring its own secrets, image, root file system, or capabilities in a user namespace.
_PASSED_INWARD = (
    c.HOST_INTERFACE,
    c.NON_ROOT,
    c.HOST_SHARING,
    c.ESCALATION,
    c.MANDATORY_ACCESS,
    c.HOST_PATHS,
    c.CONTROL_SOCKET,
    *c.NETWORK,
    *c.RESOURCES,
)
_STATUS_OF: dict[str, Status] = {"holds": "enforced", "contradicted": "absent", "cannot-tell": "unknown"}


class Settled(NamedTuple):
    by: str
    verdict: Verdict

    @property
    def status(self) -> Status:
        return _STATUS_OF[self.verdict.outcome]


def settle(control: str, reports: Mapping[str, ConfigReport]) -> Settled | None:
    """`reports` is by boundary, innermost first. None if no config touches the control."""
    layers = [Settled(by, each.verdicts[control]) for by, each in reports.items() if control in each.verdicts]
    if not layers:
        return None
    candidates = layers if control in _PASSED_INWARD else layers[:1]
    return next((each for each in candidates if each.status == "enforced"), layers[0])


def first_answer(
    control: str, boundaries: Iterable[str], reports: Mapping[str, ConfigReport]
) -> Settled | None:
    """Settle an open question, unless it is a gap that another boundary may close."""
    settled = settle(control, reports)
    if settled and settled.status == "absent":
        inner = takewhile(lambda name: name != settled.by, boundaries)
        if any(name not in reports or not reports[name].verdicts for name in inner):
            return None
        verdicts = (each.verdicts[control] for each in reports.values() if control in each.verdicts)
        if control in c.NETWORK and any(each.outcome == "cannot-tell" for each in verdicts):
            return None
    return settled
