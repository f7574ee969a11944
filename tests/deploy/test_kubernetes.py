import json

import pytest
import yaml

from posture.deploy import controls
from posture.findings import InputError
from tests.deploy.support import EVERYTHING, assert_changes, case, fixture, outcomes, read
from tests.support import to_yaml

POD, POLICY = yaml.safe_load_all(fixture("kubernetes"))
UID, EMPTY_DIR, SELECTOR = "runAsUser: 1000", "emptyDir: {}", "{matchLabels: {app: run}}"
PRIVILEGED = "privileged no-escalation"
LINUX = "capabilities no-escalation host-interface read-only-base non-root"
HELPER = "{name: helper, image: a, securityContext: {privileged: true}}"
MOUNTS = "host-paths socket other-network"
TYPES, NO_TOKEN = "[Ingress, Egress]", "automountServiceAccountToken: false"
OUTBOUND = "egress no-internal-reach no-metadata dns-restricted"
INBOUND, AMBIENT = "ingress-restricted", "no-ambient-secrets"
BARE_HELPER = {"no": f"{PRIVILEGED} read-only-base pinned-components", "unsure": "memory cpu"}


def egress(rules):
    return {"# policy": f"egress: {rules}"}


def to(peers, ports=""):
    return egress(f"[{{to: [{peers}], ports: [{ports}]}}]")


def another(spec, kind="NetworkPolicy", api="networking.k8s.io/v1", name="{name: other}"):
    return {"# top": f"---\n{{apiVersion: {api}, kind: {kind}, metadata: {name}, spec: {spec}}}"}


def workload(kind, path, api="apps/v1", **spec):
    body = {"metadata": POD["metadata"], "spec": POD["spec"]}
    for key in reversed(path.split(".")):
        body = {key: body}
    body["spec"] |= spec
    return {"apiVersion": api, "kind": kind, "metadata": {"name": "run"}, **body}


def template(version="v1beta1", policies=(), **spec):
    found = workload("SandboxTemplate", "spec.podTemplate", f"extensions.agents.x-k8s.io/{version}", **spec)
    return {"text": yaml.safe_dump_all([found, *policies])}


def ephemeral(spec):
    return {EMPTY_DIR: f"ephemeral: {{volumeClaimTemplate: {{spec: {{{spec}}}}}}}"}


def beside_it(*objects):
    return {"# top": "".join(f"---\n{{apiVersion: v1, {found}}}\n" for found in objects)}


def annotated(entry):
    return {"  labels: {app: run}": f"  labels: {{app: run}}\n  annotations: {{{entry}}}"}


def in_container(line):
    return {"      resources:": f"      {line}\n      resources:"}


def service(spec):
    return beside_it(f"kind: Service, metadata: {{name: web}}, spec: {{ports: [{{port: 80}}], {spec}}}")


def bound_to(role, subject="{kind: ServiceAccount, name: default}", rules=None, kind="ClusterRoleBinding"):
    reference = f"roleRef: {{kind: ClusterRole, name: {role}}}"
    binding = f"kind: {kind}, metadata: {{name: a}}, subjects: [{subject}], {reference}"
    roles = [f"kind: ClusterRole, metadata: {{name: {role}}}, rules: {rules}"] if rules else []
    return {NO_TOKEN: ""} | beside_it(binding, *roles)


def account(body):
    return {NO_TOKEN: ""} | beside_it(f"kind: ServiceAccount, {body}")


def persistent(source):
    return f"kind: PersistentVolume, metadata: {{name: disk}}, spec: {{{source}}}"


