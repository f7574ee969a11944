"""Says in a few words what a new grant lets the code do, and how much that matters."""

from posture.deploy.compare.gain import Severity
from posture.deploy.model import grants as g
from posture.deploy.model.addresses import breadth_of, internal_part
from posture.deploy.model.host_paths import cleaned
from posture.deploy.parsing.placeholders import BLANK
from posture.deploy.rules.openings import why_it_opens
from posture.patterns import regex

_CREDENTIAL_PATH = regex(r"/\.(?:ssh|aws|gnupg|kube|docker|azure|netrc|npmrc|config/g(?:h|cloud))(?:/|$)")
_CAPABILITIES = {
    "SYS_ADMIN": "mount file systems, and use many of the known ways out of a container",
    "SYS_PTRACE": "read and control the other processes that it sees",
    "SYS_RAWIO": "talk to hardware directly",
    "DAC_READ_SEARCH": "read files whatever their permissions",
    "NET_ADMIN": "change its firewall and routes",
    "BPF": "load programs into the kernel",
}
_LESSER_CAPABILITIES = {
    "NET_RAW": "forge and capture packets",
    "DAC_OVERRIDE": "read and write files whatever their permissions",
    "SETUID": "become another user",
    "MKNOD": "make device files",
}
_POWERS = {
    g.Power.ESCALATION: "a setuid program, such as sudo, can make it root",
    g.Power.NO_ACCESS_POLICY: "no such policy limits what it may open or mount",
    g.Power.WRITABLE_ROOT: "it can replace the programs in its image",
    g.Power.TOKEN_SCOPE: "it can use the job's token for this",
}
_NAMESPACES = {
    "PID": "it can see the host's processes",
    "network": "it can reach whatever the host can, and the host's own services",
    "IPC": "it can use the shared memory of the host's processes",
    "mount": "it can see the host's files",
}


def consequence_of(grant: g.Grant) -> tuple[Severity, str | None]:
    """The words rest on this grant alone, so they give away nothing about another."""
    if reason := why_it_opens(grant):
        if isinstance(grant, g.Capability):
            return Severity.HOST, reason
        cause = "with that" if isinstance(grant, g.Privilege) else f"{reason}; with that"
        taken = (
            "cluster" if isinstance(grant, g.Privilege) and grant.power is g.Power.CLUSTER_ADMIN else "host"
        )
        return Severity.HOST, f"{cause} it can take over the {taken}"
    if grant.kind == "limit":
        return Severity.LOW, "it can use more, at the cost of whatever shares the host"
    match grant:
        case g.Capability(name=name) if name in _CAPABILITIES and grant.over_host:
            return Severity.HIGH, f"it can {_CAPABILITIES[name]}"
        case g.Capability(name=name, is_chosen=True) if name in _LESSER_CAPABILITIES:
            return Severity.MEDIUM, f"it can {_LESSER_CAPABILITIES[name]}"
        case g.Capability():
            return Severity.MEDIUM, "it has more of root's powers"
        case g.Trigger():
            return Severity.HIGH, "whoever can cause this event can start the job"
        case g.ApiAccess():
            return Severity.HIGH, "its token can do this in the cluster"
        case g.Privilege(power=g.Power.HOST_NAMESPACE, detail=detail) if detail in _NAMESPACES:
            return Severity.HIGH, _NAMESPACES[detail]
        case g.Privilege(power=g.Power.EVERY_SCOPE):
            return Severity.HIGH, "it can change the repository"
        case g.Privilege(power=power):
            return Severity.MEDIUM, _POWERS.get(power)
        case g.User(is_root=True):
            return Severity.HIGH, "if it gets out, it is root on the host"
        case g.Runtime(name=None):
            return Severity.HIGH, "the default runtime usually lets it call the host's kernel directly"
        case g.Runtime() | g.User():
            return Severity.MEDIUM, "the files do not show which of the two is stricter"
        case g.Group():
            return Severity.MEDIUM, "it can use the files and sockets of that group"
        case g.Syscalls(filter=filter):
            return Severity.HIGH if filter == "none" else Severity.MEDIUM, "it can reach more of the kernel"
        case g.Device():
            return Severity.MEDIUM, "it can talk to that device's driver in the host's kernel"
        case g.Secret(is_credential=True):
            return Severity.HIGH, "it can read this credential, and use it"
        case g.Secret():
            return Severity.MEDIUM, "it can read this, which may hold a credential"
        case g.Mount(source=source) if _CREDENTIAL_PATH.search(f"/{cleaned(source)}"):
            return Severity.HIGH, "it can read the credentials that are usually kept there"
        case g.Mount(writable=True):
            return Severity.HIGH, "it can read and change these files of the host"
        case g.Mount():
            return Severity.MEDIUM, "it can read these files of the host"
        case g.Volume(writable=True) if grant.name.startswith(BLANK):
            return Severity.HIGH, "it can read and change these files, which may be the host's"
        case g.Volume() if grant.name.startswith(BLANK):
            return Severity.MEDIUM, "it can read these files, which may be the host's"
        case g.Volume(writable=True):
            return Severity.MEDIUM, "it can leave files for a later run, or for whatever else mounts this"
        case g.Volume():
            return Severity.MEDIUM, "it can read what others put there"
        case g.Egress() if breadth_of(grant.addresses) == "open":
            return Severity.HIGH, "it can send out whatever it reads, and fetch more code"
        case g.Egress() if internal_part(grant.addresses):
            return Severity.MEDIUM, "it can connect to services at private addresses"
        case g.Egress():
            return Severity.MEDIUM, "it can send data there"
        case g.Ingress():
            return Severity.MEDIUM, "others can connect to whatever it serves"
        case g.Peer(reaches=reaches) if reaches:
            return Severity.MEDIUM, "through this neighbour, it may reach further"
        case g.Peer():
            return Severity.MEDIUM, "it can attack this neighbour"
    return Severity.MEDIUM, None
