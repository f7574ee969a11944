"""The controls on which a deployment file can bear, and the fields of a sandbox that decide each."""

from collections.abc import Iterable
from functools import cache

from posture.deploy.model.fields import Field

NON_ROOT = "privilege.non-root"
HOST_SHARING = "privilege.no-host-sharing"
CAPABILITIES = "privilege.capabilities"
ESCALATION = "privilege.no-escalation"
MANDATORY_ACCESS = "privilege.mandatory-access"
HOST_INTERFACE = "boundary.host-interface"
SEPARATE_ORIGIN = "boundary.separate-origin"
HOST_PATHS = "filesystem.host-paths"
CONTROL_SOCKET = "filesystem.no-control-socket"
READ_ONLY = "filesystem.read-only-base"
EGRESS = "network.egress-default-deny"
INTERNAL_REACH = "network.no-internal-reach"
METADATA = "network.no-metadata"
DNS = "network.dns-restricted"
INGRESS = "network.ingress-restricted"
MEMORY = "resources.memory"
CPU = "resources.cpu"
PROCESSES = "resources.processes"
DEADLINE = "resources.deadline"
AMBIENT_SECRETS = "data.no-ambient-secrets"
SCOPED_CREDENTIALS = "data.scoped-credentials"
PINNED = "platform.pinned-components"

OTHER_NETWORK = (INTERNAL_REACH, METADATA, DNS, INGRESS)
NETWORK = (EGRESS, *OTHER_NETWORK)
MOUNTS = (HOST_PATHS, CONTROL_SOCKET, *OTHER_NETWORK)
RESOURCES = (MEMORY, CPU, PROCESSES, DEADLINE)
CREDENTIALS = (AMBIENT_SECRETS, SCOPED_CREDENTIALS)
LOST_WHEN_PRIVILEGED = (HOST_SHARING, CAPABILITIES, HOST_INTERFACE, MANDATORY_ACCESS)

# In the checklist's order.
ALL = (
    HOST_INTERFACE,
    SEPARATE_ORIGIN,
    NON_ROOT,
    HOST_SHARING,
    CAPABILITIES,
    ESCALATION,
    MANDATORY_ACCESS,
    HOST_PATHS,
    CONTROL_SOCKET,
    READ_ONLY,
    *NETWORK,
    *RESOURCES,
    AMBIENT_SECRETS,
    SCOPED_CREDENTIALS,
    PINNED,
)
# What a doubt about the whole sandbox touches. No file confirms a control on credentials, so they need none.
SANDBOX = tuple(control for control in ALL if control not in (SEPARATE_ORIGIN, *CREDENTIALS))
# These get a verdict even where no fact touches them, if only `cannot-tell`.
ALWAYS_JUDGED = tuple(control for control in SANDBOX if control not in (MANDATORY_ACCESS, PINNED))

_DECIDED_BY: dict[Field, tuple[str, ...]] = {
    Field.USER: (NON_ROOT,),
    Field.CAPABILITIES: (CAPABILITIES,),
    Field.DEFAULT_CAPABILITIES: (CAPABILITIES,),
    Field.ESCALATION: (ESCALATION,),
    Field.NAMESPACES: (HOST_SHARING,),
    Field.PID_NAMESPACE: (HOST_SHARING, *MOUNTS),
    Field.DEVICES: (HOST_SHARING,),
    Field.CALLS: (HOST_INTERFACE,),
    Field.ACCESS_POLICY: (MANDATORY_ACCESS,),
    Field.ROOT: (READ_ONLY,),
    Field.MOUNTS: MOUNTS,
    Field.HOST_FILES: (HOST_PATHS,),
    Field.CONTROL_SOCKETS: (CONTROL_SOCKET,),
    Field.REMOTE_ENGINES: (CONTROL_SOCKET,),
    Field.EGRESS: (EGRESS, INTERNAL_REACH, METADATA, DNS),
    Field.INGRESS: (INGRESS,),
    Field.NEIGHBOURS: OTHER_NETWORK,
    Field.NAME_SERVERS: (DNS,),
    Field.HOST_SERVICES: (INTERNAL_REACH,),
    Field.MEMORY: (MEMORY,),
    Field.SWAP: (MEMORY,),
    Field.CPU: (CPU,),
    Field.PROCESSES: (PROCESSES,),
    Field.STORAGE: ("resources.storage",),
    Field.DEADLINE: (DEADLINE,),
    Field.SECRETS: CREDENTIALS,
    Field.TOKEN_SCOPES: (SCOPED_CREDENTIALS,),
    Field.IMAGES: (PINNED,),
    Field.ORIGIN: (SEPARATE_ORIGIN,),
    Field.ANYTHING: SANDBOX,
}


def decided_by(fields: Iterable[Field]) -> tuple[str, ...]:
    """The controls that these fields bear on, each once."""
    return _decided_by(*fields)


@cache
def _decided_by(*fields: Field) -> tuple[str, ...]:
    return tuple(dict.fromkeys(control for field in fields for control in _DECIDED_BY[field]))
