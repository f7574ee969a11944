"""Every setting of a workload, pod, container, volume and NetworkPolicy, and the kinds of object."""

from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.parsing.settings import Setting, Table, blocks_confirmation, inert, judged, rows


def leaves(keys: str) -> dict[str, Setting]:
    return rows(keys, judged())


def _watched(why: str) -> Setting:
    return blocks_confirmation((), why)


_DESCRIBES = inert("it only describes the object")
_NOT_SENT = {"x-*": inert("the API server does not store it")}
_WHEN = inert("it decides when and how often pods run, and not what they get")
_INSIDE = inert("it acts inside the container, with what the container already has")
_FILE_LAYOUT = inert("it only lays out the files")
_WRONG_LEVEL = inert("it has no effect at this level")
_RESOLVER = inert("policies decide which addresses and name servers it can reach")
_INTERFACES = blocks_confirmation(NETWORK, "asks for network interfaces, which policies may not cover")

ANNOTATIONS: Table = {
    "container.apparmor.security.beta.kubernetes.io/*": judged(),
    **rows(
        "k8s.v1.cni.cncf.io/networks v1.multus-cni.io/default-network networking.gke.io/interfaces",
        _INTERFACES,
    ),
    **rows(
        "cdi.k8s.io/* io.kubernetes.cri-o.Devices devices.crio.io* devices.nri.io/* devices.gke.io/*",
        blocks_confirmation(Field.DEVICES, "asks the runtime for devices"),
    ),
    **rows(
        "run.oci.seccomp* seccomp-profile.crio.io* seccomp-profile.kubernetes.cri-o.io*",
        blocks_confirmation(Field.CALLS, "can overrule the seccomp profile"),
    ),
    **rows(
        "org.systemd.property.* io.kubernetes.cri-o.UnifiedCgroup* io.kubernetes.cri-o.cgroup2*"
        " unified-cgroup.crio.io* cgroup2-mount-hierarchy-rw.crio.io*",
        blocks_confirmation((Field.MEMORY, Field.CPU), "can overrule the limits"),
    ),
    **rows(
        "prometheus.io/* checksum/* kubectl.kubernetes.io/* app.kubernetes.io/* helm.sh/* meta.helm.sh/*"
        " argocd.argoproj.io/* cluster-autoscaler.kubernetes.io/* karpenter.sh/* ad.datadoghq.com/*"
        " fluentbit.io/* co.elastic.* reloader.stakater.com/* kubernetes.io/change-cause"
        " org.opencontainers.* a8r.io/* cert-manager.io/* config.kubernetes.io/*"
        " example.com/* example.org/* example.net/*",
        _DESCRIBES,
    ),
    "*": _watched("is an annotation that a runtime or a controller may act on"),
}
"""controllers.py passes over the ones whose names only describe it."""

METADATA: Table = {
    **leaves("name generateName namespace labels annotations"),
    **rows(
        "creationTimestamp deletionGracePeriodSeconds deletionTimestamp finalizers generation managedFields"
        " ownerReferences resourceVersion selfLink uid",
        _DESCRIBES,
    ),
}
SELECTOR: Table = {"matchLabels": judged(), "matchExpressions": judged(leaves("key operator values"))}

_PROFILE = judged(leaves("type localhostProfile"))
_CONTEXT: Table = {
    **leaves("runAsUser runAsGroup runAsNonRoot"),
    "appArmorProfile": _PROFILE,
    "seccompProfile": _PROFILE,
    "seLinuxOptions": judged(
        {"type": judged(), **rows("level role user", _watched("chooses what SELinux lets it share"))}
    ),
    "windowsOptions": judged(
        {
            "hostProcess": judged(),
            **rows(
                "gmsaCredentialSpec gmsaCredentialSpecName runAsUserName",
                _watched("chooses a Windows account"),
            ),
        }
    ),
}
_OF_A_CONTAINER: Table = {
    **leaves("allowPrivilegeEscalation privileged procMount readOnlyRootFilesystem"),
    "capabilities": judged(leaves("add drop")),
}
_OF_A_POD: Table = {
    **leaves("fsGroup supplementalGroups supplementalGroupsPolicy"),
    "sysctls": judged(leaves("name value")),
    **rows("fsGroupChangePolicy seLinuxChangePolicy", inert("it only decides how volumes are relabelled")),
}

