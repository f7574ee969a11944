import pytest

from posture.deploy import controls as c
from posture.deploy.compare.gains import gains
from posture.deploy.readers.command.nsjail import TAKES_VALUE
from tests.deploy.support import given, outcomes, read

# The flags in cmdline.cc of google/nsjail at d6454b4. Those that end in `=` take a value.
REAL_FLAGS = """
    help mode= config= exec_file= execute_fd chroot= no_pivotroot rw user= group= hostname= cwd= port=
    bindhost= max_conns= max_conns_per_ip= log= log_fd= time_limit= max_cpus= daemon verbose quiet
    really_quiet keep_env env= keep_caps cap= silent stderr_to_null skip_setsid pass_fd=
    disable_no_new_privs rlimit_as= rlimit_core= rlimit_cpu= rlimit_fsize= rlimit_nofile= rlimit_nproc=
    rlimit_stack= rlimit_memlock= rlimit_rtprio= rlimit_msgqueue= disable_rlimits
    persona_addr_compat_layout persona_mmap_page_zero persona_read_implies_exec persona_addr_limit_3gb
    persona_addr_no_randomize disable_clone_newnet disable_clone_newuser disable_clone_newns
    disable_clone_newpid disable_clone_newipc disable_clone_newuts disable_clone_newcgroup
    enable_clone_newtime uid_mapping= gid_mapping= bindmount_ro= bindmount= tmpfsmount= mount= symlink=
    disable_proc proc_path= proc_rw experimental_mnt= seccomp_policy= seccomp_string= seccomp_log
    seccomp_unotify seccomp_unotify_report= nice_level= cgroup_mem_max= cgroup_mem_memsw_max=
    cgroup_mem_swap_max= cgroup_mem_mount= cgroup_mem_parent= cgroup_pids_max= cgroup_pids_mount=
    cgroup_pids_parent= cgroup_net_cls_classid= cgroup_net_cls_mount= cgroup_net_cls_parent=
    cgroup_cpu_ms_per_sec= cgroup_cpu_mount= cgroup_cpu_parent= cgroupv2_mount= use_cgroupv2
    detect_cgroupv2 iface_no_lo iface_own= macvlan_iface= macvlan_vs_ip= macvlan_vs_nm= macvlan_vs_gw=
    macvlan_vs_ma= macvlan_vs_mo= disable_tsc forward_signals use_core_scheduling user_net
    oom_score_adj=
"""


def report(flags, config="time_limit: 30"):
    return read("command", text=f"nsjail {flags}\n", files={"jail.cfg": config})


def test_the_table_has_every_flag():
    assert {name.rstrip("="): name.endswith("=") for name in REAL_FLAGS.split()} == TAKES_VALUE


@pytest.mark.parametrize("name", sorted(TAKES_VALUE.keys() - {"config"}))
def test_every_flag_sets_a_field_that_the_reader_knows(name):
    value = {"mode": "o", "cap": "CAP_CHOWN"}.get(name, "1") * TAKES_VALUE[name]
    assert not report(f"--{name} {value} -- sh").unread


@pytest.mark.parametrize(
    ("flags", "config"),
    [
        ("", "mount_proc: true"),
        ("--disable_proc -N -t 5", "clone_newnet: false time_limit: 5"),
        (
            "--disable_proc -R /a:/b -B /c",
            'mount {src: "/a" dst: "/b" is_bind: true} mount {src: "/c" dst: "/c" is_bind: true rw: true}',
        ),
        (
            "--disable_proc --user 0:1000 --rlimit_nproc=9",
            'uidmap {inside_id: "0" outside_id: "1000"} rlimit_nproc: 9 rlimit_nproc_type: VALUE',
        ),
        ("--disable_proc -Ml --port 80", "mode: LISTEN port: 80"),
    ],
)
def test_flags_give_the_same_grants_as_a_file(flags, config):
    assert given(report(f"{flags} -- sh")) == given(read("nsjail", text=config))


@pytest.mark.parametrize(
    ("flags", "config", "control", "outcome"),
    [
        ("-C jail.cfg -- sh", "clone_newnet: true", c.EGRESS, "holds"),
        ("-C jail.cfg -qN -- sh", "clone_newnet: true", c.EGRESS, "contradicted"),
        ("-C jail.cfg -- sh", "clone_newnet: false", c.EGRESS, "contradicted"),
        ("-t 5 --config=jail.cfg -- sh", "time_limit: 0", c.DEADLINE, "contradicted"),
        ("--cgroup_pids_max 5 -C jail.cfg -- sh", "name: 'a'", c.PROCESSES, "contradicted"),
        ("-C jail.cfg --cgroup_pids_max 5 -- sh", "name: 'a'", c.PROCESSES, "holds"),
        ("--chroot /srv --rw -C jail.cfg -- sh", "name: 'a'", c.READ_ONLY, "contradicted"),
        ("sh -N", "", c.EGRESS, "contradicted"),
        ("--disable_clone_newne sh", "", c.EGRESS, "contradicted"),
        ("-- sh -N $MORE", "", c.EGRESS, "holds"),
        ('sh "$@"', "", c.EGRESS, "cannot-tell"),
        ("--user_net -- sh", "", c.EGRESS, "cannot-tell"),
        ("--user 1000 -- sh", "", c.NON_ROOT, "cannot-tell"),
        ('-t "$A" -- sh', "", c.DEADLINE, "cannot-tell"),
        ("-C /etc/jail.cfg -- sh", "", c.EGRESS, "cannot-tell"),
        ("-C /etc/jail.cfg -- sh", "", c.HOST_INTERFACE, "cannot-tell"),
    ],
)
def test_verdicts(flags, config, control, outcome):
    assert outcomes(report(flags, config))[control] == outcome


def test_a_change_to_the_config_file_is_seen():
    sides = [report("-C jail.cfg", f"time_limit: {seconds}") for seconds in (5, 50)]
    [gain] = gains(*sides)
    assert gain.span.path == "jail.cfg"
    assert sides[0].digest != sides[1].digest
