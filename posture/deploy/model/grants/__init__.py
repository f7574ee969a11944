"""What the code is given, as typed values. The set is closed: a reader defines no grant of its own."""

from posture.deploy.model.grants.base import Grant, GrantKind
from posture.deploy.model.grants.browser import Allowance, PolicyKeyword, PolicySource
from posture.deploy.model.grants.credentials import ApiAccess, JobSecret, Secret, TokenScope, Trigger
from posture.deploy.model.grants.limits import Limit, ProcessLimit, Rates, Resource, Space, UnitLimit
from posture.deploy.model.grants.network import Egress, Ingress, Neighbours, Peer, Ports, Traffic
from posture.deploy.model.grants.privileges import (
    Accelerators,
    AllowedDevices,
    AllowedNames,
    Capability,
    Device,
    Group,
    NameList,
    Power,
    Privilege,
    Runtime,
    Syscalls,
    Unhardened,
    User,
)
from posture.deploy.model.grants.sets import in_effect, in_order, not_covered_by, privileged_mode
from posture.deploy.model.grants.storage import Covers, HostView, Mount, Storage, Volume

__all__ = [
    "Accelerators",
    "Allowance",
    "AllowedDevices",
    "AllowedNames",
    "ApiAccess",
    "Capability",
    "Covers",
    "Device",
    "Egress",
    "Grant",
    "GrantKind",
    "Group",
    "HostView",
    "Ingress",
    "JobSecret",
    "Limit",
    "Mount",
    "NameList",
    "Neighbours",
    "Peer",
    "PolicyKeyword",
    "PolicySource",
    "Ports",
    "Power",
    "Privilege",
    "ProcessLimit",
    "Rates",
    "Resource",
    "Runtime",
    "Secret",
    "Space",
    "Storage",
    "Syscalls",
    "TokenScope",
    "Traffic",
    "Trigger",
    "Unhardened",
    "UnitLimit",
    "User",
    "Volume",
    "in_effect",
    "in_order",
    "not_covered_by",
    "privileged_mode",
]  # fmt: skip