_RESOURCES = judged({**leaves("limits requests"), "claims": judged(leaves("name request"))})
_FROM_THE_NODE = _watched("makes the node send requests to another host")
_HANDLERS: Table = {
    "exec": _INSIDE,
    "httpGet": judged({"host": _FROM_THE_NODE, **rows("httpHeaders path port protocol scheme", _INSIDE)}),
    "tcpSocket": judged({"host": _FROM_THE_NODE, "port": _INSIDE}),
}
_PROBE = judged(
    {
        **_HANDLERS,
        "grpc": _INSIDE,
        **rows(
            "failureThreshold initialDelaySeconds periodSeconds successThreshold"
            " terminationGracePeriodSeconds timeoutSeconds",
            _WHEN,
        ),
    }
)
_OPTIONAL = {"optional": inert("it only decides whether the pod starts without it")}
_REFERENCE = judged({"name": judged(), **_OPTIONAL})
_KEY_REFERENCE = judged({**leaves("name key"), **_OPTIONAL})
_OWN_FACTS = inert("it only tells the pod about itself")

CONTAINER: Table = {
    **_NOT_SENT,
    **leaves("name image restartPolicy targetContainerName"),
    **rows(
        "args command workingDir stdin stdinOnce tty terminationMessagePath terminationMessagePolicy", _INSIDE
    ),
    **rows("imagePullPolicy resizePolicy restartPolicyRules", _WHEN),
    **rows("livenessProbe readinessProbe startupProbe", _PROBE),
    "lifecycle": judged(
        {**rows("postStart preStop", judged({**_HANDLERS, "sleep": _WHEN})), "stopSignal": _INSIDE}
    ),
    "env": judged(
        {
            **leaves("name value"),
            "valueFrom": judged(
                {
                    **rows("configMapKeyRef secretKeyRef", _KEY_REFERENCE),
                    **rows("fieldRef resourceFieldRef", _OWN_FACTS),
                    "fileKeyRef": judged({**leaves("key path volumeName"), **_OPTIONAL}),
                }
            ),
        }
    ),
    "envFrom": judged({**rows("configMapRef secretRef", _REFERENCE), "prefix": judged()}),
    "ports": judged(
        {
            **leaves("hostIP hostPort protocol"),
            **rows("containerPort name", inert("it opens nothing by itself")),
        }
    ),
    "resources": _RESOURCES,
    "securityContext": judged({**dict.fromkeys(_OF_A_POD, _WRONG_LEVEL), **_CONTEXT, **_OF_A_CONTAINER}),
    "volumeDevices": judged({"name": judged(), "devicePath": _FILE_LAYOUT}),
    "volumeMounts": judged(
        leaves(
            "name mountPath readOnly subPath subPathExpr mountPropagation recursiveReadOnly bindMountOptions"
        )
    ),
}

REMOTE_VOLUMES = (
    "nfs", "cephfs", "glusterfs", "iscsi", "rbd", "awsElasticBlockStore", "azureDisk", "azureFile",
    "gcePersistentDisk", "cinder", "vsphereVolume", "portworxVolume",
)  # fmt: skip
DRIVER_VOLUMES = (
    "csi",
    "fc",
    "flexVolume",
    "flocker",
    "photonPersistentDisk",
    "quobyte",
    "scaleIO",
    "storageos",
)
_ITEMS = judged({"key": judged(), **rows("mode path user", _FILE_LAYOUT)})
_MODES = rows("defaultMode defaultUser", _FILE_LAYOUT)
_CONFIG_MAP = judged({"name": judged(), "items": _FILE_LAYOUT, **_MODES, **_OPTIONAL})
_CLAIM_SPEC = judged(
    {
        **leaves("dataSource dataSourceRef resources selector storageClassName volumeName"),
        **rows(
            "accessModes volumeAttributesClassName volumeMode",
            inert("it only describes the claim's own storage"),
        ),
    }
)
ENVELOPE: Table = {
    **_NOT_SENT,
    **leaves("apiVersion kind"),
    "metadata": judged(METADATA),
    "status": inert("the cluster writes it"),
}
VOLUME: Table = {
    "name": judged(),
    **dict.fromkeys([*REMOTE_VOLUMES, *DRIVER_VOLUMES], judged()),
    "configMap": _CONFIG_MAP,
    "downwardAPI": _OWN_FACTS,
    "emptyDir": judged({**leaves("medium sizeLimit"), "mode": _FILE_LAYOUT}),
    "ephemeral": judged({"volumeClaimTemplate": judged({"metadata": judged(METADATA), "spec": _CLAIM_SPEC})}),
    "gitRepo": _watched("makes the node itself clone a repository"),
    "hostPath": judged({"path": judged(), "type": inert("it only checks or makes the path")}),
    "image": judged({"reference": judged(), "pullPolicy": _WHEN}),
    "persistentVolumeClaim": judged(leaves("claimName readOnly")),
    "secret": judged({"secretName": judged(), "items": _ITEMS, **_MODES, **_OPTIONAL}),
    "projected": judged(
        {
            **_MODES,
            "sources": judged(
                {
                    "clusterTrustBundle": inert("it only holds public certificates"),
                    "configMap": _CONFIG_MAP,
                    "downwardAPI": _OWN_FACTS,
                    "podCertificate": judged(),
                    "secret": judged({"name": judged(), "items": _ITEMS, **_OPTIONAL}),
                    "serviceAccountToken": judged(
                        {**leaves("audience expirationSeconds"), **rows("path user", _FILE_LAYOUT)}
                    ),
                }
            ),
        }
    ),
}

