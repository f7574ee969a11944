"""Every key of an OCI config for Linux, and what posture makes of it."""

from collections.abc import Iterator

from posture.deploy.model.facts import Doubt, protection, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, Field
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.settings import Table, audit, blocks_confirmation, inert, judged, rows, unread
from posture.syntax.tree import Map, Node, Seq, is_null

OTHER_PLATFORMS = ("windows", "solaris", "zos", "freebsd", "vm")
CAPABILITY_SETS = ("bounding", "permitted", "effective", "inheritable", "ambient")

_WEIGHT = inert("it is a weight, and not a cap")
_ID_MAPPINGS = judged(rows("containerID hostID size", judged()))
_THROTTLES = "throttleReadBpsDevice throttleWriteBpsDevice throttleReadIOPSDevice throttleWriteIOPSDevice"
# They only take something away. posture does not judge how much, so `diff` stops a change to one.
_SAFEGUARDS = (
    "process.apparmorProfile",
    "process.selinuxLabel",
    "linux.mountLabel",
    "linux.intelRdt",
    "linux.resources.hugepageLimits",
    "linux.resources.rdma",
    "linux.resources.cpu.cpus",
    "linux.resources.cpu.mems",
    *(f"linux.resources.blockIO.{key}" for key in _THROTTLES.split()),
)
# Annotations by which a runtime overrules the rest of the file. The first prefix that matches counts.
_OVERRULING = {
    "run.oci.seccomp": (Field.CALLS,),
    "run.oci.delegate-cgroup": CGROUP_LIMITS,
    "org.systemd.property.Memory": (Field.MEMORY,),
    "org.systemd.property.CPU": (Field.CPU,),
    "org.systemd.property.Tasks": (Field.PROCESSES,),
    "org.systemd.property.Device": (Field.DEVICES,),
    "org.systemd.property.": (),
    **dict.fromkeys(("run.oci.", "dev.gvisor.", "io.katacontainers.config.", "krun."), (Field.ANYTHING,)),
}

