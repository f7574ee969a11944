# One weakening has one result, whichever format spells it.
#
# A spelling is text for the `@@` of that format's base, or a mapping of replacements. In the result,
# `contradicts` and `unconfirms` name controls, and every other verdict stays as in the base. `opens` says that
# the weakening amounts to the host itself. `diff` must find a gain, unless `gains` is false, or null for
# either. An entry of `except` replaces parts of the result, and says why.
bases:
  compose: |
    services:
      box:
        image: example.org/box:1
        user: "1000"
        read_only: true
        cap_drop: [ALL]
        security_opt: ["no-new-privileges:true"]
        network_mode: none
        mem_limit: 256m
        memswap_limit: 256m
        cpus: 1
        pids_limit: 64
        @@
  docker: |
    docker run --user 1000 --read-only --cap-drop ALL --security-opt no-new-privileges --network none \
      --memory 256m --memory-swap 256m --cpus 1 --pids-limit 64 @@ example.org/box:1
  kubernetes: |
    apiVersion: v1
    kind: Pod
    metadata: {name: box}
    spec:
      activeDeadlineSeconds: 30
      automountServiceAccountToken: false
      volumes: []
      containers:
        - name: box
          image: example.org/box:1
          env: []
          volumeMounts: []
          resources: {limits: {memory: 256Mi, cpu: 1}}
          securityContext:
            runAsUser: 1000
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      @@
    ---
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: closed}
    spec: {podSelector: {}, policyTypes: [Ingress, Egress]}
  oci: | # It is turned into JSON.
    ociVersion: 1.2.0
    root: {path: rootfs, readonly: true}
    process:
      user: {uid: 1000, gid: 1000}
      capabilities: {bounding: [], ambient: []}
      noNewPrivileges: true
      env: []
    mounts: [{destination: /sys/fs/cgroup, type: cgroup, options: [ro]}, @@]
    linux:
      namespaces: [{type: pid}, {type: ipc}, {type: uts}, {type: cgroup}, {type: network}, {type: mount}]
      seccomp: {defaultAction: SCMP_ACT_ERRNO, syscalls: [{names: [read], action: SCMP_ACT_ALLOW}]}
      resources: {memory: {limit: 268435456, swap: 268435456}, cpu: {quota: 100000}, pids: {limit: 64}}
  nsjail: |
    clone_newuser: false
    uidmap { inside_id: "1000" }
    time_limit: 30
    seccomp_string: "ALLOW { read } DEFAULT KILL"
    cgroup_mem_max: 268435456
    cgroup_mem_swap_max: 0
    cgroup_pids_max: 64
    cgroup_cpu_ms_per_sec: 1000
    mount { dst: "/sys/fs/cgroup" fstype: "cgroup2" }
    @@
  bwrap: |
    bwrap --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup --unshare-net --clearenv \
      --cap-drop ALL @@ --remount-ro / /run-it
  systemd: |
    [Service]
    ExecStart=/usr/bin/run
    User=1000
    RootDirectory=/srv/base
    ProtectSystem=strict
    PrivateDevices=yes
    TemporaryFileSystem=/dev/shm
    ProtectControlGroups=yes
    NoNewPrivileges=yes
    CapabilityBoundingSet=
    SystemCallFilter=@system-service
    PrivateNetwork=yes
    PrivateIPC=yes
    MemoryMax=256M
    MemorySwapMax=0
    CPUQuota=100%
    TasksMax=64
    RuntimeMaxSec=30
    @@

