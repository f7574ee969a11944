"""Every directive of a service unit, and what posture makes of it."""

from collections.abc import Iterator

from posture.deploy.model.facts import Doubt, protection
from posture.deploy.model.fields import CGROUP_LIMITS, LIMITS, NETWORK, Field
from posture.deploy.model.grants.limits import RLIMITS
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.safe_text import HIDDEN, is_a_name
from posture.deploy.parsing.settings import (
    Table,
    blocking_doubt,
    blocks_confirmation,
    inert,
    judged,
    rows,
    setting_for,
    spelling_hint,
    unread,
)
from posture.deploy.readers.systemd.unit import Unit

_WHEN_IT_RUNS = inert("it says when the service starts or stops")
_ABOUT_LOGS = inert("it is about logs")
_IGNORED = inert("systemd ignores it")
_ACTS_ON_THE_HOST = blocks_confirmation((), "lets the way in which it ends act on the whole host")

SAFEGUARDS = """
    AllowedCPUs StartupAllowedCPUs AllowedMemoryNodes StartupAllowedMemoryNodes IOReadBandwidthMax
    IOWriteBandwidthMax IOReadIOPSMax IOWriteIOPSMax BlockIOReadBandwidth BlockIOWriteBandwidth
    IPIngressFilterPath IPEgressFilterPath SELinuxContext AppArmorProfile SmackProcessLabel MemoryZSwapMax
"""
"""They only take something away. posture does not judge how much, so `diff` stops a change to one."""