_PROCESS: Table = {
    **rows("args commandLine cwd", inert("it says what starts inside, and where")),
    **rows("terminal consoleSize", inert("the terminal is the container's own")),
    **rows("ioPriority execCPUAffinity", _WEIGHT),
    **rows("env noNewPrivileges oomScoreAdj apparmorProfile selinuxLabel", judged()),
    "capabilities": judged(rows(" ".join(CAPABILITY_SETS), judged()), has_short_form=True),
    "rlimits": judged(
        {**rows("type hard", judged()), "soft": inert("a process can raise it to the hard one")}
    ),
    "scheduler": judged(
        {
            "policy": judged(),
            **rows("nice priority flags runtime deadline period", inert("it tunes the policy")),
        }
    ),
    "user": judged(
        {
            **rows("uid gid additionalGids", judged()),
            "umask": inert("the code could set this for itself"),
            "username": blocks_confirmation(Field.USER, "names a user that the image defines"),
        }
    ),
}
_RESOURCES: Table = {
    **rows("unified hugepageLimits rdma", judged()),
    **rows("oomScoreAdj disableOOMKiller", inert("runtimes no longer read it here")),
    "devices": judged(rows("allow type major minor access", judged())),
    "pids": judged({"limit": judged()}),
    "memory": judged(
        {
            **rows("limit swap disableOOMKiller", judged()),
            **rows("reservation swappiness", _WEIGHT),
            **rows("kernel kernelTCP useHierarchy checkBeforeUpdate", inert("`limit` binds either way")),
        }
    ),
    "cpu": judged(
        {
            **rows("quota period cpus mems", judged()),
            **rows("shares idle", _WEIGHT),
            "burst": inert("it only spends quota that was saved earlier"),
            **rows(
                "realtimeRuntime realtimePeriod",
                blocks_confirmation((), "gives it CPU time outside its quota"),
            ),
        }
    ),
    "blockIO": judged({**rows(_THROTTLES, judged()), **rows("weight leafWeight weightDevice", _WEIGHT)}),
    "network": judged(
        {
            "classID": blocks_confirmation(
                (), "marks its packets, and the host's firewall may act on the mark"
            ),
            "priorities": _WEIGHT,
        }
    ),
}
_LINUX: Table = {
    **rows("cgroupsPath maskedPaths readonlyPaths rootfsPropagation mountLabel intelRdt", judged()),
    **rows("uidMappings gidMappings", _ID_MAPPINGS),
    **rows("personality memoryPolicy", inert("the code could set this for itself")),
    "timeOffsets": inert("it only shifts the container's own clocks"),
    "namespaces": judged(rows("type path", judged())),
    "devices": judged(
        {
            **rows("type major minor", judged()),
            "path": inert("a device is its numbers, whatever its path"),
            **rows("fileMode uid gid", inert("a device counts as given, whoever may open it")),
        }
    ),
    "netDevices": blocks_confirmation(NETWORK, "moves interfaces of the host into it"),
    "sysctl": blocks_confirmation((), "changes settings of the kernel"),
    "resources": judged(_RESOURCES),
    "seccomp": judged(
        {
            **rows("defaultAction architectures flags", judged()),
            "defaultErrnoRet": inert("a refused call stays refused"),
            "listenerPath": blocks_confirmation(Field.CALLS, "lets another program decide on its calls"),
            "listenerMetadata": blocks_confirmation((), "instructs the program that decides on its calls"),
            "syscalls": judged(
                {
                    **rows("names name action", judged()),
                    "args": judged(rows("index value valueTwo op", judged())),
                    "errnoRet": inert("a refused call stays refused"),
                    "comment": inert("it is only a label"),
                }
            ),
        }
    ),
}
KEYS: Table = {
    **rows("ociVersion hostname domainname platform", inert("it is only a label")),
    **rows(
        " ".join(OTHER_PLATFORMS),
        blocks_confirmation(Field.ANYTHING, "is set, and only plain Linux containers are read"),
    ),
    "annotations": judged(),
    "root": judged(rows("path readonly", judged())),
    "process": judged(_PROCESS),
    "linux": judged(_LINUX),
    "mounts": judged(
        {
            **rows("destination source type options", judged()),
            **rows(
                "uidMappings gidMappings", blocks_confirmation((), "changes who owns the files of a mount")
            ),
        }
    ),
    "hooks": judged(
        {
            **rows(
                "prestart createRuntime createContainer poststart",
                blocks_confirmation(
                    (*NETWORK, Field.MOUNTS, Field.DEVICES), "can add a network, mounts or devices"
                ),
            ),
            "startContainer": blocks_confirmation((), "runs another program in the container"),
            "poststop": blocks_confirmation((), "runs a program on the host"),
        }
    ),
}


def table_doubts(config: Map) -> Iterator[Doubt]:
    yield from audit(config, KEYS)
    yield from _miscased_nulls(config, KEYS)
    for path in _SAFEGUARDS:
        *parents, key = path.split(".")
        if value := fields.get(holder := fields.mapping(config, *parents), key):
            yield protection(f"`{path}` restricts it", holder.key_span(key), digest_of(value))
    annotations = fields.mapping(config, "annotations")
    for key, value in annotations.items():
        if prefix := next(filter(key.startswith, _OVERRULING), None):
            reason = f"some runtimes let the annotation {shown(key)} overrule the file"
            yield unknown(_OVERRULING[prefix], reason, annotations.key_span(key), digest_of(value))


def _miscased_nulls(node: Node, table: Table) -> Iterator[Doubt]:
    """runc ignores the case of keys, so to it `"Seccomp": null` removes the profile."""
    meant = {key.casefold(): key for key in table}
    for item in node if isinstance(node, Seq) else [node]:
        for key, value in item.items() if isinstance(item, Map) else ():
            if key in table:
                yield from _miscased_nulls(value, table[key].inside or {}) if table[key].inside else ()
            elif is_null(value) and key.casefold() in meant and isinstance(item, Map):
                reason = f"runtimes differ on whether {shown(key)} means `{meant[key.casefold()]}`"
                yield unread(key, value, item.key_span(key), reason)