SECURITY = [
    case(
        "a patch that deletes the limits",
        beside_it(
            "kind: Pod, metadata: {name: run},"
            " spec: {containers: [{name: code, resources: {$patch: delete}}]}"
        ),
        unsure=EVERYTHING,
    ),
    case("the container's user beats the pod's", {"# context": "runAsUser: 0"}, no="non-root"),
    case("and the other way", {UID: "runAsUser: 0", "# context": "runAsUser: 5"}),
    case("the container's seccomp", {"# context": "seccompProfile: {type: Unconfined}"}, no="host-interface"),
    case(
        "a container's setting does nothing on the pod",
        {"readOnlyRootFilesystem: true": "", UID: f"{UID}\n    readOnlyRootFilesystem: true"},
        no="read-only-base",
    ),
    case("an init container", {"# pod": f"initContainers: [{HELPER}]"}, **BARE_HELPER),
    case("an ephemeral container", {"# pod": f"ephemeralContainers: [{HELPER}]"}, **BARE_HELPER),
    case("one container of the pod", {"# pod": f"initContainers: [{HELPER}]"}, target="Pod/run/code"),
    case("the effective runAsNonRoot", {UID: "runAsNonRoot: false", "# context": "runAsNonRoot: true"}),
    case("a user namespace", {UID: "runAsUser: 0", "# pod": "hostUsers: false"}),
    case("Windows", {"# pod": "os: {name: windows}"}, unsure=f"{LINUX} surroundings"),
    case("no user", {UID: ""}, unsure="non-root"),
    case("privileged", {"# context": "privileged: yes"}, no=PRIVILEGED),
    case(
        "SYS_ADMIN",
        {"{drop:": "{add: [SYS_ADMIN], drop:"},
        no="no-escalation",
        unsure="capabilities surroundings",
    ),
    case("escalation by default", {"allowPrivilegeEscalation: false": ""}, no="no-escalation"),
    case("no seccomp", {"seccompProfile: {type: RuntimeDefault}": ""}, unsure="host-interface"),
    case("a profile on the node", {"RuntimeDefault": "Localhost"}, unsure="host-interface"),
    case("AppArmor", {"# context": "appArmorProfile: {type: RuntimeDefault}"}, holds="mandatory-access"),
    case("a runtime class is only a name", {"# pod": "runtimeClassName: gvisor"}),
    case("hostPID", {"# pod": "hostPID: true"}, no="sharing", unsure=MOUNTS),
    case("requests", {"limits:": "requests:"}, unsure="memory cpu"),
    case("a limit of zero", {"256Mi": "0"}, unsure="memory"),
    case("the pod's limits", {"limits:": "requests:", "# pod": "resources: {limits: {memory: 1Gi, cpu: 1}}"}),
    case("a device plugin", {"cpu: 500m": "cpu: 1, example.org/kvm: 1"}, unsure="sharing"),
    case("no deadline", {"activeDeadlineSeconds: 30": ""}, no="deadline"),
    case("an unknown key", {"# pod": "hostEverything: true"}, unsure=EVERYTHING),
    case("a placeholder", {UID: "runAsUser: ${UID}"}, unsure="non-root"),
    case("a filled placeholder", {UID: "runAsUser: ${UID}"}, variables={"UID": "0"}, no="non-root"),
    case("a whole float", {UID: "runAsUser: 1.00065e+09"}),
    case("root as a float", {UID: "runAsUser: 0.0"}, no="non-root"),
    case("a key written twice", {UID: f"{UID}\n    runAsUser: 0"}, no="non-root"),
    case("an unknown tag", {"name: code": "name: !!string code"}),
    case("SELinux turned off", {"# context": "seLinuxOptions: {type: spc_t}"}, no="mandatory-access"),
    case("a runtime that adds devices", {"# pod": "runtimeClassName: nvidia"}, unsure="sharing"),
    case("an annotation for devices", annotated("cdi.k8s.io/a: b"), unsure="sharing"),
    case("an unknown key deep down", {"{drop:": "{ambient: [KILL], drop:"}, unsure=EVERYTHING),
    case("a later << wins", {"# context": "<<: {readOnlyRootFilesystem: false}"}, no="read-only-base"),
    case(
        "but not every reader agrees",
        {
            "readOnlyRootFilesystem: true": "readOnlyRootFilesystem: false",
            "# context": "<<: {readOnlyRootFilesystem: true}",
        },
        unsure="read-only-base",
    ),
    case("an earlier << loses", {"allowPriv": "<<: {readOnlyRootFilesystem: false}\n        allowPriv"}),
    case(
        "a patch",
        another("{containers: [{name: code, securityContext: {runAsUser: 0}}]}", "Pod", "v1", "{name: run}"),
        no="non-root",
    ),
]
VOLUMES = [
    case("a host path", {EMPTY_DIR: "hostPath: {path: /srv/a}"}, no="host-paths", unsure="other-network"),
    case(
        "read-only",
        {EMPTY_DIR: "hostPath: {path: /srv/a}", "/data}": "/data, readOnly: true}"},
        unsure="host-paths",
    ),
    case(
        "a folder above a socket",
        {EMPTY_DIR: "hostPath: {path: /run}"},
        no="host-paths socket",
        unsure="other-network",
    ),
    case(
        "a subPath beside it",
        {EMPTY_DIR: "hostPath: {path: /var}", "/data}": "/a, subPath: log}"},
        unsure="other-network",
        no="host-paths",
    ),
    case(
        "never mounted", {"volumes: [": "volumes: [{name: b, hostPath: {path: /srv}}, "}, unsure="host-paths"
    ),
    case("a claim", {EMPTY_DIR: "persistentVolumeClaim: {claimName: a}"}, unsure=MOUNTS),
    case(
        "a claim on a host path",
        {
            EMPTY_DIR: "persistentVolumeClaim: {claimName: a}",
            **another("{claimRef: {name: a}, hostPath: {path: /srv}}", "PersistentVolume", "v1"),
        },
        no="host-paths",
        unsure="other-network",
    ),
    case(
        "a volume shared with a privileged container",
        {"# pod": f"initContainers: [{HELPER[:-1]}, volumeMounts: [{{name: data}}]}}]"},
        target="Pod/run/code",
        unsure=f"host-paths socket {INBOUND}",
    ),
    case(
        "a host path that both containers mount",
        {
            EMPTY_DIR: "hostPath: {path: /srv/a}",
            "# pod": "initContainers: [{name: b, volumeMounts: [{name: data}]}]",
        },
        target="Pod/run/code",
        no="host-paths",
        unsure="other-network",
    ),
    case("a driver", {EMPTY_DIR: "csi: {driver: hostpath.example.org}"}, unsure=MOUNTS),
    case(
        "an engine beside it",
        {"# pod": "initContainers: [{name: b, image: 'docker:dind'}]"},
        target="Pod/run/code",
        unsure="socket",
    ),
]
STORAGE = [
    case("new storage", ephemeral("storageClassName: fast")),
    case("a template that picks a volume", ephemeral("selector: {}"), unsure=MOUNTS),
    case("a template that takes any volume", ephemeral("storageClassName: ''"), unsure=MOUNTS),
    case(
        "a template beside a volume of the node",
        ephemeral("") | beside_it(persistent("local: {path: /srv}")),
        unsure=MOUNTS,
    ),
    case(
        "a claim on remote storage",
        {EMPTY_DIR: "persistentVolumeClaim: {claimName: work}"}
        | beside_it(
            persistent("nfs: {server: a, path: /}"),
            "kind: PersistentVolumeClaim, metadata: {name: work}, spec: {volumeName: disk}",
        ),
    ),
    case("a class named for the node", ephemeral("storageClassName: local-path"), unsure=MOUNTS),
    *(
        case(
            f"a class provisioned by {provisioner}",
            ephemeral("storageClassName: disks")
            | beside_it(f"kind: StorageClass, metadata: {{name: disks}}, provisioner: {provisioner}"),
            unsure=unsure,
        )
        for provisioner, unsure in (("kubernetes.io/no-provisioner", MOUNTS), ("ebs.csi.aws.com", ""))
    ),
    case(
        "a default class of the node",
        ephemeral("")
        | beside_it(
            "kind: StorageClass, provisioner: rancher.io/local-path,"
            " metadata: {name: a, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}"
        ),
        unsure=MOUNTS,
    ),
    case("an image as a volume", {EMPTY_DIR: "image: {reference: tools}"}, no="pinned-components"),
]
PODS = "no-metadata dns-restricted"
ENGINE = another("{containers: [{name: a, image: 'docker:27-dind'}]}", "Pod", "v1")
OPEN = {"no": OUTBOUND}
INTERNET = {"no": "egress dns-restricted"}
PRIVATE = "[10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 169.254.0.0/16, 100.64.0.0/10]"
POLICIES = [
    case("all of IPv4 by NAT64", to("{ipBlock: {cidr: '64:ff9b::/96'}}"), unsure="egress dns-restricted"),
    case("one allow-all undoes a deny", another("{podSelector: {}, egress: [{}]}"), **OPEN),
    case("one for other pods", another("{podSelector: {matchLabels: {app: b}}, egress: [{}]}")),
    case("not selected", {SELECTOR: "{matchLabels: {app: other}}"}, no="network"),
    case("no selector", {f"podSelector: {SELECTOR}": ""}),
    case("NotIn", {SELECTOR: "{matchExpressions: [{key: tier, operator: NotIn, values: [a]}]}"}),
    case("Exists", {SELECTOR: "{matchExpressions: [{key: tier, operator: Exists}]}"}, no="network"),
    case("a controller's label", {SELECTOR: "{matchLabels: {job-name: run}}"}, unsure="network"),
    case(
        "another namespace",
        {"name: run": "name: run\n  namespace: a", "name: closed": "name: closed\n  namespace: b"},
        no="network",
    ),
    case("one namespace is left open", {"name: run": "name: run\n  namespace: a"}, unsure="network"),
    case(
        "an allow-all that may apply",
        another("{podSelector: {}, egress: [{}]}", name="{name: b, namespace: b}"),
        unsure=OUTBOUND,
    ),
    case("egress: [] alone", {f"policyTypes: {TYPES}": "egress: []"}, **OPEN),
    case(
        "a rule implies the type",
        {f"policyTypes: {TYPES}": "egress: [{to: [{podSelector: {}}]}]"},
        unsure=PODS,
    ),
    case("a version that is not served", {"k8s.io/v1": "k8s.io/v2"}, unsure="network"),
    case("a name that is refused", {"name: closed": "name: Closed"}, unsure="network"),
    case("a type that is refused", {TYPES: "[Ingress, Egress, All]"}, unsure="network"),
    case("a port that is refused", to("{ipBlock: {cidr: 192.0.2.0/24}}", "{port: 70000}"), unsure="network"),
    case("a stray exception", to("{ipBlock: {cidr: 192.0.2.0/24, except: [10.0.0.0/8]}}"), unsure="network"),
    case("ingress only", {TYPES: "[Ingress]"}, **OPEN),
    case("egress only", {TYPES: "[Egress]"}, no=INBOUND),
    case("an empty rule", egress("[{}]"), **OPEN),
    case("to: []", egress("[{to: []}]"), **OPEN),
    case("only ports", egress("[{ports: [{port: 443}]}]"), no="egress no-internal-reach", unsure=PODS),
    case("only DNS", egress("[{ports: [{port: 53}]}]"), no="dns-restricted", unsure="egress"),
    case("a range on one port", to("{ipBlock: {cidr: 192.0.2.0/24}}", "{port: 443}")),
    case("a range on every port", to("{ipBlock: {cidr: 192.0.2.0/24}}"), unsure="dns-restricted"),
    case("a named port", to("{ipBlock: {cidr: 192.0.2.0/24}}", "{port: web}"), unsure="dns-restricted"),
    case(
        "ports around 53",
        to("{ipBlock: {cidr: 192.0.2.0/24}}", "{port: 1, endPort: 99}"),
        unsure="dns-restricted",
    ),
    case("a private range", to("{ipBlock: {cidr: 10.0.0.0/8}}", "{port: 443}"), no="no-internal-reach"),
    case("one private host", to("{ipBlock: {cidr: 10.0.0.1/32}}", "{port: 443}")),
    case("everywhere", to("{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8]}}"), **OPEN),
    case("only the internet", to(f"{{ipBlock: {{cidr: 0.0.0.0/0, except: {PRIVATE}}}}}"), **INTERNET),
    case(
        "all of IPv6",
        to("{ipBlock: {cidr: '::/0'}}"),
        no="egress no-internal-reach dns-restricted",
        unsure="no-metadata",
    ),
    case("half of everywhere", to("{ipBlock: {cidr: 128.0.0.0/1}}"), **OPEN),
    case("a wide range", to("{ipBlock: {cidr: 32.0.0.0/3}}"), unsure="egress dns-restricted"),
    case("a range from outside", to("{ipBlock: {cidr: $RANGE}}"), unsure=OUTBOUND),
    case("the metadata address", to("{ipBlock: {cidr: 169.254.169.254/32}}", "{port: 80}"), no="no-metadata"),
    case("selectors ANDed", to(f"{{namespaceSelector: {{}}, podSelector: {SELECTOR}}}"), unsure=PODS),
    case("selectors ORed", to(f"{{namespaceSelector: {{}}}}, {{podSelector: {SELECTOR}}}"), unsure=OUTBOUND),
    *(
        case(term, to(f"{{{selectors}: {{matchExpressions: [{{{term}}}]}}}}"), unsure=OUTBOUND)
        for selectors, term in (
            ("namespaceSelector", "key: kubernetes.io/metadata.name, operator: Exists"),
            ("namespaceSelector", "key: a, operator: NotIn, values: [b]"),
            ("namespaceSelector: {}, podSelector", "key: a, operator: DoesNotExist"),
        )
    ),
    case("a resolver on another port", to("{podSelector: {}}", "{port: 5353}"), unsure=PODS),
    case("an engine's port", to("{ipBlock: {cidr: 192.0.2.1/32}}", "{port: 2375}"), unsure="socket"),
    case(
        "an engine in another pod",
        to("{podSelector: {}}") | ENGINE,
        target="Pod/run",
        unsure=f"socket egress {PODS}",
    ),
    case(
        "a sidecar that runs an engine",
        {"# pod": "initContainers: [{name: b, image: b, restartPolicy: Always, command: [dockerd]}]"},
        target="Pod/run/code",
        unsure=f"socket no-internal-reach {INBOUND}",
    ),
    case(
        "a proxy by its address",
        to("{ipBlock: {cidr: 10.0.5.10/32}}", "{port: 3128}")
        | in_container("env: [{name: HTTP_PROXY, value: 'http://10.0.5.10:3128'}]"),
        unsure=OUTBOUND,
    ),
    case("a device for CRI-O", annotated("devices.crio.io: /dev/fuse"), unsure="sharing"),
    case(
        "an account whose roles are not here",
        {NO_TOKEN: "serviceAccountName: deployer"},
        no=AMBIENT,
        unsure="socket",
    ),
    case(
        "a Secret where kubectl looks",
        {EMPTY_DIR: "secret: {secretName: a}", "mountPath: /data": "mountPath: /root/.kube"},
        no=AMBIENT,
        unsure="socket",
    ),
    case("a ConfigMap over /etc", {EMPTY_DIR: "configMap: {name: a}", "mountPath: /data": "mountPath: /etc"}),
    case("an engine out of reach", ENGINE, target="Pod/run"),
    case("anyone may connect", {"# policy": "ingress: [{ports: [{port: 80}]}]"}, no=INBOUND),
    case("some pods may connect", {"# policy": "ingress: [{from: [{podSelector: {}}]}]"}, unsure=INBOUND),
    case("a port of the node", in_container("ports: [{containerPort: 80, hostPort: 80}]"), unsure=INBOUND),
    case("a NodePort", service("type: NodePort, selector: {app: run}"), unsure=INBOUND),
    case("a NodePort for other pods", service("type: NodePort, selector: {app: b}")),
    case("a Service inside the cluster", service("selector: {app: run}")),
    case("hostNetwork", {"# pod": "hostNetwork: true"}, no="network sharing"),
    case("more interfaces", annotated("k8s.v1.cni.cncf.io/networks: a"), unsure="network"),
    case("a vendor's policy", another("{}", "GlobalNetworkPolicy", "projectcalico.org/v3"), unsure="network"),
    case(
        "names for egress", another("{}", "FQDNNetworkPolicy", "networking.gke.io/v1alpha1"), unsure=OUTBOUND
    ),
    case(
        "Calico's kind of the same name", {"networking.k8s.io/v1": "projectcalico.org/v3"}, unsure="network"
    ),
    case("replaced by a later copy", another("{podSelector: {}}", name="{name: closed}"), unsure=OUTBOUND),
    case("a template's default", **template(policies=[POLICY]), **INTERNET, unsure=f"no-metadata {INBOUND}"),
    case(
        "an older template's default",
        **template("v1alpha1", [POLICY]),
        unsure="network",
    ),
    case("a template's empty egress", **template(networkPolicy={"egress": []})),
    case("Unmanaged", **template(networkPolicy={}, networkPolicyManagement="Unmanaged"), no="network"),
    case("Unmanaged with a policy", **template(policies=[POLICY], networkPolicyManagement="Unmanaged")),
]
ADMIN = {"no": f"socket scoped-credentials {AMBIENT}"}
EVERY_RULE = "[{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]"
CREDENTIALS = [
    case("a token by default", {NO_TOKEN: ""}, no=AMBIENT),
    case("an account without one", account(f"metadata: {{name: default}}, {NO_TOKEN}")),
    case("another account without one", account(f"metadata: {{name: b}}, {NO_TOKEN}"), no=AMBIENT),
    case(
        "the pod beats its account",
        account(f"metadata: {{name: default}}, {NO_TOKEN}") | {"# pod": "automountServiceAccountToken: true"},
        no=AMBIENT,
    ),
    case("a projected token", {EMPTY_DIR: "projected: {sources: [{serviceAccountToken: {}}]}"}, no=AMBIENT),
    case("a Secret as files", {EMPTY_DIR: "secret: {secretName: a}"}, no=AMBIENT),
    case("a Secret that is not mounted", {"volumes: [": "volumes: [{name: b, secret: {secretName: a}}, "}),
    case("a Secret as variables", in_container("envFrom: [{secretRef: {name: a}}]"), no=AMBIENT),
    case("a literal credential", in_container("env: [{name: API_TOKEN, value: abc}]"), no=AMBIENT),
    case(
        "an engine's address in a ConfigMap",
        in_container("envFrom: [{configMapRef: {name: a}}]")
        | beside_it("kind: ConfigMap, metadata: {name: a}, data: {DOCKER_HOST: 'tcp://a:2375'}"),
        unsure="socket",
    ),
    case("cluster-admin", bound_to("cluster-admin"), **ADMIN),
    case("the same by another name", bound_to("b", rules=EVERY_RULE), **ADMIN),
    case(
        "for every account",
        bound_to("cluster-admin", "{kind: Group, name: 'system:serviceaccounts'}"),
        **ADMIN,
    ),
    case(
        "as a user",
        bound_to("cluster-admin", "{kind: User, name: 'system:serviceaccount:a:default'}"),
        **ADMIN,
    ),
    case("for another account", bound_to("cluster-admin", "{kind: ServiceAccount, name: b}"), no=AMBIENT),
    case("with no token", bound_to("cluster-admin") | {NO_TOKEN: NO_TOKEN}),
    case("in one namespace", bound_to("cluster-admin", kind="RoleBinding"), no=AMBIENT, unsure="socket"),
    case("a role from elsewhere", bound_to("edit"), no=AMBIENT, unsure="socket"),
    case(
        "a role that reads",
        bound_to("b", rules="[{apiGroups: [''], resources: [pods], verbs: [get]}]"),
        no=AMBIENT,
    ),
]
CASES = [*SECURITY, *VOLUMES, *STORAGE, *POLICIES, *CREDENTIALS]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("kubernetes", edits, **expected)


