"""The name under which posture-citations.json holds each kind of grant.

Users' records hold these names, and those of each grant's attributes, so none of them ever changes.
"""

from collections.abc import Iterator
from typing import Any

from posture.deploy.model import grants
from posture.deploy.model.grants.limits import RLIMITS
from posture.deploy.model.grants.privileges import CAPABILITIES
from posture.deploy.verdict import Unsettled

STORED_TYPES: dict[str, type[grants.Grant | Unsettled]] = {
    "Doubt": Unsettled,
    "Accelerators": grants.Accelerators,
    "Allowance": grants.Allowance,
    "AllowedDevices": grants.AllowedDevices,
    "AllowedNames": grants.AllowedNames,
    "ApiAccess": grants.ApiAccess,
    "Capability": grants.Capability,
    "Covers": grants.Covers,
    "Device": grants.Device,
    "Egress": grants.Egress,
    "Group": grants.Group,
    "HostView": grants.HostView,
    "Ingress": grants.Ingress,
    "JobSecret": grants.JobSecret,
    "Limit": grants.Limit,
    "Mount": grants.Mount,
    "Neighbours": grants.Neighbours,
    "Peer": grants.Peer,
    "PolicyKeyword": grants.PolicyKeyword,
    "PolicySource": grants.PolicySource,
    "Privilege": grants.Privilege,
    "ProcessLimit": grants.ProcessLimit,
    "Rates": grants.Rates,
    "Runtime": grants.Runtime,
    "Secret": grants.Secret,
    "Space": grants.Space,
    "Syscalls": grants.Syscalls,
    "TokenScope": grants.TokenScope,
    "Trigger": grants.Trigger,
    "Unhardened": grants.Unhardened,
    "UnitLimit": grants.UnitLimit,
    "User": grants.User,
    "Volume": grants.Volume,
}
STORED_NAMES = {kind: name for name, kind in STORED_TYPES.items()}


def up_to_date(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The entries that stand today for one which version 0.1 may have written."""
    if entry["type"] == "Doubt":
        yield {key: value for key, value in entry.items() if key != "assumed"}
    elif entry["type"] == "CapabilitySet":
        single = {key: value for key, value in entry.items() if key != "names"} | {"type": "Capability"}
        excepted = [name for name in CAPABILITIES if name not in entry["names"]]
        yield single if entry["name"] else single | {"name": "ALL", "excepted": excepted}
    elif entry["type"] == "Ulimits":
        amounts = {name.upper(): amount for name, amount in entry["amounts"] if name.upper() in RLIMITS}
        limit = {"type": "ProcessLimit", "at": entry["at"]}
        yield from (limit | {"names": [name], "amount": amount} for name, amount in amounts.items())
        yield limit | {"names": [name for name in RLIMITS if name not in amounts], "amount": None}
    else:
        yield entry
