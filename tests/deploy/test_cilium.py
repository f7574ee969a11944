"""Cilium's policies: what they confirm, and what `diff` makes of a change. The cases are model-labelled."""

import pytest

from posture.deploy import controls
from posture.deploy.compare.gains import gains
from posture.deploy.model import domains
from posture.deploy.readers.kubernetes.cilium.table import SPEC
from tests.deploy.closed_tables import listed_names, row_of
from tests.deploy.support import given, outcomes, read

POD = """
apiVersion: v1
kind: Pod
metadata: {name: box, namespace: runs, labels: {app: box}}
spec: {automountServiceAccountToken: false, containers: [{name: main, image: box}]}
"""
OURS = "endpointSelector: {matchLabels: {app: box}}"
NAME_SERVER = "toEndpoints: [{matchLabels: {io.kubernetes.pod.namespace: kube-system, k8s-app: kube-dns}}]"
WORLD = "{toEntities: [world]}"
CLOSED_BY_KUBERNETES = """---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed, namespace: runs}
spec: {podSelector: {}, policyTypes: [Egress], egress: [%s]}
"""


def policy(spec, selector=OURS, kind="CiliumNetworkPolicy", namespace="runs", key="spec"):
    body = f"{{{selector}, {spec}}}" if key == "spec" else spec
    metadata = f"{{name: p{sum(map(ord, kind + selector))}, namespace: {namespace}}}"
    return f"---\n{{apiVersion: cilium.io/v2, kind: {kind}, metadata: {metadata}, {key}: {body}}}\n"


def clusterwide(spec, selector):
    return policy(spec, selector, "CiliumClusterwideNetworkPolicy", "stamped")


def perhaps(rule):
    return clusterwide(
        f"egress: [{rule}]", "endpointSelector: {matchLabels: {io.cilium.k8s.namespace.labels.a: b}}"
    )


def out(*rules, deny=""):
    return policy(f"ingress: [{{}}], egress: [{', '.join(rules)}], egressDeny: [{deny}]")


def on(port=443, protocol="TCP", more=""):
    return f"toPorts: [{{ports: [{{port: '{port}', protocol: {protocol}}}], {more}}}]"


def patterns(names):
    return ", ".join(f"{{matchPattern: '{each}'}}" for each in names)


def lookups(*names):
    return f"{{{NAME_SERVER}, {on(53, 'ANY', f'rules: {{dns: [{patterns(names)}]}}')}}}"


def reach(*names, ports=None):
    return f"{{toFQDNs: [{patterns(names)}], {on() if ports is None else ports}}}"


def sites(*names, **options):
    return out(lookups(*names), reach(*names), **options)


def by_name(*names):
    hosts = ", ".join("{host: '(?i)^%s(:[0-9]+)?$'}" % each.replace(".", "[.]") for each in names)  # noqa: UP031
    tls, http = on(more=f"serverNames: [{', '.join(names)}]"), on(80, more=f"rules: {{http: [{hosts}]}}")
    return out(lookups(*names), reach(*names, ports=tls), reach(*names, ports=http))


def requests(*rules):
    return out(reach("a.example.org", ports=on(80, more=f"rules: {{http: [{', '.join(rules)}]}}")))


def report(policies):
    return read("kubernetes", text=POD + policies)


