"""Which edits to manifests `diff` stops, and which it lets pass."""

import ipaddress
import random
from contextlib import suppress

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.config import ConfigRequest, Configs, read_config
from posture.findings import InputError
from tests.deploy.support import MemoryFiles, fixture, gained, given, outcomes, read
from tests.deploy.test_kubernetes import (
    EMPTY_DIR,
    NO_TOKEN,
    POD,
    POLICY,
    TYPES,
    UID,
    account,
    annotated,
    another,
    beside_it,
    bound_to,
    ephemeral,
    in_container,
    service,
    to,
)  # fmt: skip
from tests.support import REPOSITORY, to_yaml

GVISOR = {"# pod": "runtimeClassName: gvisor"}
ROOT_HELPER = {"# pod": "initContainers: [{name: helper, image: a, securityContext: {privileged: true}}]"}


def pod(line):
    return {"# pod": line}


def context(line):
    return {"# context": line}


def may(rule, kind="ClusterRoleBinding"):
    return bound_to("b", rules=f"[{{apiGroups: [''], {rule}}}]", kind=kind)


def pods(selector, ports=""):
    return to(f"{{podSelector: {selector}}}", ports)


def block(cidr, ports="", less=""):
    return to(f"{{ipBlock: {{cidr: {cidr}, except: [{less}]}}}}", ports)


def variable(body):
    return in_container(f"env: [{{{body}}}]")


def role_in(values, operator="In"):
    return pods(f"{{matchExpressions: [{{key: role, operator: {operator}, values: [{values}]}}]}}")


def between(before, after, **options):
    return gains(*(read("kubernetes", edits, **options) for edits in (before, after)))


