"""The fields of a sandbox. Readers speak of these, and never of controls."""

from enum import StrEnum


class Field(StrEnum):
    USER = "user"
    CAPABILITIES = "capabilities"
    """All that it has. While they are unknown, so is every restriction that one of them could lift."""
    DEFAULT_CAPABILITIES = "default capabilities"
    """Which of a runtime's default capabilities remain. None of those lifts a restriction."""
    ESCALATION = "escalation"
    NAMESPACES = "namespaces"
    PID_NAMESPACE = "PID namespace"
    """Whose processes it sees, and so whose files it may reach under `/proc`."""
    DEVICES = "devices"
    CALLS = "system calls"
    ACCESS_POLICY = "access policy"
    ROOT = "root"
    """Whether the root file system is writable."""
    MOUNTS = "mounts"
    """All that is mounted, which can be files and sockets of the host."""
    HOST_FILES = "host files"
    """Files of the host that it reaches in a way that gives no socket."""
    CONTROL_SOCKETS = "control sockets"
    """A container engine or an orchestrator that it reaches with no network."""
    REMOTE_ENGINES = "remote engines"
    """One that it reaches over a network. This does not matter to a sandbox that has none."""
    EGRESS = "egress"
    INGRESS = "ingress"
    NEIGHBOURS = "neighbours"
    """Programs beside it that it can talk to, and that may pass something on."""
    NAME_SERVERS = "name servers"
    HOST_SERVICES = "host services"
    """What listens on its own host or node."""
    MEMORY = "memory"
    SWAP = "swap"
    CPU = "cpu"
    PROCESSES = "processes"
    STORAGE = "storage"
    DEADLINE = "deadline"
    SECRETS = "secrets"
    TOKEN_SCOPES = "token scopes"
    IMAGES = "images"
    ORIGIN = "origin"
    ANYTHING = "anything"
    """For a setting that could change any field of a process."""


NETWORK = (Field.EGRESS, Field.INGRESS)
CGROUP_LIMITS = (Field.MEMORY, Field.CPU, Field.PROCESSES)
LIMITS = (*CGROUP_LIMITS, Field.DEADLINE)
PRIVILEGED_MODE = (Field.DEVICES, Field.CAPABILITIES, Field.CALLS, Field.ACCESS_POLICY)
"""The fields that privileged mode overrules."""
EVERY_FIELD = (Field.ANYTHING, Field.ORIGIN, Field.SECRETS)