@pytest.mark.parametrize(
    ("found", "unsure"),
    [
        *(
            (workload(kind, "spec.template"), "deadline")
            for kind in ("Deployment", "StatefulSet", "DaemonSet")
        ),
        (workload("Job", "spec.template", "batch/v1"), ""),
        (workload("CronJob", "spec.jobTemplate.spec.template", "batch/v1"), ""),
        (workload("Sandbox", "spec.podTemplate", "agents.x-k8s.io/v1beta1"), ""),
    ],
)
def test_each_kind_in_a_json_list(found, unsure):
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": [found, POLICY]}, indent="\t")
    assert assert_changes("kubernetes", text=text, unsure=unsure).target == f"{found['kind']}/run"


def test_a_token_that_administers_the_cluster_is_an_opening():
    assert "administers the cluster" in read("kubernetes", bound_to("cluster-admin")).opening.reason
    assert read("kubernetes", bound_to("cluster-admin", kind="RoleBinding")).opening is None


@pytest.mark.parametrize(("version", "outcome"), [("v1beta1", None), ("v1alpha1", "cannot-tell")])
def test_agent_sandbox_mounts_no_token_by_default(version, outcome):
    text = template(version)["text"].replace(NO_TOKEN, "")
    verdict = read("kubernetes", text=text).verdicts.get(controls.AMBIENT_SECRETS)
    assert (verdict and verdict.outcome) == outcome


