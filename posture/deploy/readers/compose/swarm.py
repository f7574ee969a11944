"""What a service loses if its file is deployed as a Swarm stack."""

from collections.abc import Iterator

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.parsing import fields
from posture.syntax.tree import Map

_FOR_SWARM_ALONE = ("placement", "endpoint_mode", "update_config", "rollback_config")
# `docker stack deploy` refuses a file that has one of these.
_FOR_COMPOSE_ALONE = ("mem_limit", "memswap_limit", "cpus", "cpu_quota", "pids_limit", "runtime", "profiles")
_LOST = {
    "network_mode": (NETWORK, "ignores `network_mode`"),
    "security_opt": ((Field.ESCALATION,), "ignores `security_opt`"),
    "ports": (NETWORK, "puts a service with `ports` on its ingress network"),
}


def is_a_stack(services: list[Map]) -> bool:
    """Tell whether the services have a setting that only Swarm acts on, and none that it refuses."""
    deployments = [fields.mapping(service, "deploy") for service in services]
    return any(
        each.get("mode") == "global" or any(fields.get(each, key) for key in _FOR_SWARM_ALONE)
        for each in deployments
    ) and not any(key in service for service in services for key in _FOR_COMPOSE_ALONE)


def stack_doubts(service: Map) -> Iterator[Fact]:
    for key, (about, effect) in _LOST.items():
        if fields.get(service, key):
            yield unknown(about, f"the file has settings for Swarm, which {effect}", service.key_span(key))