CONTAINER_LISTS = ("containers", "initContainers", "ephemeralContainers")
_AFFINITY = judged(
    {
        **leaves("requiredDuringSchedulingIgnoredDuringExecution"),
        "preferredDuringSchedulingIgnoredDuringExecution": inert("the scheduler may ignore it"),
    }
)
POD: Table = {
    **_NOT_SENT,
    # Only the containers that a target names are held against CONTAINER.
    **dict.fromkeys(CONTAINER_LISTS, judged()),
    **leaves(
        "activeDeadlineSeconds automountServiceAccountToken hostIPC hostNetwork hostPID hostUsers"
        " nodeSelector runtimeClassName serviceAccount serviceAccountName shareProcessNamespace"
        " terminationGracePeriodSeconds"
    ),
    **rows("dnsConfig dnsPolicy hostAliases enableServiceLinks", _RESOLVER),
    **rows("hostname hostnameOverride setHostnameAsFQDN subdomain", inert("it only names the pod")),
    **rows(
        "evictionResponders overhead preemptionPolicy priority priorityClassName readinessGates restartPolicy"
        " schedulingGates schedulingGroup topologySpreadConstraints workloadRef",
        _WHEN,
    ),
    **rows(
        "nodeName schedulerName", _watched("can put the pod on a node that the scheduler would not choose")
    ),
    "affinity": judged(rows("nodeAffinity podAffinity podAntiAffinity", _AFFINITY)),
    "imagePullSecrets": inert("only the node sees them"),
    "os": judged(leaves("name")),
    "resourceClaims": judged(leaves("name resourceClaimName resourceClaimTemplateName")),
    "resources": _RESOURCES,
    "securityContext": judged({**dict.fromkeys(_OF_A_CONTAINER, _WRONG_LEVEL), **_CONTEXT, **_OF_A_POD}),
    "tolerations": judged({**leaves("effect key operator value"), "tolerationSeconds": _WHEN}),
    "volumes": judged(VOLUME),
}

_PORTS = judged(leaves("endPort port protocol"))
_PEERS = judged(
    {"ipBlock": judged(leaves("cidr except")), **rows("namespaceSelector podSelector", judged(SELECTOR))}
)
_RULES: Table = {
    "egress": judged({"to": _PEERS, "ports": _PORTS}),
    "ingress": judged({"from": _PEERS, "ports": _PORTS}),
}
POLICY: Table = {**_NOT_SENT, **_RULES, "podSelector": judged(SELECTOR), "policyTypes": judged()}
POLICY_OBJECT: Table = {**ENVELOPE, "spec": judged(POLICY)}

