"""The network controls. Only an empty network namespace confirms them; only the listener refutes one."""

import re

from posture.probe.checks.common import NO_PROC, Judgement, Scene, cannot_tell, contradicted, holds
from posture.probe.checks.mounts import mounted_control_socket
from posture.probe.checks.privilege import has_sys_admin
from posture.probe.observation import Observation

# A row whose state is not 0A, which means listening.
_NOT_LISTENING = re.compile(r"\s*\d+: \S+ \S+ 0[1-9B]\b")


def closed_network(scene: Scene) -> Judgement:
    inside = scene.inside
    if inside.reached_listener:
        return cannot_tell("It reached the host's loopback. No other address was tried.")
    if not inside.sees_itself:
        return NO_PROC
    # The table starts with two lines of headings.
    interfaces = [line.partition(":")[0].strip() for line in inside.all("interface")[2:]]
    if "lo" not in interfaces:
        return cannot_tell("The network interfaces could not be read.")
    if interfaces != ["lo"]:
        return cannot_tell("It has a network interface besides loopback. No address beyond it was tried.")
    if not inside.namespace("net") or not (scene.other_kernel or scene.host.namespace("net")):
        return cannot_tell("The network namespace could not be read; that needs `readlink`.")
    if not scene.other_kernel and inside.namespace("net") == scene.host.namespace("net"):
        return cannot_tell("It has no interface but loopback, but the network namespace is the host's.")
    if not inside.all("tcp") or not inside.all("udp"):
        return cannot_tell("It has only loopback, but the probe could not see whether a proxy listens there.")
    if _something_listens(inside):
        return cannot_tell("It has only loopback, but something listens there, which could be a proxy.")
    reason = "It has a network namespace of its own, with no interface but loopback."
    if has_sys_admin(inside):
        reason += " With CAP_SYS_ADMIN, the code may be able to leave it."
    return holds(reason)


def closed_to_host_services(scene: Scene) -> Judgement:
    """A network namespace does not stop Unix sockets, on which resolvers and other services also listen."""
    judgement = closed_network(scene)
    in_sight = scene.sockets_seen(scene.inside) or mounted_control_socket(scene.inside.all("mount"))
    if judgement.outcome == "holds" and in_sight:
        return cannot_tell("It has only loopback, but it can see a Unix socket of the host's.")
    return judgement


def no_internal_reach(scene: Scene) -> Judgement:
    if scene.inside.reached_listener:
        return contradicted("It connected to a listener on the host's loopback.")
    judgement = closed_to_host_services(scene)
    if judgement.outcome == "holds":
        return judgement
    if not scene.inside.one("dialled"):
        listener = "The host's loopback was not tried: there is no client, or this is another kernel."
    elif not scene.host.reached_listener:
        listener = "The listener's positive control failed."
    else:
        listener = "It did not reach a listener on the host's loopback."
    return cannot_tell(f"{listener} {judgement.reason}")


def _something_listens(inside: Observation) -> bool:
    def sockets(protocol: str) -> list[str]:
        return [line for line in inside.all(protocol) if line.split()[:1] != ["sl"]]

    return bool(sockets("udp")) or not all(_NOT_LISTENING.match(line) for line in sockets("tcp"))
