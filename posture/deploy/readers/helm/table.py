"""What it means for a pod that an object of some kind is rendered differently, or has no namespace."""

from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.readers.kubernetes.table import POLICY_KINDS, ROUTE_KINDS, WORKLOADS

_ROLE_KINDS = ("Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding")
_FIELDS: dict[str, tuple[Field, ...]] = {
    **dict.fromkeys(("Service", *ROUTE_KINDS), (Field.INGRESS,)),
    **dict.fromkeys(("ServiceAccount", *_ROLE_KINDS), (Field.SECRETS, Field.REMOTE_ENGINES)),
    **dict.fromkeys(("PersistentVolume", "PersistentVolumeClaim", "StorageClass"), (Field.MOUNTS,)),
    "CiliumCIDRGroup": NETWORK,
    "List": (Field.ANYTHING,),
}
NAMESPACED_KINDS = frozenset(
    {*WORKLOADS, "NetworkPolicy", "CiliumNetworkPolicy", "Service", "ServiceAccount", "Role", "RoleBinding"}
    | {"ConfigMap", "Secret", "ExternalSecret", "SealedSecret", "PersistentVolumeClaim", "LimitRange"}
)
"""Those that an install puts in the release's namespace. Any other kind may bear on every namespace."""


def fields_decided_by(kind: str) -> tuple[Field, ...]:
    return NETWORK if kind.endswith(POLICY_KINDS) else _FIELDS.get(kind, ())
