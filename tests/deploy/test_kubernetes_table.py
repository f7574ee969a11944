"""The table has every setting of the API client's models, and each is inert or shows in `diff`."""

import copy
import json
import random
import re

import pytest
from kubernetes.client import models

from posture.deploy.compare.gains import gains
from posture.deploy.readers.kubernetes import table
from tests.deploy.support import read
from tests.support import from_yaml

MODELS = {
    "V1PodSpec": table.POD,
    "V1Container": table.CONTAINER,
    "V1EphemeralContainer": table.CONTAINER,
    "V1NetworkPolicy": table.POLICY_OBJECT,
    **{f"V1{kind}": rows for kind, rows in table.WORKLOADS.items() if not kind.startswith("Sandbox")},
}


def settings_of(model):
    """For each of its keys, the model of the value if it has one."""
    found = getattr(models, model)
    inner = {key: re.search(r"\w*V\d\w+", kind) for key, kind in found.openapi_types.items()}
    return {found.attribute_map[key]: match and match[0] for key, match in inner.items()}


def missing_from(rows, model, path):
    for key, inner in settings_of(model).items():
        if key not in rows:
            yield f"{path}.{key}"
        elif rows[key].inside is not None:
            yield from missing_from(rows[key].inside, inner, f"{path}.{key}")


@pytest.mark.parametrize("model", MODELS)
def test_the_table_has_every_setting(model):
    assert list(missing_from(MODELS[model], model, model)) == []


# It has a mapping for each table, so that any one setting can be changed in it.
FULL = from_yaml("""
pod:
  activeDeadlineSeconds: 30
  automountServiceAccountToken: false
  affinity: {nodeAffinity: {}, podAffinity: {}, podAntiAffinity: {}}
  os: {name: linux}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]
  resources: {}
  tolerations: [{key: a, value: b}]
  securityContext: &context
    appArmorProfile: {type: Localhost, localhostProfile: a}
    seccompProfile: {type: Localhost, localhostProfile: a}
    seLinuxOptions: {}
    windowsOptions: {}
    sysctls: [{name: a, value: b}]
  volumes:
    - {name: scratch, emptyDir: {}}
    - {name: host, hostPath: {path: /srv}}
    - {name: claim, persistentVolumeClaim: {claimName: a}}
    - {name: tools, image: {reference: a}}
    - {name: keys, secret: {secretName: a, items: [{key: a}]}}
    - name: new
      ephemeral: {volumeClaimTemplate: {metadata: {}, spec: {resources: {requests: {storage: 2Gi}}}}}
    - {name: settings, configMap: {name: a}}
    - name: many
      projected:
        sources:
          - {secret: {name: b, items: [{key: a}]}}
          - {serviceAccountToken: {audience: vault}}
          - {configMap: {name: b}}
    - {name: spare}
container:
  name: code
  image: a
  env:
    - {name: A, value: a}
    - {name: B, valueFrom: {secretKeyRef: {name: c, key: a}}}
    - {name: C, valueFrom: {configMapKeyRef: {name: settings, key: A}}}
    - {name: D, valueFrom: {fileKeyRef: {}}}
  envFrom: [{secretRef: {name: d}}, {configMapRef: {name: hosts}}]
  ports: [{containerPort: 80, hostPort: 80}]
  resources: {limits: {memory: 1Gi}, claims: [{name: gpu}]}
  securityContext: {capabilities: {drop: [ALL]}, allowPrivilegeEscalation: false}
  livenessProbe: &probe {httpGet: {}, tcpSocket: {}}
  readinessProbe: *probe
  startupProbe: *probe
  lifecycle: {postStart: *probe, preStop: *probe}
  volumeDevices: [{name: claim}]
  volumeMounts: [{name: spare}, {name: scratch}, {name: claim}, {name: tools}, {name: keys}, {name: new},
    {name: many}, {name: settings}, {name: host}]
policy:
  podSelector: &selector
    matchLabels: {app: run}
    matchExpressions: [{key: app, operator: In, values: [run]}]
  egress:
    - to: &peers [{ipBlock: {cidr: 192.0.2.0/24}}, {podSelector: *selector, namespaceSelector: *selector}]
      ports: [{port: 80}]
  ingress: [{from: *peers, ports: [{port: 80}]}]
""")
TABLES = {"pod": table.POD, "container": table.CONTAINER, "policy": table.POLICY}
CONFIG_MAPS = {"settings": {"A": "a", "B": "tcp://a:2375"}, "hosts": {"HOST": "a"}}
BESIDE = [{"name": "more", "image": "a", "securityContext": {"privileged": True}}]
# A value for each judged setting, by the end of its path. Any other gets random text.
_SAMPLES = {
    "hostIPC hostPID hostNetwork privileged hostProcess runAsNonRoot readOnly shareProcessNamespace": True,
    "allowPrivilegeEscalation readOnlyRootFilesystem automountServiceAccountToken": True,
    "hostUsers": False,
    "runAsUser runAsGroup fsGroup activeDeadlineSeconds expirationSeconds sizeLimit": 700,
    "terminationGracePeriodSeconds port endPort hostPort": 700,
    "add drop bindMountOptions values": ["KILL"],
    "nodeSelector matchLabels selector dataSource dataSourceRef": {"name": "a"},
    " ".join([*table.REMOTE_VOLUMES, *table.DRIVER_VOLUMES, "podCertificate"]): {"driver": "a"},
    "limits requests": {"memory": "1Mi", "example.org/kvm": 1},
    " ".join(table.CONTAINER_LISTS): BESIDE,
    "supplementalGroups": [5], "os.name": "windows", "supplementalGroupsPolicy": "Strict", "medium": "Memory",
    "storageClassName": "", "type": "Unconfined", "spec.resources": {"requests": {"storage": "1Gi"}},
    "env.name": "API_TOKEN", "env.value": "tcp://a:2375", "configMapKeyRef.key": "B", "prefix": "DOCKER_",
    "cidr": "10.0.0.0/8", "except": ["192.0.2.0/25"], "tolerations.operator": "Exists", "operator": "NotIn",
    "policyTypes": ["Egress"],
}  # fmt: skip
VALUES = {end: value for ends, value in _SAMPLES.items() for end in ends.split()}
# These are read, but give nothing by themselves in this pod.
ONLY_NAMES = (
    "container.name", "container.image", "image.reference", "container.restartPolicy", "configMapKeyRef.name",
    "pod.resources.requests", "pod.resources.claims.name", "claims.request",
)  # fmt: skip


