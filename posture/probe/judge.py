"""A verdict for each control that a probe can speak to, in the checklist's order."""

from collections.abc import Callable

from posture.evidence.verdict import STRENGTH
from posture.probe.checks import data, filesystem, network, privilege
from posture.probe.checks.common import Judgement, Scene
from posture.probe.trial import Trial


def judge(trial: Trial) -> dict[str, Judgement]:
    scenes = [Scene(launch, trial.control, trial.canaries) for launch in trial.launches]

    def worst(check: Callable[[Scene], Judgement]) -> Judgement:
        return min(map(check, scenes), key=lambda judgement: STRENGTH[judgement.outcome])

    return {
        "privilege.non-root": worst(privilege.non_root),
        "privilege.no-host-sharing": worst(privilege.no_host_sharing),
        "privilege.capabilities": worst(privilege.capabilities),
        "privilege.no-escalation": worst(privilege.no_escalation),
        "filesystem.host-paths": worst(filesystem.host_paths),
        "filesystem.no-control-socket": worst(filesystem.no_control_socket),
        "filesystem.read-only-base": worst(filesystem.read_only_base),
        "filesystem.fresh-per-run": filesystem.fresh_per_run(trial.launches),
        "network.egress-default-deny": worst(network.closed_network),
        "network.no-internal-reach": worst(network.no_internal_reach),
        "network.no-metadata": worst(network.closed_network),
        "network.dns-restricted": worst(network.closed_to_host_services),
        "network.ingress-restricted": worst(network.closed_network),
        "data.no-ambient-secrets": worst(data.no_ambient_secrets),
    }
