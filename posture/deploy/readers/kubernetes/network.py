"""What a pod may reach, and what may reach it, once all of its policies are taken together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from posture.deploy.model import domains
from posture.deploy.model.addresses import EVERY_ADDRESS, collapsed, within
from posture.deploy.model.facts import Doubt, Fact, OtherReading, follows, known, protection, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Egress, Ingress, Power, Privilege, Traffic
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.readers.kubernetes.cilium import table as cilium
from posture.deploy.readers.kubernetes.cilium.policy import cilium_policies
from posture.deploy.readers.kubernetes.network_policy import network_policies, template_policies
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.policies import INBOUND, OUTBOUND, Direction, Policy, Subject
from posture.deploy.readers.kubernetes.selectors import Selection, every
from posture.deploy.readers.kubernetes.table import POLICY_KINDS
from posture.deploy.readers.kubernetes.values import typed

_ENFORCED = "if the network plugin enforces policies"
_OTHER_DNS_PORTS = (853, 5353)


class PodNetwork:
    """`used` gathers the spec of each policy that may apply, for the digest."""

    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self.used: dict[str, object] = {}
        self.subject = Subject(pod, cluster)
        self._pod = pod
        self._left_to_vendors: set[Direction] = set()
        read = [
            each
            for found in cluster.objects
            if found.kind.endswith(POLICY_KINDS)
            for each in self._read(found)
        ]
        if pod.owner.kind == "SandboxTemplate":
            read += template_policies(pod.owner, self.subject)
        self._doubts = [each for each in read if isinstance(each, Doubt)]
        self._policies = [each for each in read if isinstance(each, Policy)]

    @cached_property
    def facts(self) -> list[Fact]:
        spec = self._pod.spec
        reason = "it uses the node's network, which policies do not cover"
        on_host = Privilege(Power.HOST_NAMESPACE, "network", reason=reason, span=spec.span)
        found = [
            fact
            for grant in (on_host, Egress.anywhere(on_host), Ingress.anywhere(on_host))
            for fact in fields.switch(typed(spec, "hostNetwork"), (*NETWORK, Field.NAMESPACES), grant)
        ]
        return [*found, *self._doubts, *self._facts_of(OUTBOUND), *self._facts_of(INBOUND)]

    def _read(self, found: Object) -> Iterator[Policy | Doubt]:
        owner = self._pod.owner
        is_standard = found.kind == "NetworkPolicy" and found.group == "networking.k8s.io"
        applies = None
        if is_standard or found.kind == "FQDNNetworkPolicy":
            selected = self.subject.labels.selected_by(fields.mapping(found.spec, "podSelector"))
            applies = every([found.shares_namespace_with(owner), selected])
        elif found.namespace and found.kind in ("CiliumNetworkPolicy", "NetworkPolicy"):
            applies = found.shares_namespace_with(owner)
        if applies is False:
            return
        content = self.used["/".join(found.identity)] = [found.spec, found.body.get("specs")]
        if is_standard:
            yield from network_policies(found, self.subject, is_certain=bool(applies))
        elif found.kind in cilium.KINDS and found.group == "cilium.io":
            yield from cilium_policies(found, self.subject)
        else:
            directions = [OUTBOUND] if "FQDN" in found.kind or "Egress" in found.kind else [OUTBOUND, INBOUND]
            self._left_to_vendors.update(directions)
            about = tuple(direction.field for direction in directions)
            reason = (
                f"{shown(found.label)} is a kind of policy that is not read, and it can allow or refuse more"
            )
            yield Doubt(about, digest_of(content), found.label, reason=reason, span=found.kind.span)

    def _facts_of(self, direction: Direction) -> Iterator[Fact]:
        policies = [each for each in self._policies if each.direction is direction]
        certain = [each for each in policies if not each.doubt]
        closing = [each for each in policies if each.denies_the_rest]
        closed_by = next((each for each in closing if not each.doubt), None)
        allowed = [fact for each in certain for fact in each.allowed]
        if not closing and direction not in self._left_to_vendors:
            what = "where it may connect" if direction is OUTBOUND else "who may connect to it"
            reason = f"no network policy in these files limits {what}"
            allowed = [direction.grant(EVERY_ADDRESS, reason=reason, span=self._pod.owner.kind.span)]
        elif closing and not closed_by:
            yield unknown(direction.field, closing[0].doubt, closing[0].span)
        denied = [fact for each in certain for fact in each.denied]
        yield from self._allowances(allowed, denied)
        yield from _protections(denied)
        for each in (each for each in policies if each.doubt):
            reason = f"if {each.name} applies to it, which these files do not show"
            facts = list(self._allowances(each.allowed, denied))
            yield OtherReading(facts, is_addition=True, reason=reason, span=each.span)
            if each.denied:
                content = digest_of(sorted(fact.value for fact in each.denied if isinstance(fact, Traffic)))
                yield protection(f"{each.name} may deny some {direction.key}", each.span, content)
        if closed_by and direction is INBOUND:
            reason = f"its policies let nothing in but the pod's own node, {_ENFORCED}"
            yield known(Field.INGRESS, reason, closed_by.span)
        elif closed_by:
            what = "only listed destinations" if any(each.allowed for each in policies) else "nothing out"
            yield known(Field.EGRESS, f"its policies allow {what}, {_ENFORCED}", closed_by.span)
            reason = (
                "its policies allow no private range, but may not block the services of the pod's own node"
            )
            yield follows(Field.HOST_SERVICES, reason, closed_by.span)

    def _allowances(self, allowed: Sequence[Fact], denied: Sequence[Fact]) -> Iterator[Fact]:
        """Yield what is allowed and not denied, with the doubts that follow from it."""
        grants = [each for each in allowed if isinstance(each, Traffic)]
        yield from (each for each in allowed if not isinstance(each, Traffic))
        if denials := [each for each in denied if isinstance(each, Traffic)]:
            grants = list(self._less(grants, denials))
        reached = {each.domain for each in grants if not each.is_a_lookup} - {domains.EVERY_DOMAIN}
        whole = {each for each in grants if not each.ports}
        for grant in grants:
            # Neither the lookup of a domain that it may reach nor a ping to an open peer needs listing.
            is_a_ping = grant.ports is not None and grant.ports.protocol == "icmp"
            if (grant.is_a_lookup and grant.domain in reached) or (
                is_a_ping and replace(grant, ports=None) in whole
            ):
                continue
            yield grant
            if isinstance(grant, Egress) and grant.only != Traffic.LOOKUPS:
                yield from self._doubts_from(grant)

    def _less(self, grants: Sequence[Traffic], denials: Sequence[Traffic]) -> Iterator[Traffic]:
        is_denied = Traffic.cover_of(denials)
        holes = collapsed(each for denial in denials if not denial.ports for each in denial.addresses)
        for grant in (each for each in grants if not is_denied(each)):
            if grant.is_anywhere and holes and not grant.skips_pods:
                # A denied range never matches a pod or a node.
                inside = Selection([], [], None)
                self.subject.selections[inside.terms] = inside
                place = type(grant)(name=inside.words, terms=inside.terms, ports=grant.ports, span=grant.span)
                yield from () if is_denied(place) else [place]
            own = [
                hole
                for hole in holes
                if any(within(hole, each) or within(each, hole) for each in grant.networks)
            ]
            if grant.domain and not grant.is_a_lookup:
                own = holes
            rest = replace(grant, excepted=tuple(collapsed([*grant.excepted, *own]))) if own else grant
            if rest.addresses or not rest.networks:
                yield rest

    def _doubts_from(self, grant: Egress) -> Iterator[Doubt]:
        port = grant.ports.first if grant.ports and grant.ports.first == grant.ports.last else None
        if port in _OTHER_DNS_PORTS:
            yield follows(Field.NAME_SERVERS, "this rule allows a port that name servers use", grant.span)
        if grant.terms is None:
            return
        if not self.subject.selections[grant.terms].is_listed and port != 53:
            yield follows(
                Field.EGRESS, "this rule allows every pod in the cluster, or all but a few", grant.span
            )
        if "dns" in grant.name.lower():
            reason = "it may reach the cluster's name servers, which may resolve any name"
            yield follows(Field.NAME_SERVERS, reason, grant.span)


def _protections(denied: Sequence[Fact]) -> Iterator[Fact]:
    """A denial of whole ranges shows in the grants. Any other may take away part of one, so it must stay."""
    for each in denied:
        if isinstance(each, Traffic) and (each.ports or not each.networks):
            yield protection(f"a policy denies {each.kind} for {each.value}", each.span)
        elif isinstance(each, Doubt):
            yield protection("a policy denies traffic that the files do not show", each.span, each.content)