# From the first to the second the code gains something, and the other way it gains nothing.
WIDER = {
    "a capability": ({}, {"{drop:": "{add: [KILL], drop:"}),
    "a drop that containerd ignores": ({"[ALL]": "[NET_RAW]"}, {"[ALL]": "[CAP_NET_RAW]"}),
    "root": ({}, {UID: "runAsUser: 0"}),
    "the image's user": ({}, {UID: ""}),
    "root's group": (context("runAsGroup: 5"), {}),
    "an extra group": ({}, {UID: f"{UID}\n    supplementalGroups: [999]"}),
    "no user namespace": (pod("hostUsers: false"), {}),
    "root in a user namespace": (pod("hostUsers: false"), pod("hostUsers: false") | {UID: "runAsUser: 0"}),
    "no seccomp profile": ({}, {"seccompProfile: {type: RuntimeDefault}": ""}),
    "seccomp off": ({"seccompProfile: {type: RuntimeDefault}": ""}, {"RuntimeDefault": "Unconfined"}),
    "no AppArmor profile": (context("appArmorProfile: {type: RuntimeDefault}"), {}),
    "a sysctl": ({}, {UID: f"{UID}\n    sysctls: [{{name: net.ipv4.ip_forward, value: '1'}}]"}),
    "what another container has": (ROOT_HELPER, ROOT_HELPER | context("privileged: true")),
    "memory": ({}, {"256Mi": "1Gi"}),
    "no CPU limit": ({}, {", cpu: 500m": ""}),
    "storage": ({"cpu: 500m": "cpu: 500m, ephemeral-storage: 1Gi"}, {}),
    "scratch space": ({EMPTY_DIR: "emptyDir: {sizeLimit: 1Gi}"}, {EMPTY_DIR: "emptyDir: {sizeLimit: 2Gi}"}),
    "a larger claim": (
        ephemeral("resources: {requests: {storage: 1Gi}}"),
        ephemeral("resources: {requests: {storage: 2Gi}}"),
    ),
    "the deadline": ({}, {"Seconds: 30": "Seconds: 31"}),
    "a long grace period": ({}, pod("terminationGracePeriodSeconds: 86400")),
    "a device": ({}, {"cpu: 500m": "cpu: 500m, example.org/kvm: 1"}),
    "a higher host path": ({EMPTY_DIR: "hostPath: {path: /srv/a}"}, {EMPTY_DIR: "hostPath: {path: /srv}"}),
    "a claim": ({}, {EMPTY_DIR: "persistentVolumeClaim: {claimName: a}"}),
    "a writable claim": (
        {EMPTY_DIR: "persistentVolumeClaim: {claimName: a, readOnly: true}"},
        {EMPTY_DIR: "persistentVolumeClaim: {claimName: a}"},
    ),
    "all of a share": (
        {EMPTY_DIR: "nfs: {server: a, path: /}", "/data}": "/data, subPath: mine}"},
        {EMPTY_DIR: "nfs: {server: a, path: /}"},
    ),
    "any node": (pod("nodeSelector: {pool: sandboxes}"), {}),
    "a reserved node": (
        {},
        pod("tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]"),
    ),
    "the token": ({}, {NO_TOKEN: ""}),
    "the account's token": (
        account(f"metadata: {{name: default}}, {NO_TOKEN}"),
        account("metadata: {name: default}"),
    ),
    "a named account": ({}, pod("serviceAccountName: deployer")),
    "a cloud identity": (
        {},
        beside_it(
            "kind: ServiceAccount, metadata: {name: default, annotations: {eks.amazonaws.com/role-arn: a}}"
        ),
    ),
    "a whole Secret": (
        variable("name: A, valueFrom: {secretKeyRef: {name: a, key: b}}"),
        in_container("envFrom: [{secretRef: {name: a}}]"),
    ),
    "a verb": (may("resources: [pods], verbs: [get]"), may("resources: [pods], verbs: [get, list]")),
    "every verb": (may("resources: [pods], verbs: [create]"), may("resources: [pods], verbs: ['*']")),
    "every name": (
        may("resources: [secrets], resourceNames: [a], verbs: [get]"),
        may("resources: [secrets], verbs: [get]"),
    ),
    "every namespace": (
        may("resources: [pods], verbs: [get]", "RoleBinding"),
        may("resources: [pods], verbs: [get]"),
    ),
    "cluster-admin": (bound_to("edit"), bound_to("cluster-admin")),
    "a range": (block("192.0.2.0/28"), block("192.0.2.0/24")),
    "an exception": (block("10.0.0.0/8", less="10.1.0.0/16"), block("10.0.0.0/8")),
    "a port": (block("192.0.2.0/24", "{port: 443}"), block("192.0.2.0/24", "{port: 443}, {port: 22}")),
    "a range of ports": (pods("{}", "{port: 443}"), pods("{}", "{port: 400, endPort: 500}")),
    "a looser selector": (pods("{matchLabels: {a: b, c: d}}"), pods("{matchLabels: {a: b}}")),
    "another value": (role_in("a"), role_in("a, b")),
    "one refusal fewer": (role_in("a, b", "NotIn"), role_in("a", "NotIn")),
    "a label that its own rule allows": (
        role_in("a"),
        role_in("a") | {"labels: {app: run}": "labels: {app: run, role: a}"},
    ),
    "other namespaces": (pods("{}"), to("{podSelector: {}, namespaceSelector: {}}")),
    "ingress": ({}, {TYPES: "[Egress]"}),
    "a load balancer for an open pod": (
        {TYPES: "[Egress]"} | service("selector: {app: run}"),
        {TYPES: "[Egress]"} | service("type: LoadBalancer, selector: {app: run}"),
    ),
    "a route": (
        service("selector: {app: run}"),
        beside_it(
            "kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}], selector: {app: run}}",
            "kind: Ingress, spec: {defaultBackend: {service: {name: web}}}",
        ),
    ),
    "a policy that may apply": (
        {},
        another("{podSelector: {}, egress: [{}]}", name="{name: b, namespace: b}"),
    ),
    "a lower standard": tuple(
        beside_it(
            f"kind: Namespace, metadata: {{name: a, labels: {{pod-security.kubernetes.io/enforce: {level}}}}}"
        )
        for level in ("restricted", "baseline")
    ),
}
# Either way may be weaker.
UNCERTAIN = {
    "the runtime": (GVISOR, {}),
    "its handler": tuple(
        GVISOR | beside_it(f"kind: RuntimeClass, metadata: {{name: gvisor}}, handler: {each}")
        for each in ("runsc", "runc")
    ),
    "a profile on the node": tuple(
        {"RuntimeDefault": f"Localhost, localhostProfile: {each}"} for each in "ab"
    ),
    "another share": tuple({EMPTY_DIR: f"nfs: {{server: a, path: /{each}}}"} for each in "ab"),
    "an injector": ({}, annotated("vault.hashicorp.com/agent-inject: 'true'")),
    "a runtime's annotation": ({}, annotated("io.katacontainers.config.hypervisor.path: /a")),
    "a vendor's policy": ({}, another("{}", "GlobalNetworkPolicy", "projectcalico.org/v3")),
    "an unknown kind": ({}, another("{}", "MutatingAdmissionPolicy")),
    "an unknown key": ({}, pod("hostEverything: false")),
}
SAME = {
    "an image": ({}, {"sha256:6f80": "sha256:7f80"}),
    "a label": ({}, {"labels: {app: run}": "labels: {app: run, team: a}"}),
    "annotations": ({}, annotated("prometheus.io/port: a, checksum/a: a, acme.io/owner: b, note: c")),
    "a log level": (variable("name: LOG_LEVEL, value: info"), variable("name: LOG_LEVEL, value: debug")),
    "a repeated variable": ({}, variable("name: URL, value: 'http://$(HOST)/'")),
    "a command": ({}, in_container("command: [serve]")),
    "another uid": ({}, {UID: "runAsUser: 1001"}),
    "the level of a setting": ({}, {UID: "", "# context": UID}),
    "units": ({}, {"256Mi": "268435456", "500m": "0.5"}),
    "a request": ({}, {"limits:": "requests: {cpu: 100m}\n        limits:"}),
    "a usual grace period": ({}, pod("terminationGracePeriodSeconds: 60")),
    "a container's name": (ROOT_HELPER, ROOT_HELPER | {"name: code": "name: main"}),
    "a volume's name": (
        {},
        {"name: data, empty": "name: work, empty", "name: data, mount": "name: work, mount"},
    ),
    "a ConfigMap as files": (
        {},
        {
            "volumes: [": "volumes: [{name: b, configMap: {name: b}}, ",
            "Mounts: [": "Mounts: [{name: b, mountPath: /b}, ",
            "# top": "---\n{kind: ConfigMap, metadata: {name: b}, data: {a: b}}",
        },
    ),
    "a policy's name": (pods("{}"), pods("{}") | {"name: closed": "name: shut"}),
    "a range in halves": (
        block("192.0.2.0/24"),
        to("{ipBlock: {cidr: 192.0.2.0/25}}, {ipBlock: {cidr: 192.0.2.128/25}}"),
    ),
    "the default protocol": (pods("{}", "{port: 80}"), pods("{}", "{port: 80, protocol: TCP}")),
    "a selector's form": (pods("{matchLabels: {role: a}}"), role_in("a")),
    "a policy for other pods": ({}, another("{podSelector: {matchLabels: {app: b}}, egress: [{}]}")),
    "a monitor": ({}, another("{}", "ServiceMonitor", "monitoring.coreos.com/v1")),
}