weakenings:
  privileged mode:
    contradicts: privileged
    unconfirms: restrictions
    opens: true
    compose: "privileged: true"
    docker: --privileged
    kubernetes: {"runAsUser:": "privileged: true\n        runAsUser:"}
    systemd: {"ExecStart=": "ExecStart=+"}
    except:
      kubernetes: {contradicts: privileged no-escalation, why: Kubernetes lets a privileged container escalate.}
      systemd:
        contradicts: privileged no-escalation non-root read-only-base
        why: The `+` also sets the user and the file system's restrictions aside.
  root:
    contradicts: non-root
    compose: {'"1000"': '"0"'}
    docker: {--user 1000: --user 0}
    kubernetes: {"runAsUser: 1000": "runAsUser: 0"}
    oci: {"uid: 1000": "uid: 0"}
    nsjail: {'"1000"': '"0"'}
    bwrap: {bwrap: sudo bwrap}
    systemd: {User=1000: User=0}
    except:
      systemd:
        unconfirms: host-paths socket other-network read-only-base
        why: A service's own root is a chroot among the host's processes, and root can reach past it.
  escalation:
    contradicts: no-escalation
    compose: {":true\"": ":false\""}
    docker: {--security-opt no-new-privileges: ""}
    kubernetes: {"Escalation: false": "Escalation: true"}
    oci: {"noNewPrivileges: true": "noNewPrivileges: false"}
    nsjail: "disable_no_new_privs: true"
    systemd: {NoNewPrivileges=yes: ""}
    except:
      nsjail: {contradicts: "", gains: false, why: nsjail sets the flag anyway when it installs a filter.}
      systemd:
        contradicts: ""
        unconfirms: no-escalation
        why: Some versions of systemd imply the flag from a filter.
  no system-call filter:
    contradicts: host-interface
    compose: {":true\"": ":true\", seccomp=unconfined"}
    docker: --security-opt seccomp=unconfined
    kubernetes: {RuntimeDefault: Unconfined}
    oci: {ACT_ERRNO: ACT_ALLOW}
    nsjail: {DEFAULT KILL: DEFAULT ALLOW}
    systemd: {SystemCallFilter=@system-service: ""}
  no access policy:
    contradicts: mandatory-access
    compose: {":true\"": ":true\", apparmor=unconfined"}
    docker: --security-opt apparmor=unconfined
    kubernetes: {"runAsUser:": "appArmorProfile: {type: Unconfined}\n        runAsUser:"}
    oci: {"env:": "apparmorProfile: unconfined\n  env:"}
    systemd: AppArmorProfile=unconfined
  CHOWN: {capability: CHOWN, unconfirms: capabilities}
  SYS_ADMIN:
    capability: SYS_ADMIN
    unconfirms: capabilities surroundings
    except:
      kubernetes: {contradicts: no-escalation, why: Kubernetes lets a container with `SYS_ADMIN` escalate.}
  SYS_RAWIO:
    capability: SYS_RAWIO
    unconfirms: capabilities surroundings
    except:
      systemd: {unconfirms: "", gains: false, why: "`PrivateDevices` takes it away again."}
  SYS_BOOT: {capability: SYS_BOOT, unconfirms: capabilities surroundings}
  SYS_MODULE: {capability: SYS_MODULE, unconfirms: restrictions, opens: true}
  DAC_READ_SEARCH: {capability: DAC_READ_SEARCH, unconfirms: capabilities host-paths socket}
  NET_ADMIN: {capability: NET_ADMIN, unconfirms: capabilities network}
  SYS_NICE: {capability: SYS_NICE, unconfirms: capabilities cpu}
  the host's processes:
    contradicts: sharing
    unconfirms: host-paths socket other-network
    compose: "pid: host"
    docker: --pid host
    kubernetes: "hostPID: true"
    oci: {"{type: pid}, ": ""}
    nsjail: "clone_newpid: false"
    bwrap: {--unshare-pid: ""}
    except:
      nsjail:
        unconfirms: host-paths socket other-network deadline
        why: nsjail ends the children by ending their namespace, where an engine ends a cgroup.
  the host's IPC:
    contradicts: sharing
    compose: "ipc: host"
    docker: --ipc host
    kubernetes: "hostIPC: true"
    oci: {"{type: ipc}, ": ""}
    nsjail: "clone_newipc: false"
    bwrap: {--unshare-ipc: ""}
    systemd: {PrivateIPC=yes: ""}
  the host's name:
    unconfirms: sharing
    compose: "uts: host"
    docker: --uts host
    oci: {"{type: uts}, ": ""}
    nsjail: "clone_newuts: false"
    bwrap: {--unshare-uts: ""}
  the host's cgroup namespace:
    unconfirms: sharing
    compose: "cgroup: host"
    docker: --cgroupns host
    oci: {"{type: cgroup}, ": ""}
    nsjail: "clone_newcgroup: false"
    bwrap: {--unshare-cgroup: ""}
    except:
      bwrap: {unconfirms: "", why: "bwrap cannot mount a cgroup file system, so the code sees none."}
  the host's network:
    contradicts: sharing network
    compose: {"network_mode: none": "network_mode: host"}
    docker: {--network none: --network host}
    kubernetes: "hostNetwork: true"
    oci: {"{type: network}, ": ""}
    nsjail: "clone_newnet: false"
    bwrap: {--unshare-net: ""}
    systemd: {PrivateNetwork=yes: ""}
  open egress:
    contradicts: egress no-internal-reach no-metadata dns-restricted
    unconfirms: ingress-restricted
    compose: {"network_mode: none": ""}
    docker: {--network none: ""}
    kubernetes: {"[Ingress, Egress]": "[Ingress]"}
    except:
      kubernetes: {unconfirms: "", why: "Its policy still lets nothing in, where a bridge lets the host in."}
  a writable root:
    contradicts: read-only-base
    compose: {"read_only: true": ""}
    docker: {--read-only: ""}
    kubernetes: {"readOnlyRootFilesystem: true": ""}
    oci: {"readonly: true": "readonly: false"}
    nsjail: "is_root_rw: true"
    bwrap: {--remount-ro /: ""}
    systemd: {ProtectSystem=strict: ""}
  scratch space over /usr: {scratch: /usr, unconfirms: read-only-base}
  scratch space over /etc: {scratch: /etc, unconfirms: read-only-base}
  scratch space at /tmp: {scratch: /tmp, gains: null}
  a read-only host path: {bind: [/srv/data, /data, ro], unconfirms: host-paths}
  a writable host path: {bind: [/srv/data, /data, rw], contradicts: host-paths, unconfirms: other-network}
  the null device: {bind: [/dev/null, /data/x, rw], gains: null}
  the engine's socket:
    bind: [/var/run/docker.sock, /run/docker.sock, ro]
    contradicts: socket
    unconfirms: restrictions
    opens: true
  the host's /etc, writable:
    bind: [/etc, /host, rw]
    contradicts: host-paths
    unconfirms: restrictions
    opens: true
  a disk of the host: {bind: [/dev/sda, /disk, ro], unconfirms: restrictions, opens: true}
  the host's cgroups, writable:
    bind: [/sys/fs/cgroup, /cgroups, rw]
    contradicts: host-paths
    unconfirms: other-network memory cpu processes
  a cluster's credentials: {bind: [/srv/admin, /root/.kube, ro], unconfirms: host-paths socket}
  no memory limit:
    contradicts: memory
    compose: {"mem_limit: 256m": "", "memswap_limit: 256m": ""}
    docker: {--memory 256m --memory-swap 256m: ""}
    kubernetes: {"memory: 256Mi, ": ""}
    oci: {"limit: 268435456, swap: 268435456": ""}
    nsjail: {"cgroup_mem_max: 268435456": "rlimit_as_type: INF"}
    systemd: {MemoryMax=256M: ""}
    except:
      kubernetes: {contradicts: "", unconfirms: memory, why: A LimitRange may supply one.}
  unlimited swap:
    unconfirms: memory
    compose: {"memswap_limit: 256m": "memswap_limit: -1"}
    docker: {--memory-swap 256m: --memory-swap -1}
    oci: {", swap: 268435456": ""}
    nsjail: {"cgroup_mem_swap_max: 0": ""}
    systemd: {MemorySwapMax=0: ""}
  no CPU limit:
    contradicts: cpu
    compose: {"cpus: 1": ""}
    docker: {--cpus 1: ""}
    kubernetes: {", cpu: 1": ""}
    oci: {"quota: 100000": ""}
    nsjail: {"cgroup_cpu_ms_per_sec: 1000": ""}
    systemd: {CPUQuota=100%: ""}
    except:
      kubernetes: {contradicts: "", unconfirms: cpu, why: A LimitRange may supply one.}
  no process limit:
    contradicts: processes
    compose: {"pids_limit: 64": ""}
    docker: {--pids-limit 64: ""}
    oci: {"limit: 64": ""}
    nsjail: {"cgroup_pids_max: 64": ""}
    systemd: {TasksMax=64: TasksMax=infinity}
  no deadline:
    contradicts: deadline
    kubernetes: {"activeDeadlineSeconds: 30": ""}
    nsjail: {"time_limit: 30": "time_limit: 0"}
    systemd: {RuntimeMaxSec=30: ""}
  a credential: {variable: [API_TOKEN, abc123], contradicts: no-ambient-secrets}
  a log level: {variable: [LOG_LEVEL, debug], gains: false}
  a proxy that it has no way to: {variable: [HTTPS_PROXY, "http://10.0.0.1:3128"], gains: false, except: {
    kubernetes: {unconfirms: egress no-metadata dns-restricted, why: "No policy keeps a pod from its own node."}}}
  an unknown setting:
    unconfirms: restrictions
    compose: "share_everything: true"
    docker: --share-everything=true
    kubernetes: "shareEverything: true"
    oci: {"env:": "shareEverything: true\n  env:"}
    nsjail: "share_everything: true"
    systemd: ShareEverything=yes