def test_json_objects_one_after_another():
    assert_changes("kubernetes", text=f"{json.dumps(POD)}\n{json.dumps(POLICY, indent=2)}")


@pytest.mark.parametrize("target", [None, "Job/", "job/unnamed", "Job//code"])
def test_a_job_with_no_name(target):
    found = workload("Job", "spec.template", "batch/v1")
    del found["metadata"]
    report = assert_changes("kubernetes", text=yaml.safe_dump_all([found, POLICY]), target=target)
    assert report.target.startswith("Job/unnamed")


def test_naming_an_unread_kind_as_the_target_says_why_it_is_not_one():
    text = yaml.safe_dump_all([POD, workload("Rollout", "spec.template", "argoproj.io/v1")])
    with pytest.raises(InputError, match="holds a pod template"):
        read("kubernetes", text=text, target="Rollout/run")


def test_a_stateful_sets_claims_may_take_a_volume_of_the_node():
    found = workload("StatefulSet", "spec.template")
    found["spec"]["volumeClaimTemplates"] = [{"metadata": {"name": "data"}}]
    text = yaml.safe_dump_all([found, POLICY])
    assert_changes("kubernetes", text=text, unsure="deadline")
    text += beside_it(persistent("hostPath: {path: /run}"))["# top"]
    assert_changes("kubernetes", text=text, unsure=f"deadline {MOUNTS}")


