"""Every field of a container's dump, from Docker's API types and Podman's."""

from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, Field
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows

_RECORD = inert("is the engine's own record of it")
_LABEL = inert("only describes it")

THROTTLES = """
    BlkioDeviceReadBps BlkioDeviceReadIOps BlkioDeviceWriteBps BlkioDeviceWriteIOps DiskQuota
    IOMaximumBandwidth IOMaximumIOps IntelRdtClosID KernelMemory KernelMemoryTCP
"""

_BIND: Table = {
    **rows("Propagation ReadOnlyNonRecursive", judged()),
    **rows("NonRecursive ReadOnlyForceRecursive CreateMountpoint", inert("shows no more than the source")),
}
_VOLUME: Table = {
    "DriverConfig": judged(rows("Name Options", judged())),
    "Subpath": judged(),
    **rows("NoCopy Labels", inert("shows no more than the volume")),
}
_ASKED_MOUNT: Table = {
    **rows("Type Source Target ReadOnly", judged()),
    "BindOptions": judged(_BIND),
    "VolumeOptions": judged(_VOLUME),
    "TmpfsOptions": judged(
        {
            "SizeBytes": judged(),
            "Mode": _LABEL,
            "Options": blocks_confirmation((), "changes what a tmpfs allows"),
        }
    ),
    **rows("Consistency ImageOptions ClusterOptions", inert("shows no more than the source")),
}
_MADE_MOUNT: Table = {
    **rows("Type Name Source Destination Driver RW Propagation", judged()),
    **rows("Mode Options SubPath", inert("repeats what was asked for")),
}
HOST_CONFIG: Table = {
    **rows(
        "Annotations Binds CapAdd CapDrop CgroupMode CgroupParent Cgroups CgroupnsMode CpuCount CpuPercent "
        "CpuPeriod CpuQuota CpuRealtimePeriod CpuRealtimeRuntime CpusetCpus DeviceCgroupRules Dns DnsOptions "
        "DnsSearch ExtraHosts GroupAdd IpcMode Isolation Links MaskedPaths Memory MemorySwap NanoCpus "
        "NetworkMode OomKillDisable OomScoreAdj PidMode PidsLimit PortBindings Privileged PublishAllPorts "
        "ReadonlyPaths ReadonlyRootfs Runtime SecurityOpt ShmSize StorageOpt Sysctls Tmpfs UTSMode "
        "UsernsMode VolumeDriver VolumesFrom",
        judged(),
    ),
    "Mounts": judged(_ASKED_MOUNT),
    "Devices": judged(rows("PathOnHost PathInContainer CgroupPermissions", judged())),
    "DeviceRequests": judged(rows("Driver Count DeviceIDs Capabilities Options", judged())),
    "Ulimits": judged(rows("Name Soft Hard", judged())),
    "Capabilities": blocks_confirmation(Field.CAPABILITIES, "replaces its whole list of capabilities"),
    "IDMappings": blocks_confirmation(Field.USER, "maps its users to others on the host"),
    **rows("Cgroup CgroupConf", blocks_confirmation(CGROUP_LIMITS, "can change its cgroup's limits")),
    **rows(THROTTLES, judged()),
    **rows(
        "BlkioWeight BlkioWeightDevice CpuShares CpusetMems MemoryReservation MemorySwappiness",
        inert("is a share of what is free, and never passes a limit"),
    ),
    **rows(
        "AutoRemove AutoRemoveImage CgroupManager ConsoleSize ContainerIDFile HostsFile Init LogConfig "
        "RestartPolicy",
        inert("says how the engine runs it"),
    ),
}
CONFIG: Table = {
    **rows("Annotations Env Image Labels Secrets Timeout User Volumes", judged()),
    "NetworkDisabled": blocks_confirmation((), "leaves its network unconnected"),
    "SystemdMode": blocks_confirmation(CGROUP_LIMITS, "mounts its cgroup writable"),
    "ChrootDirs": blocks_confirmation((), "copies files of the host into it"),
    **rows(
        "ArgsEscaped Cmd CreateCommand Entrypoint HealthLog* Healthcheck* OnBuild Shell StartupHealthCheck "
        "WorkingDir",
        inert("says what runs, and that has the container's grants"),
    ),
    **rows("Domainname ExposedPorts Hostname MacAddress Passwd Timezone Umask", _LABEL),
    **rows(
        "AttachStderr AttachStdin AttachStdout OpenStdin StdinOnce StopSignal StopTimeout Tty sdNotify*",
        inert("says how the engine runs it"),
    ),
}
CONTAINER_DUMP: Table = {
    "HostConfig": judged(HOST_CONFIG),
    "Config": judged(CONFIG),
    "Mounts": judged(_MADE_MOUNT),
    "NetworkSettings": judged({"Networks": judged(), "*": _RECORD}),
    **rows("AppArmorProfile BoundingCaps Name OCIRuntime ProcessLabel Rootfs", judged()),
    "EffectiveCaps": inert("is never more than `BoundingCaps`"),
    "Pod": blocks_confirmation(
        (Field.NAMESPACES, *NETWORK), "shares namespaces with the other containers of a pod"
    ),
    **rows("Args Path", inert("says what runs, and that has the container's grants")),
    **rows(
        "ConmonPidFile Created Dependencies Driver ExecIDs GraphDriver HostnamePath HostsPath Id Image "
        "ImageDigest ImageManifestDescriptor ImageName IsInfra IsService KubeExitCodePropagation LogPath "
        "MountLabel Namespace Node OCIConfigPath PidFile Platform ResolvConfPath RestartCount SizeRootFs "
        "SizeRw State StaticDir Storage UseImageHostname UseImageHosts lockNumber",
        _RECORD,
    ),
}