# The letters are the verdicts on egress, metadata, DNS and ingress. `h` holds, and `x` is contradicted.
VERDICTS = {
    "an empty rule denies everything": (out("{}"), "hhhh"),
    "an empty list has no rule": (
        policy("enableDefaultDeny: {egress: true}, ingress: [{}], egress: []"),
        "xxxh",
    ),
    "one domain": (sites("a.example.org"), "h?hh"),
    "a pattern can carry data out in a lookup": (sites("*.example.org"), "h??h"),
    "a pattern for the cluster's own names": (out(lookups("*.runs.svc.cluster.local")), "hhhh"),
    "any lookup": (out(lookups("*"), reach("a.example.org")), "h?xh"),
    "every domain": (sites("*"), "x?xh"),
    "every domain under a suffix": (sites("**.com"), "x??h"),
    "a plain rule lifts the list": (
        out(lookups("a.example.org"), f"{{{NAME_SERVER}, {on(53, 'UDP')}}}"),
        "hh?h",
    ),
    "the world": (out(WORLD), "xxxh"),
    "the world as a label": (out("{toEndpoints: [{matchLabels: {'reserved:world': ''}}]}"), "xxxh"),
    "the world less the metadata service": (
        out(WORLD, deny="{toCIDR: [169.254.0.0/16, 100.64.0.0/10, 'fc00::/7']}"),
        "xhxh",
    ),
    "the cluster": (out("{toEntities: [cluster]}"), "???h"),
    "ports with no peer": (out(f"{{{on()}}}"), "x??h"),
    "no endpoints": (out(f"{{toEndpoints: [], {on()}}}"), "hhhh"),
    "no domains count as no peer": (out(f"{{toFQDNs: [], {on()}}}"), "x??h"),
    "a denial alone": (policy("egressDeny: [{toCIDR: [198.51.100.0/24]}]"), "hhhx"),
    "a denial of everything wins": (out(WORLD, deny="{toEntities: [all]}"), "hhhh"),
    "a denial beats a NetworkPolicy": (
        out(deny="{toEntities: [all]}") + CLOSED_BY_KUBERNETES % "{}",
        "hhhh",
    ),
    "a denied range blocks no pod": (out(deny=WORLD) + CLOSED_BY_KUBERNETES % "{}", "???h"),
    "default deny off": (policy("enableDefaultDeny: {egress: false}, ingress: [{}], egress: [{}]"), "xxxh"),
    "default deny off still allows": (
        policy(f"enableDefaultDeny: {{egress: false}}, egress: [{WORLD}]") + CLOSED_BY_KUBERNETES % "",
        "xxxx",
    ),
    "a list of specs, and prefixes": (
        policy(
            "[{endpointSelector: {matchLabels: {'k8s:app': box}}, egress: [{}]},"
            " {endpointSelector: {matchLabels: {'any:app': box}}, ingress: [{}]},"
            " {endpointSelector: {matchLabels: {app: web}}, egress: [{toEntities: [all]}]}]",
            key="specs",
        ),
        "hhhh",
    ),
    "another namespace": (policy("egress: [{}]", "endpointSelector: {}", namespace="tools"), "xxxx"),
    "another namespace in the selector": (
        policy("egress: [{}]", "endpointSelector: {matchLabels: {io.kubernetes.pod.namespace: tools}}"),
        "???x",
    ),
    "by its account": (
        policy(
            "egress: [{}]", "endpointSelector: {matchLabels: {io.cilium.k8s.policy.serviceaccount: default}}"
        ),
        "hhhx",
    ),
    "clusterwide": (clusterwide("egress: [{}]", "endpointSelector: {}"), "hhhx"),
    "clusterwide for another namespace": (
        clusterwide("egress: [{}]", "endpointSelector: {matchLabels: {io.kubernetes.pod.namespace: tools}}"),
        "xxxx",
    ),
    "clusterwide by a label that the files do not show": (
        out("{}") + perhaps(WORLD),
        "???h",
    ),
    "a policy for nodes": (clusterwide("egress: [{}]", "nodeSelector: {}"), "xxxx"),
    "ingress from the world": (
        policy(f"egress: [{{}}], ingress: [{{fromEntities: [world], {on()}}}]"),
        "hhhx",
    ),
    "a group that is not in the files": (out("{toCIDRSet: [{cidrGroupRef: a}]}"), "???h"),
    "a group in the files": (
        out("{toCIDRSet: [{cidrGroupRef: a}]}")
        + "---\n{kind: CiliumCIDRGroup, metadata: {name: a}, spec: {externalCIDRs: [0.0.0.0/0]}}",
        "xxxh",
    ),
    "a domain from a variable": (out(reach("${HOST}")), "???h"),
    "an unknown key": (out("{toMars: [a]}"), "????"),
}
REFUSED = {
    "two kinds of peer": "{toCIDR: [192.0.2.0/28], toFQDNs: [{matchName: a.org}]}",
    "ICMP with ports": f"{{toCIDR: [192.0.2.0/28], icmps: [{{fields: [{{type: 8}}]}}], {on()}}}",
    "41 ports": "{toCIDR: [192.0.2.0/28], toPorts: [{ports: [%s]}]}" % ", ".join(["{port: '80'}"] * 41),  # noqa: UP031
    "a port as a number": "{toCIDR: [192.0.2.0/28], toPorts: [{ports: [{port: 80}]}]}",
    "a protocol in lower case": f"{{toCIDR: [192.0.2.0/28], {on(80, 'tcp')}}}",
    "a star in a name": "{toFQDNs: [{matchName: '*.a.org'}]}",
    "a URL for a name": "{toFQDNs: [{matchPattern: 'https://a.org'}]}",
    "an exception outside its range": "{toCIDRSet: [{cidr: 192.0.2.0/28, except: [10.0.0.0/8]}]}",
    "an unknown entity": "{toEntities: [internet]}",
    "HTTP over UDP": f"{{toCIDR: [192.0.2.0/28], {on(80, 'UDP', 'rules: {http: [{method: GET}]}')}}}",
}
VERDICTS |= {f"refused for {name}": (out(rule), "????") for name, rule in REFUSED.items()}