_UNIT: Table = {
    **rows("Description Documentation SourcePath", inert("it is only a label")),
    **rows(
        """
        Requires Requisite Wants BindsTo BindTo Upholds Conflicts Before After OnSuccess OnFailure PartOf
        PropagatesReloadTo PropagateReloadTo ReloadPropagatedFrom PropagateReloadFrom PropagatesStopTo
        StopPropagatedFrom RequiresOverridable RequisiteOverridable RequiresMountsFor WantsMountsFor
        StopWhenUnneeded RefuseManualStart RefuseManualStop AllowIsolate DefaultDependencies OnSuccessJobMode
        OnFailureJobMode OnFailureIsolate IgnoreOnIsolate JobTimeoutSec JobRunningTimeoutSec CollectMode
        StartLimitIntervalSec StartLimitInterval StartLimitBurst Condition* Assert*
        """,
        _WHEN_IT_RUNS,
    ),
    **rows("FailureAction SuccessAction StartLimitAction JobTimeoutAction", _ACTS_ON_THE_HOST),
    **rows(
        "FailureActionExitStatus SuccessActionExitStatus RebootArgument JobTimeoutRebootArgument",
        inert("it is a detail of an action that is watched"),
    ),
    "SurviveFinalKillSignal": blocks_confirmation((), "lets it outlive a shutdown"),
    "JoinsNamespaceOf": judged(),
    **rows("IgnoreOnSnapshot X-*", _IGNORED),
}
_SERVICE: Table = {
    **rows(SAFEGUARDS, judged()),
    **{f"Limit{name}": judged() for name in RLIMITS},
    **rows(
        """
        ExecCondition ExecStartPre ExecStart ExecStartPost ExecReload ExecStop ExecStopPost
        PermissionsStartOnly RootDirectoryStartOnly User Group SupplementaryGroups DynamicUser PrivateUsers
        UserNamespacePath CapabilityBoundingSet AmbientCapabilities NoNewPrivileges Environment
        EnvironmentFile PassEnvironment UnsetEnvironment SetCredential SetCredentialEncrypted LoadCredential
        LoadCredentialEncrypted ImportCredential

        SystemCallLog
        SystemCallFilter SystemCallArchitectures MemoryDenyWriteExecute RestrictNamespaces RestrictRealtime
        RestrictSUIDSGID LockPersonality RestrictFileSystems ProtectKernelTunables ProtectKernelModules
        ProtectKernelLogs ProtectClock ProtectControlGroups ProtectHostname ProtectProc ProcSubset
        PrivateDevices DevicePolicy DeviceAllow RemoveIPC KeyringMode PrivateIPC IPCNamespacePath PrivatePIDs
        PrivateMounts MountFlags Delegate OOMScoreAdjust CPUSchedulingPolicy

        RootDirectory RootImage RootEphemeral RootHash RootHashSignature RootVerity MountAPIVFS ProtectSystem
        ProtectHome PrivateTmp ReadWritePaths ReadOnlyPaths InaccessiblePaths ReadWriteDirectories
        ReadOnlyDirectories InaccessibleDirectories ExecPaths NoExecPaths BindPaths BindReadOnlyPaths
        TemporaryFileSystem RuntimeDirectory StateDirectory CacheDirectory LogsDirectory
        ConfigurationDirectory StandardInput StandardOutput StandardError

        PrivateNetwork NetworkNamespacePath RestrictAddressFamilies IPAddressAllow IPAddressDeny
        RestrictNetworkInterfaces SocketBindAllow SocketBindDeny Sockets

        MemoryMax MemoryLimit MemorySwapMax MemoryHigh MemoryLow MemoryMin CPUQuota TasksMax Type
        RuntimeMaxSec RuntimeRandomizedExtraSec TimeoutSec TimeoutStartSec TimeoutStopSec TimeoutAbortSec
        WatchdogSec NotifyAccess RemainAfterExit KillMode SendSIGKILL FinalKillSignal
        """,
        judged(),
    ),
    **rows(
        """
        PIDFile GuessMainPID BusName ExitType Restart RestartSec RestartMode RestartSteps RestartMaxDelaySec
        RestartPreventExitStatus RestartForceExitStatus SuccessExitStatus StartLimitInterval StartLimitBurst
        TimeoutCleanSec RebootArgument
        """,
        _WHEN_IT_RUNS,
    ),
    **rows(
        """
        KillSignal RestartKillSignal WatchdogSignal ReloadSignal SendSIGHUP TimeoutStartFailureMode
        TimeoutStopFailureMode
        """,
        inert("it picks a signal that comes before the last one"),
    ),
    **rows(
        """
        SyslogIdentifier SyslogFacility SyslogLevel SyslogLevelPrefix LogLevelMax LogRateLimitIntervalSec
        LogRateLimitBurst LogExtraFields LogFilterPatterns LogNamespace UtmpIdentifier UtmpMode
        CoredumpFilter
        """,
        _ABOUT_LOGS,
    ),
    **rows(
        """
        WorkingDirectory ExecSearchPath UMask IgnoreSIGPIPE NonBlocking Personality TimerSlackNSec CPUAffinity
        NUMAPolicy NUMAMask CPUSchedulingResetOnFork SetLoginEnvironment StandardInputText StandardInputData
        RuntimeDirectoryMode StateDirectoryMode CacheDirectoryMode LogsDirectoryMode
        ConfigurationDirectoryMode MemoryKSM
        """,
        inert("the code could set this for itself"),
    ),
    **rows(
        """
        Nice IOSchedulingClass IOSchedulingPriority CPUSchedulingPriority CPUWeight StartupCPUWeight CPUShares
        StartupCPUShares IOWeight StartupIOWeight IODeviceWeight IODeviceLatencyTargetSec BlockIOWeight
        StartupBlockIOWeight BlockIODeviceWeight DefaultMemoryMin DefaultMemoryLow DefaultStartupMemoryLow
        StartupMemoryLow
        """,
        inert("it is a weight, and not a cap"),
    ),
    **rows(
        """
        CPUAccounting MemoryAccounting IOAccounting BlockIOAccounting TasksAccounting IPAccounting
        MemoryPressureWatch MemoryPressureThresholdSec
        """,
        inert("it only measures"),
    ),
    **rows(
        "OOMPolicy ManagedOOM*",
        inert("it says what happens when memory runs out, and the limit stays"),
    ),
    **rows("TTYReset TTYVHangup TTYVTDisallocate TTYRows TTYColumns", inert("it only sets up a terminal")),
    "CPUQuotaPeriodSec": inert("the share of CPU stays the same"),
    "SystemCallErrorNumber": inert("a refused call stays refused"),
    "DelegateSubgroup": inert("it only names a cgroup below the service's own"),
    **rows("BusPolicy Capabilities NetClass SysVStartPriority X-*", _IGNORED),
    **rows("FailureAction StartLimitAction", _ACTS_ON_THE_HOST),
    **rows(
        "MountImages ExtensionImages ExtensionDirectories RootMStack",
        blocks_confirmation((Field.MOUNTS, Field.ROOT), "adds mounts whose contents the files do not show"),
    ),
    **rows(
        "OpenFile",
        blocks_confirmation((Field.MOUNTS, Field.EGRESS), "hands it a file or a socket of the host"),
    ),
    **rows(
        "RootImageOptions RootImagePolicy MountImagePolicy ExtensionImagePolicy",
        blocks_confirmation((), "changes how an image is mounted"),
    ),
    **rows(
        "FileDescriptorStoreMax FileDescriptorStorePreserve RuntimeDirectoryPreserve",
        blocks_confirmation((), "can keep something from one run for the next"),
    ),
    **rows(
        "USBFunctionDescriptors USBFunctionStrings TTYPath",
        blocks_confirmation((), "names a device of the host"),
    ),
    **rows(
        "StartupMemoryMax StartupMemoryHigh StartupMemorySwapMax StartupMemoryZSwapMax",
        blocks_confirmation(Field.MEMORY, "sets another limit while the host starts and stops"),
    ),
    **rows(
        "BPFProgram NFTSet",
        blocks_confirmation((), "can filter its traffic, in a way that the files do not show"),
    ),
    **rows("PrivateBPF BPFDelegate*", blocks_confirmation((), "changes what it may do with BPF")),
    "DelegateNamespaces": blocks_confirmation(
        (Field.MOUNTS, Field.ROOT, Field.EGRESS), "lets it change its own namespaces"
    ),
    "DisableControllers": blocks_confirmation(CGROUP_LIMITS, "can turn its limits off"),
    "PAMName": blocks_confirmation(
        (*LIMITS, *NETWORK), "starts a session, which can move it out of its cgroup"
    ),
    "SecureBits": blocks_confirmation((), "changes when it keeps or loses capabilities"),
    "CoredumpReceive": blocks_confirmation((), "hands it core dumps"),
    "Slice": blocks_confirmation((), "puts it under limits and address filters that the files do not show"),
}
DIRECTIVES: dict[str, Table] = {
    "Unit": _UNIT,
    "Service": _SERVICE,
    "Install": {
        **rows("WantedBy RequiredBy UpheldBy Also DefaultInstance", _WHEN_IT_RUNS),
        "Alias": judged(),
        "X-*": _IGNORED,
    },
}


def directive_doubts(unit: Unit) -> Iterator[Doubt]:
    """For each directive that is in no row, that blocks a confirmation, or that is a safeguard."""
    strangers = 0
    for section, keys in unit.sections.items():
        table = DIRECTIVES.get(section, {})
        for key, values in keys.items():
            setting, span = setting_for(key, table), values[-1].span
            # systemd skips a directive that is in the wrong section, or in none.
            if setting is None and not any(setting_for(key, other) for other in DIRECTIVES.values()):
                strangers += 1
                hint = spelling_hint(key, table, strangers)
                # A line of a key that was pasted in ends in `=` too.
                name = key if is_a_name(key, has_value=bool(values[-1].strip("="))) or hint else HIDDEN
                reason = f"posture does not know the directive {shown(name)}{hint}"
                yield unread(name, [key, values], span, reason)
            elif setting and setting.role == "blocks_confirmation" and values[-1] not in ("", "none"):
                yield blocking_doubt(key, values, span, setting)
    for key in SAFEGUARDS.split():
        if lines := unit.lines(key):
            yield protection(f"`{key}` restricts it", lines[-1].span, digest_of(sorted(lines)))
