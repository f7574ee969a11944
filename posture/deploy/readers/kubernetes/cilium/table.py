"""Every setting of a Cilium policy, as in the CRD of Cilium 1.18, and its entities."""

from posture.deploy.model.fields import NETWORK
from posture.deploy.parsing.settings import Setting, Table, blocks_confirmation, inert, judged, rows
from posture.deploy.readers.kubernetes.table import ENVELOPE, SELECTOR, leaves

KINDS = ("CiliumNetworkPolicy", "CiliumClusterwideNetworkPolicy")
PEER_KINDS = ("Endpoints", "Nodes", "Entities", "CIDR", "CIDRSet", "Groups", "Services", "FQDNs")
"""Each follows `to` or `from` in the key of a rule."""
IN_THE_CLUSTER = {
    "host": "its own node",
    "remote-node": "the other nodes",
    "kube-apiserver": "the API server",
    "ingress": "Cilium's ingress proxy",
    "health": "Cilium's health endpoints",
    "init": "pods that have no identity yet",
    "unmanaged": "pods that Cilium does not manage",
}
ENTITIES = (*IN_THE_CLUSTER, "all", "world", "cluster", "none")

_SELECTOR = judged(SELECTOR)
_DOMAINS = judged(leaves("matchName matchPattern"))
_SECRET = judged(leaves("name namespace"))
_TLS = blocks_confirmation((), "makes Cilium open or make TLS connections, with keys from a Secret")
_PORTS: Table = {"ports": judged(leaves("port endPort protocol"))}
_FILTERS: Table = {
    "serverNames": judged(),
    "listener": blocks_confirmation(NETWORK, "hands the traffic to an Envoy configuration that is not read"),
    **rows("originatingTLS terminatingTLS", _TLS),
    "rules": judged(
        {
            "dns": _DOMAINS,
            "http": judged(
                {
                    **leaves("host method path headers"),
                    "headerMatches": judged({**leaves("mismatch name value"), "secret": _SECRET}),
                }
            ),
            "kafka": judged(leaves("apiKey apiVersion clientID role topic")),
            **leaves("l7 l7proto"),
        }
    ),
}


def _rule(prefix: str, *, allows: bool) -> Setting:
    table = {
        **rows(f"{prefix}Endpoints {prefix}Nodes", _SELECTOR),
        **leaves(f"{prefix}Entities {prefix}CIDR"),
        f"{prefix}CIDRSet": judged({**leaves("cidr cidrGroupRef except"), "cidrGroupSelector": _SELECTOR}),
        f"{prefix}Groups": judged(
            {"aws": judged(leaves("labels region securityGroupsIds securityGroupsNames"))}
        ),
        f"{prefix}Requires": blocks_confirmation(
            (), "narrows other rules, in versions of Cilium that still have it"
        ),
        "icmps": judged({"fields": judged(leaves("family type"))}),
        "toPorts": judged({**_PORTS, **_FILTERS} if allows else _PORTS),
    }
    if prefix == "to":
        table["toServices"] = judged(
            {
                "k8sService": judged(leaves("namespace serviceName")),
                "k8sServiceSelector": judged({"namespace": judged(), "selector": _SELECTOR}),
            }
        )
    if allows:
        table["authentication"] = judged(leaves("mode"))
    if allows and prefix == "to":
        table["toFQDNs"] = _DOMAINS
    return judged(table)


SPEC: Table = {
    **rows("description labels log", inert("it only describes the policy")),
    **rows("endpointSelector nodeSelector", _SELECTOR),
    "enableDefaultDeny": judged(leaves("egress ingress")),
    "egress": _rule("to", allows=True),
    "egressDeny": _rule("to", allows=False),
    "ingress": _rule("from", allows=True),
    "ingressDeny": _rule("from", allows=False),
}
POLICY_OBJECT: Table = {**ENVELOPE, **rows("spec specs", judged(SPEC))}