def test_an_empty_drop_is_reported_at_its_own_line():
    report = read("kubernetes", {"[ALL]": "[]"})
    assert report.verdicts[controls.CAPABILITIES].span.line == 23


def test_policies_select_the_pods_labels_and_not_its_owners():
    found = workload("Job", "spec.template", "batch/v1")
    found["metadata"], found["spec"]["template"]["metadata"] = POD["metadata"], {}
    assert_changes("kubernetes", text=yaml.safe_dump_all([found, POLICY]), no="network")


def test_one_name_in_two_namespaces_means_both():
    twin = {**POD, "metadata": {"name": "run", "namespace": "b"}, "spec": {**POD["spec"], "hostIPC": True}}
    text = yaml.safe_dump_all([POD, twin])
    assert read("kubernetes", text=text).target == "Pod/run"
    assert outcomes(read("kubernetes", text=text))[controls.HOST_SHARING] == "contradicted"


def test_the_reason_names_the_container_and_the_assumption():
    verdicts = read("kubernetes", {"# pod": f"initContainers: [{HELPER}]"}).verdicts
    assert "`helper`" in verdicts[controls.CAPABILITIES].reason
    assert "network plugin" in read("kubernetes").verdicts[controls.EGRESS].reason


@pytest.mark.parametrize(
    "edits",
    [
        {UID: "runAsUser: {{ .Values.uid }}"},
        {"# pod": "{{- if .Values.debug }}\nhostPID: true\n{{- end }}"},
        {"name: run": "name: run-{{ .Release.Name }}"},
    ],
)
def test_a_helm_template_must_be_rendered(edits):
    with pytest.raises(InputError, match="unrendered") as raised:
        read("kubernetes", edits)
    assert "format `helm`" in raised.value.help


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (to_yaml(POLICY), "no workload"),
        ("kind: deployment", "not a kind of workload"),
        (to_yaml(workload("Rollout", "spec.template", "argoproj.io/v1")), "`Rollout`.*a pod template"),
        (
            to_yaml(workload("Job", "spec.template", "batch.volcano.sh/v1")),
            "`Job` .API group `batch.volcano.sh`",
        ),
        (fixture("kubernetes").replace("---\n", ""), "written twice"),
        (fixture("kubernetes", {UID: "runAsUser: !!binary MA=="}), "tag"),
        ("kind: Pod\n" * 5001, "more than 5,000 objects"),
        ("services: {}", "no `kind`"),
        ("kind: Kustomization", "kustomization"),
        (fixture("kubernetes", {"Escalation: false": 'Escalation: "false"'}), "is text"),
        (fixture("kubernetes", {"256Mi": "256MB"}), "not a quantity"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        read("kubernetes", text=text)


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    {"# context": "privileged: true"},
    {"# context": "runAsUser: 0"},
    {"# pod": "hostNetwork: true"},
    {"# pod": "initContainers: [{name: bare, image: a}]"},
    {"{drop:": "{add: [SYS_ADMIN], drop:"},
    {"RuntimeDefault": "Unconfined"},
    {"readOnlyRootFilesystem: true": ""},
    {"allowPrivilegeEscalation: false": ""},
    {"activeDeadlineSeconds: 30": ""},
    {"limits:": "requests:"},
    {"emptyDir: {}": "hostPath: {path: /}"},
    {TYPES: "[Ingress]"},
    {NO_TOKEN: ""},
    {"# policy": "egress: [{ports: [{port: 443}]}]"},
]