def leaves(rows, path):
    for key, setting in rows.items():
        if setting.inside is not None:
            yield from leaves(setting.inside, (*path, key))
        else:
            yield pytest.param((*path, key.replace("*", "a")), setting, id=".".join((*path, key)))


def report(parts):
    spec = {"containers": [parts["container"]], **parts["pod"]}
    objects = [
        {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": "run", "labels": {"app": "run"}},
            "spec": spec,
        },
        {
            "apiVersion": "networking.k8s.io/v1",
            "kind": "NetworkPolicy",
            "metadata": {"name": "a"},
            "spec": parts["policy"],
        },
        *(
            {"kind": "ConfigMap", "metadata": {"name": name}, "data": data}
            for name, data in CONFIG_MAPS.items()
        ),
    ]
    return read("kubernetes", text="\n".join(map(json.dumps, objects)))


def steps_found(node, path):
    return (
        1 + steps_found(node[path[0]], path[1:]) if path and isinstance(node, dict) and path[0] in node else 0
    )


def changed(path, value):
    # A copy through JSON shares no mapping between two places.
    node = parts = json.loads(json.dumps(FULL))
    for depth, key in enumerate(path[:-1], 1):
        node = node.setdefault(key, copy.deepcopy(FULL["pod"]["securityContext"].get(key, {})))
        if isinstance(node, list):
            node = max(reversed(node), key=lambda item: steps_found(item, path[depth:]))
    node[path[-1]] = value
    return report(parts)


BEFORE = report(FULL)


@pytest.mark.parametrize(
    ("path", "setting"), [leaf for name, rows in TABLES.items() for leaf in leaves(rows, (name,))]
)
def test_a_changed_setting_is_inert_or_shows(path, setting):
    name = ".".join(path)
    text = "".join(random.Random(name).choices("abcdef", k=6))
    ends = (".".join(path[-2:]), path[-1])
    value = next((VALUES[end] for end in ends if end in VALUES and setting.role == "judged"), text)
    after = changed(path, value)
    assert after.unread == []
    is_silent = (
        setting.role == "inert" or name.endswith(ONLY_NAMES) or ".metadata." in name or "fileKeyRef" in name
    )
    assert bool(gains(BEFORE, after) + gains(after, BEFORE)) != is_silent