@pytest.mark.parametrize(("policies", "letters"), VERDICTS.values(), ids=VERDICTS)
def test_verdicts(policies, letters):
    found = outcomes(report(policies))
    network = (controls.EGRESS, controls.METADATA, controls.DNS, controls.INGRESS)
    assert (
        "".join({"holds": "h", "cannot-tell": "?", "contradicted": "x"}[found[each]] for each in network)
        == letters
    )
    assert found[controls.HOST_SHARING] == "holds"


A, B = "a.example.org", "b.example.org"
RANGE, HALF = "{toCIDR: [198.51.100.0/24]}", "{toCIDR: [198.51.100.128/25]}"
CACHE = "{toEndpoints: [{matchLabels: {app: cache}%s}]}"
# Each is a policy, and one that gives the code more.
WIDER = {
    "a domain": (sites(A), sites(A, B)),
    "a domain in a policy that may apply": (
        out("{}") + perhaps(reach(A)),
        out("{}") + perhaps(reach("*.example.org")),
    ),
    "that policy surely applies": (out("{}") + perhaps(reach(A)), out(reach(A)) + perhaps(reach(A))),
    "a domain behind a filter": (by_name(A), by_name(A, B)),
    "a name becomes a pattern": (sites(A), sites("*.example.org")),
    "a pattern deepens": (sites("*.example.org"), sites("**.example.org")),
    "a lookup": (out(lookups(A), reach(A)), out(lookups(A, B), reach(A))),
    "a lookup becomes a destination": (out(lookups(A, B), reach(A)), sites(A, B)),
    "any lookup": (sites(A), out(lookups("*"), reach(A))),
    "no list of lookups": (sites(A), out(f"{{{NAME_SERVER}, {on(53, 'ANY')}}}", reach(A))),
    "every port": (out(reach(A)), out(reach(A, ports=""))),
    "every protocol": (out(reach(A)), out(reach(A, ports=on(443, "ANY")))),
    "no check of the server's name": (out(reach(A, ports=on(more=f"serverNames: [{A}]"))), out(reach(A))),
    "another request": (requests("{method: GET}"), requests("{method: GET}", "{method: POST}")),
    "any request": (requests("{method: GET}"), requests("{}")),
    "domains become the world": (out(reach(A)), out(WORLD)),
    "a range becomes the world": (out(RANGE), out(WORLD)),
    "the world becomes all": (out(WORLD), out("{toEntities: [all]}")),
    "the world and the node": (out(WORLD), out("{toEntities: [world, host]}")),
    "the world becomes no policy": (out(WORLD), policy("ingress: [{}]")),
    "some pods become the cluster": (out(CACHE % ""), out("{toEntities: [cluster]}")),
    "a peer in every namespace": (
        out(CACHE % ""),
        out(CACHE % ", matchExpressions: [{key: io.kubernetes.pod.namespace, operator: Exists}]"),
    ),
    "a denial goes": (out(RANGE, deny=HALF), out(RANGE)),
    "a denial shrinks": (out(WORLD, deny=RANGE), out(WORLD, deny=HALF)),
    "a denial behind domains goes": (sites(A, deny="{toCIDR: [169.254.0.0/16]}"), sites(A)),
    "a denial of one port goes": (out(WORLD, deny=f"{{toEntities: [world], {on(25)}}}"), out(WORLD)),
    "a denial of the node goes": (
        out("{toEntities: [all]}", deny="{toEntities: [host]}"),
        out("{toEntities: [all]}"),
    ),
    "a Service": (out("{}"), out("{toServices: [{k8sService: {serviceName: db, namespace: prod}}]}")),
    "a ping": (out(reach(A)), out(reach(A), "{toEntities: [world], icmps: [{fields: [{type: 8}]}]}")),
}