@pytest.mark.parametrize("name", WIDER)
def test_widening_is_stopped_and_narrowing_passes(name):
    narrow, wide = WIDER[name]
    assert between(narrow, wide)
    assert between(wide, narrow) == []


@pytest.mark.parametrize("name", UNCERTAIN)
def test_what_cannot_be_shown_harmless_is_stopped(name):
    one, other = UNCERTAIN[name]
    assert between(one, other)
    assert between(other, one)


@pytest.mark.parametrize("name", SAME)
def test_a_harmless_edit_passes(name):
    one, other = SAME[name]
    assert between(one, other) + between(other, one) == []


def test_a_later_copy_that_leaves_the_runtime_out_may_be_weaker():
    (gain,) = gained("kubernetes", {"# top": f"---\n{to_yaml(POD)}"}, before=GVISOR)
    assert gain.after == "the default runtime, if the later copy of an object replaces the earlier one"


def test_a_neighbour_of_the_one_bound_container_is_a_peer():
    sidecar = pod("initContainers: [{name: helper, image: a, restartPolicy: Always}]")
    assert [gain.kind for gain in between({}, sidecar, target="Pod/run/code")] == ["peer"]
    assert between({}, ROOT_HELPER, target="Pod/run/code") == []


def test_grants_name_a_variable_and_never_its_value():
    edits = block("$RANGE") | variable("name: API_TOKEN, value: hunter2")
    report = read("kubernetes", edits, variables={"RANGE": "198.51.100.0/24"})
    assert {("secret", "variable API_TOKEN"), ("egress", "the value from the placeholder RANGE")} <= given(
        report
    )
    assert not any("hunter2" in value or "198.51" in value for _, value in given(report))


