"""Every field of an nsjail config, and what posture makes of it."""

from posture.deploy.model.fields import NETWORK
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows

RLIMIT_FIELDS = {
    "as": (4096, 1 << 20, "VALUE"),
    "core": (0, 1 << 20, "VALUE"),
    "cpu": (600, 1, "VALUE"),
    "fsize": (1, 1 << 20, "VALUE"),
    "nofile": (32, 1, "VALUE"),
    "nproc": (1024, 1, "SOFT"),
    "stack": (8, 1 << 20, "SOFT"),
    "memlock": (64, 1 << 10, "SOFT"),
    "rtprio": (0, 1, "SOFT"),
    "msgqueue": (1024, 1, "SOFT"),
}
"""By the name that follows `rlimit_`: the default, its unit, and the default of its `_type`."""


MACVLAN_FIELDS = "macvlan_iface macvlan_vs_ip macvlan_vs_nm macvlan_vs_gw macvlan_vs_ma macvlan_vs_mo"


_ID_MAP: Table = {
    **rows("inside_id outside_id count", judged()),
    "use_newidmap": inert("it only picks the program that writes the map"),
}


_MOUNT: Table = {
    **rows("src prefix_src_env src_content dst prefix_dst_env fstype options is_bind rw", judged()),
    **rows("mandatory is_symlink nosuid nodev noexec", judged()),
    "is_dir": inert("it only says whether to create a folder or a file to mount on"),
    "needs_mount_propagation": judged(),  # In Compiler Explorer's fork.
}


FIELDS: Table = {
    **rows("name description hostname", inert("it is only a label")),
    **rows("cwd exec_bin", inert("it says what starts inside the jail, and where")),
    **rows("log_fd log_file log_level seccomp_log", inert("it is about logs that the jail does not get")),
    **rows("seccomp_unotify seccomp_unotify_report", inert("it traces calls, and the policy still applies")),
    **rows("silent stderr_to_null", inert("it only discards the streams that the caller gives")),
    **rows("max_conns max_conns_per_ip", inert("each connection gets a jail of its own")),
    "daemon": inert("it only puts nsjail in the background"),
    "nice_level": inert("it is a weight, and not a cap"),
    "clone_newtime": inert("the clock cannot be set either way"),
    "iface_no_lo": inert("the loopback interface is the jail's own"),
    # JSON's `personaAddrLimit3gb` does not show where its last word starts.
    **rows(
        "persona_addr_compat_layout persona_addr_limit_3gb persona_addr_limit3gb",
        inert("it only lays out memory"),
    ),
    **rows(
        "cgroup_mem_mount cgroup_mem_parent cgroup_pids_mount cgroup_pids_parent cgroup_cpu_mount"
        " cgroup_cpu_parent cgroup_net_cls_mount cgroup_net_cls_parent cgroupv2_mount use_cgroupv2"
        " detect_cgroupv2",
        inert("it says where the cgroup is made, and nsjail stops if it cannot set a limit there"),
    ),
    **rows(
        "mode port bindhost time_limit max_cpus keep_env envar keep_caps cap skip_setsid pass_fd", judged()
    ),
    **rows("disable_no_new_privs forward_signals disable_tsc oom_score_adj use_core_scheduling", judged()),
    **rows("persona_mmap_page_zero persona_read_implies_exec persona_addr_no_randomize", judged()),
    **{f"rlimit_{name}{end}": judged() for name in RLIMIT_FIELDS for end in ("", "_type")},
    **{f"clone_new{name}": judged() for name in ("net", "user", "ns", "pid", "ipc", "uts", "cgroup")},
    **rows("disable_rl no_pivotroot mount_proc seccomp_policy_file seccomp_string", judged()),
    **rows("cgroup_mem_max cgroup_mem_memsw_max cgroup_mem_swap_max cgroup_pids_max", judged()),
    **rows(f"cgroup_cpu_ms_per_sec iface_own {MACVLAN_FIELDS}", judged()),
    **rows("chroot_dir is_root_rw", judged()),  # In older versions. Today they are `--chroot` and `--rw`.
    **rows("uidmap gidmap", judged(_ID_MAP)),
    "mount": judged(_MOUNT),
    "user_net": blocks_confirmation(
        NETWORK, "connects it to the host's network, by rules that posture does not judge"
    ),
    "traffic_rule": blocks_confirmation((), "filters its traffic, by rules that posture does not judge"),
    "cgroup_net_cls_classid": blocks_confirmation(
        (), "marks its packets, and the host's firewall may act on the mark"
    ),
}