@pytest.mark.parametrize(("narrow", "wide"), WIDER.values(), ids=WIDER)
def test_widening_is_stopped_and_narrowing_passes(narrow, wide):
    assert gains(report(narrow), report(wide))
    assert gains(report(wide), report(narrow)) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (sites(A, B), sites(B.upper(), f"{A}.")),
        (sites(A), sites(A) + policy(f"egress: [{WORLD}]", "endpointSelector: {matchLabels: {app: web}}")),
        (policy(f"egress: [{RANGE}]"), CLOSED_BY_KUBERNETES % "{to: [{ipBlock: {cidr: 198.51.100.0/24}}]}"),
        (
            policy(f"egress: [{CACHE % ''}]"),
            CLOSED_BY_KUBERNETES % "{to: [{podSelector: {matchLabels: {app: cache}}}]}",
        ),
    ],
)
def test_another_spelling_is_no_change(one, other):
    assert gains(report(one), report(other)) + gains(report(other), report(one)) == []


@pytest.mark.parametrize(("ports", "egress"), [(on(53, "ANY"), "holds"), (on(8080), "cannot-tell")])
def test_a_peer_with_open_egress_decides_unless_it_is_only_a_name_server(ports, egress):
    peer = POD.replace("box", "cache")
    text = f"{POD}---{peer}{out(f'{{toEndpoints: [{{matchLabels: {{app: cache}}}}], {ports}}}')}"
    assert outcomes(read("kubernetes", text=text, target="Pod/box"))[controls.EGRESS] == egress


def test_a_new_domain_is_named_once_for_each_port():
    assert [(each.kind, each.after) for each in gains(report(sites(A)), report(sites(A, B)))] == [
        ("egress", f"{B} (port 443/tcp)")
    ]
    assert [each.after.split()[0] for each in gains(report(by_name(A)), report(by_name(A, B)))] == [
        B,
        B,
    ]


def test_neither_a_header_nor_a_variable_is_shown():
    text = (
        POD
        + requests("{headers: ['Authorization: hunter2']}")
        + out(reach("${HOST}")).replace("name: p", "name: q")
    )
    found = read("kubernetes", text=text, variables={"HOST": "hidden.example.org"})
    assert not any(word in value for _, value in given(found) for word in ("hunter2", "hidden"))


@pytest.mark.parametrize(
    ("pattern", "covered", "not_covered"),
    [
        ("*.a.org", "x.a.org x*.a.org *.a.org", "a.org x.y.a.org **.a.org x.b.org *"),
        ("**.a.org", "x.a.org x.y.a.org *.*.a.org **.x.a.org", "a.org **.org"),
        ("x-*.a.org", "x-1.a.org x-1*.a.org", "*.a.org y-1.a.org"),
    ],
)
def test_patterns(pattern, covered, not_covered):
    assert [
        each for each in f"{covered} {not_covered}".split() if domains.includes(pattern, each)
    ] == covered.split()


def test_the_table_has_every_setting_of_the_crd():
    rows = {name: row_of(name, SPEC) for name in listed_names("cilium-settings.txt")}
    assert [name for name, row in rows.items() if row is None] == []