# A pod's own `spec` is held against POD, so that its settings have one name in every kind of workload.
_TEMPLATE = judged({"metadata": judged(METADATA), "spec": judged()})
_CLAIMS = judged({**ENVELOPE, "spec": _CLAIM_SPEC})
_REPLICATED: Table = {
    "template": _TEMPLATE,
    "selector": inert("it only ties the pods to their owner"),
    "minReadySeconds": _WHEN,
}
_JOB: Table = {
    **_NOT_SENT,
    "template": _TEMPLATE,
    "activeDeadlineSeconds": judged(),
    "selector": _REPLICATED["selector"],
    "managedBy": blocks_confirmation(Field.DEADLINE, "hands the Job to another controller"),
    "scheduling": _watched("can claim devices for a group of pods"),
    **rows(
        "backoffLimit backoffLimitPerIndex completionMode completions manualSelector maxFailedIndexes"
        " parallelism podFailurePolicy podReplacementPolicy successPolicy suspend ttlSecondsAfterFinished",
        _WHEN,
    ),
}
_SANDBOX: Table = {
    "podTemplate": _TEMPLATE,
    "volumeClaimTemplates": _CLAIMS,
    "service": inert("it only gives the pod a name inside the cluster"),
}


def _workload(spec: Table, timing: str = "") -> Table:
    return {**ENVELOPE, "spec": judged({**_NOT_SENT, **spec, **rows(timing, _WHEN)})}


WORKLOADS: dict[str, Table] = {
    "Pod": {**ENVELOPE, "spec": judged()},
    "PodTemplate": {**ENVELOPE, "template": _TEMPLATE},
    "Deployment": _workload(
        _REPLICATED, "paused progressDeadlineSeconds replicas revisionHistoryLimit strategy"
    ),
    "ReplicaSet": _workload(_REPLICATED, "replicas"),
    "ReplicationController": _workload(_REPLICATED, "replicas"),
    "StatefulSet": _workload(
        {**_REPLICATED, "volumeClaimTemplates": _CLAIMS, "serviceName": _SANDBOX["service"]},
        "ordinals persistentVolumeClaimRetentionPolicy podManagementPolicy replicas revisionHistoryLimit"
        " updateStrategy",
    ),
    "DaemonSet": _workload(_REPLICATED, "revisionHistoryLimit updateStrategy"),
    "Job": _workload(_JOB),
    "CronJob": _workload(
        {"jobTemplate": judged({"metadata": judged(METADATA), "spec": judged(_JOB)})},
        "concurrencyPolicy failedJobsHistoryLimit schedule startingDeadlineSeconds successfulJobsHistoryLimit"
        " suspend timeZone",
    ),
    "Sandbox": _workload({**_SANDBOX, "shutdownTime": judged()}, "operatingMode replicas shutdownPolicy"),
    "SandboxTemplate": _workload(
        {
            **_SANDBOX,
            **leaves("networkPolicyManagement envVarsInjectionPolicy volumeClaimTemplatesPolicy"),
            "networkPolicy": judged(_RULES),
        }
    ),
}

POLICY_KINDS = ("NetworkPolicy", "EgressFirewall", "EgressGatewayPolicy", "SecurityGroupPolicy")
"""A kind that ends in one of these is a network policy, though only Kubernetes' and Cilium's are read."""
ROUTE_KINDS = (
    "Ingress",
    "HTTPRoute",
    "GRPCRoute",
    "TCPRoute",
    "TLSRoute",
    "UDPRoute",
    "Route",
    "IngressRoute",
    "VirtualService",
)
KINDS: Table = {
    **dict.fromkeys([*WORKLOADS, *ROUTE_KINDS], judged()),
    **leaves(
        "ClusterRole ClusterRoleBinding ConfigMap LimitRange Namespace PersistentVolume"
        " PersistentVolumeClaim Role RoleBinding RuntimeClass SandboxClaim Secret Service ServiceAccount"
        " StorageClass CiliumCIDRGroup"
    ),
    **rows(
        "HorizontalPodAutoscaler PodDisruptionBudget PriorityClass ResourceQuota SandboxWarmPool"
        " ScaledObject",
        _WHEN,
    ),
    **rows(
        "BackendConfig Certificate ClusterIssuer CustomResourceDefinition ExternalSecret FrontendConfig"
        " Gateway GatewayClass IngressClass Issuer Lease ManagedCertificate PodMonitor PodMonitoring"
        " PrometheusRule SealedSecret ServiceMonitor",
        inert("it gives a pod nothing that the pod does not ask for"),
    ),
    "*": _watched("is a kind of object that posture does not read, and it may act on the pod"),
}