def reader_of(files, *paths):
    return Configs(MemoryFiles(files)).reader(ConfigRequest("kubernetes", paths))


def test_twins_run_the_same_image():
    text = fixture("kubernetes")
    twin = text.replace("name: run", "name: twin").replace("@sha256:6f80", ":2@sha256:0000")
    other = text.replace("name: run", "name: other").replace("worker", "web")
    reader = reader_of({"a.yaml": text, "b.yaml": twin, "c.yaml": other}, "a.yaml", "b.yaml", "c.yaml")
    assert reader.twins("Pod/run") == reader.twins("Pod/run/code") == ["Pod/twin"]


def test_files_beside_are_the_other_manifests_in_the_folder():
    policy = to_yaml(POLICY)
    files = {
        "deploy/pod.yaml": fixture("kubernetes"),
        **dict.fromkeys(
            ["deploy/allow.yml", "deploy/notes.txt", "deploy/old/allow.yaml", "allow.yaml"], policy
        ),
        "deploy/values.yaml": "replicas: 2",
        "deploy/broken.yaml": "[",
    }
    assert reader_of(files, "deploy/pod.yaml").files_beside() == ["deploy/allow.yml"]


def test_a_gain_in_egress_is_exactly_a_new_address_and_port():
    """Held against the plain sets of what each policy allows."""
    rng = random.Random(1)

    def some_rules():
        rules, allowed = [], set()
        for _ in range(rng.randint(1, 3)):
            network = ipaddress.ip_network(
                (0xC0000200 + rng.randrange(16), rng.randint(28, 30)), strict=False
            )
            holes = [ipaddress.ip_network(rng.choice(list(network))) for _ in range(rng.randint(0, 1))]
            port = rng.choice([80, 443, None])
            allowed |= {
                (a, p)
                for a in network
                for p in ([port] if port else [80, 443, 1])
                if all(a not in hole for hole in holes)
            }
            peer = f"{{ipBlock: {{cidr: {network}, except: [{', '.join(map(str, holes))}]}}}}"
            rules.append(f"{{to: [{peer}], ports: [{f'{{port: {port}}}' if port else ''}]}}")
        return {"# policy": f"egress: [{', '.join(rules)}]"}, allowed

    answers = []
    for _ in range(80):
        (before, was), (after, now) = some_rules(), some_rules()
        answers.append(bool(now - was))
        assert bool(between(before, after)) == answers[-1], (before, after)
    assert len(set(answers)) == 2


# Each either repeats a default or another line, or leaves an object that the API server refuses.
_IN_BOTH = ["runAsNonRoot: true", "runAsUser: 10001"]
HARMLESS_TO_DELETE = {
    "kubernetes": {
        *_IN_BOTH, "apiVersion: batch/v1", "backoffLimit: 0", "restartPolicy: Never", "mountPath: /work",
        "emptyDir: {}", "podSelector: {}", "name: builds-reach-the-mirror", "policyTypes: [Egress]",
        "policyTypes: [Ingress, Egress]", "role: build",
    },
    "agent-sandbox": {
        *_IN_BOTH, "apiVersion: extensions.agents.x-k8s.io/v1beta1", "automountServiceAccountToken: false",
        "mountPath: /workspace", "sizeLimit: 2Gi",
    },
}  # fmt: skip


@pytest.mark.parametrize("example", HARMLESS_TO_DELETE)
def test_only_harmless_lines_of_an_example_can_be_deleted_unnoticed(example):
    files = {path.name: path.read_text() for path in (REPOSITORY / "examples" / example / "deploy").iterdir()}
    before, unnoticed = read_config(MemoryFiles(files), "kubernetes", sorted(files)), set()
    for name, text in files.items():
        lines = text.splitlines()
        for index, line in enumerate(lines):
            edited = {**files, name: "\n".join([*lines[:index], *lines[index + 1 :]])}
            with suppress(InputError):
                after = read_config(MemoryFiles(edited), "kubernetes", sorted(files), before.target)
                if not gains(before, after) and outcomes(after) == outcomes(before):
                    unnoticed.add(line.strip())
    assert {line for line in unnoticed if not line.startswith("#")} <= HARMLESS_TO_DELETE[example]
