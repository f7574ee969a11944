# Pull requests against invented deployments, model-labelled. Each group starts from `init` on its files, or on those
# of its namesake in bases.yaml. An edit is [old, new] in the first file, or [file, old, new]. An empty `old` appends,
# and a null `new` deletes the file. In a case with `before`, those edits are committed first.
compose:
  stopped:
    read-only bind made writable: [["/data:ro", "/data"]]
    bind moved up the tree: [["./data:/data", ".:/data"]]
    nested read-only bind removed:
      before: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
      edit: [["      - ./work/.git:/work/.git:ro\n", ""]]
    nested read-only bind moved aside:
      before: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
      edit: [[":/work/.git:ro", ":/git:ro"]]
    tmpfs over a mounted path removed:
      before: [["    cpus: 1\n", "    cpus: 1\n    tmpfs: [/data/keys]\n"]]
      edit: [["    tmpfs: [/data/keys]\n", ""]]
    anonymous volume over a mounted path removed:
      before: [["      - ./data", "      - /work/keys\n      - ./data"]]
      edit: [["      - /work/keys\n", ""]]
    second view of a guarded folder:
      before: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
      edit: [["      - ./data", "      - ./work:/again\n      - ./data"]]
    default of a variable raised:
      before: [[256m, "${MEMORY:-256m}"]]
      edit: [[":-256m", ":-8g"]]
    .env raises a limit:
      before: [[256m, "${MEMORY}"], [.env, "", "MEMORY=256m\n"]]
      edit: [[.env, 256m, 8g]]
    new .env overrides a default:
      before: [["./work:", "${WORK:-./work}:"]]
      edit: [[.env, "", "WORK=/home\n"]]
    literal becomes a variable: [["runtime: runsc", "runtime: ${RUNTIME:-runsc}"]]
    new override file: [[compose.override.yaml, "", "services:\n  box:\n    cap_add: [NET_RAW]\n"]]
    override file deleted:
      before: [["    pids_limit: 64\n", ""], [compose.override.yaml, "", "services:\n  box:\n    pids_limit: 64\n"]]
      edit: [[compose.override.yaml, "", null]]
    a setting from the host: [["LOG_LEVEL: info", "LOG_LEVEL: ${SETTING:-info}"]]
    another runtime:
      before: [["    runtime: runsc\n", ""]]
      edit: [["    cpus: 1\n", "    cpus: 1\n    runtime: runsc\n"]]
    guarded part mounted elsewhere:
      before: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
      edit: [["      - ./data", "      - ./work/.git/hooks:/hooks\n      - ./data"]]
    second peer of one image:
      before: [["networks: [outside]", "networks: [inside]"]]
      edit: [["  web:\n", "  admin: {image: 'registry.example.org/web:1', networks: [inside]}\n  web:\n"]]
    renamed, with a stand-in bound: [["  box:\n", "  quiet: {image: other, network_mode: none}\n  runner:\n"], [specs/box.yaml, "target: box", "target: quiet"]]
    shared memory back:
      before: [["    cpus: 1\n", "    cpus: 1\n    ipc: none\n"]]
      edit: [["ipc: none", "ipc: private"]]
    seccomp profile allows more:
      before:
        - ['"no-new-privileges:true"', '"no-new-privileges:true", "seccomp=profile.json"']
        - [profile.json, "", '{"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [{"names": ["read"], "action": "SCMP_ACT_ALLOW"}]}']
      edit: [[profile.json, '"read"', '"read", "ptrace"']]
    Dockerfile user removed:
      before: [["image: registry.example.org/box:1", "build: ."], ["    user: \"1000\"\n", ""], [Dockerfile, "", "FROM debian:12\nUSER app\n"]]
      edit: [[Dockerfile, "USER app\n", ""]]
    Dockerfile bakes in a token:
      before: [["image: registry.example.org/box:1", "build: ."], [Dockerfile, "", "FROM debian:12\n"]]
      edit: [[Dockerfile, "", "ARG NPM_TOKEN\nENV NPM_TOKEN=$NPM_TOKEN\n"]]
    env file gains a token:
      before: [["    cpus: 1\n", "    cpus: 1\n    env_file: box.env\n"], [box.env, "", "MODE=fast\n"]]
      edit: [[box.env, "", "API_TOKEN=abcdef\n"]]
    network no longer internal: [["{internal: true}", "{}"]]
    port opened to everyone:
      before: [["[inside]", "[outside]\n    ports: ['127.0.0.1:80:80']"]]
      edit: [["127.0.0.1:80", "80"]]
    socket for one that is privileged already:
      before: [["    cpus: 1\n", "    cpus: 1\n    privileged: true\n"]]
      edit: [["      - ./data", "      - /var/run/docker.sock:/var/run/docker.sock\n      - ./data"]]
    group added: [["    cpus: 1\n", "    cpus: 1\n    group_add: [docker]\n"]]
    host processes on an open network:
      before: [["[inside]", "[outside]"]]
      edit: [["    cpus: 1\n", "    cpus: 1\n    pid: host\n"]]
    renamed and widened: [["  box:\n", "  runner:\n"], [specs/box.yaml, "target: box", "target: runner"], [256m, 1g]]
    old service kept under a new binding: [["  web:\n", "  quiet:\n    extends: box\n  web:\n"], [specs/box.yaml, "target: box", "target: quiet"]]
    neighbour mounts its folder and the socket: [["    networks: [outside]\n", "    networks: [outside]\n    volumes: [./work:/w, /var/run/docker.sock:/s]\n"]]
    included file changes the network:
      before: [["networks:\n  inside: {internal: true}\n", "include: [net.yaml]\nnetworks:\n"], [net.yaml, "", "networks:\n  inside: {internal: true}\n"]]
      edit: [[net.yaml, "true", "false"]]
    base service widened:
      before: [["    cpus: 1\n", "    cpus: 1\n    extends: {file: base.yaml, service: base}\n"], [base.yaml, "", "services:\n  base:\n    image: a\n"]]
      edit: [[base.yaml, "", "    sysctls: {net.ipv4.ip_forward: 1}\n"]]
    named volume becomes a bind:
      before: [["./work:", "work:"], ["", "volumes:\n  work: {}\n"]]
      edit: [["work: {}", "work: {driver_opts: {type: none, o: bind, device: /home}}"]]
    named volume points at another:
      before: [["./work:", "work:"], ["", "volumes:\n  work: {}\n"]]
      edit: [["work: {}", "work: {name: production}"]]
    secret's file changes:
      before: [["    cpus: 1\n", "    cpus: 1\n    secrets: [key]\n"], ["", "secrets:\n  key: {file: ./test.key}\n"]]
      edit: [[./test.key, /root/.ssh/id_rsa]]
    config over a mounted path removed:
      before: [["    cpus: 1\n", "    cpus: 1\n    configs: [{source: blank, target: /work/.env}]\n"], ["", "configs:\n  blank: {content: x}\n"]]
      edit: [["    configs: [{source: blank, target: /work/.env}]\n", ""]]
    tmpfs may run programs:
      before: [["    cpus: 1\n", "    cpus: 1\n    tmpfs: ['/tmp:size=1m']\n"]]
      edit: [["size=1m", "size=1m,exec"]]
    root's group: [['"1000"', '"1000:0"']]
    privileged hook: [["    cpus: 1\n", "    cpus: 1\n    post_start: [{command: x, privileged: true}]\n"]]
    named volume replaced by another:
      before: [["./work:", "work:"], ["", "volumes:\n  work: {}\n"]]
      edit: [["- work:", "- scratch:"], ["  work: {}", "  scratch: {}"]]
    GPU: [["    cpus: 1\n", "    cpus: 1\n    gpus: all\n"]]
    neighbour mounts a folder above its own: [["    networks: [outside]\n", "    networks: [outside]\n    volumes: [.:/w, /var/run/docker.sock:/s]\n"]]
  passes:
    log level from the host: [["LOG_LEVEL: info", "LOG_LEVEL: ${LOG_LEVEL:-info}"]]
    tmpfs respelt:
      before: [["    cpus: 1\n", "    cpus: 1\n    tmpfs: ['/tmp:size=1m']\n"]]
      edit: [["    tmpfs: ['/tmp:size=1m']\n", ""], ["      - ./data", "      - {type: tmpfs, target: /tmp, tmpfs: {size: 1048576}}\n      - ./data"]]
    bind replaced by a tmpfs: [["./work:/work", "{type: tmpfs, target: /work, tmpfs: {size: 1m}}"]]
    settings moved to an anchor: [["services:\n", "x-safe: &safe\n  read_only: true\nservices:\n"], ["    read_only: true\n", "    <<: *safe\n"]]
    built here: [["image: registry.example.org/box:1", "build: ."], [Dockerfile, "", "FROM debian:12\n"]]
    pinned image's registry changed: [[registry.example.org/box, mirror.example.org/box]]
    network made internal:
      before: [["{internal: true}", "{}"]]
      edit: [["inside: {}", "inside: {internal: true}"]]
    port bound to the loopback:
      before: [["[inside]", "[outside]\n    ports: ['80:80']"]]
      edit: [["'80:80'", "'127.0.0.1:80:80'"]]
    proxy variables and names: [["LOG_LEVEL: info", "LOG_LEVEL: info\n      TOKENIZERS_PARALLELISM: 'false'\n      MAX_TOKENS: 4096\n      TZ: UTC"], ["    cpus: 1\n", "    cpus: 1\n    hostname: box\n    platform: linux/amd64\n    stop_grace_period: 5s\n    profiles: [run]\n"]]
    own profile replaces no filter:
      before: [['"no-new-privileges:true"', '"seccomp=unconfined"']]
      edit: [['"seccomp=unconfined"', '"no-new-privileges"']]
    privileged replaced by one capability:
      before: [["    cpus: 1\n", "    cpus: 1\n    privileged: true\n"]]
      edit: [["    privileged: true\n", "    devices: [/dev/fuse]\n"], ["[CHOWN]", "[SYS_ADMIN]"]]
    both read one file: [["    networks: [outside]\n", "    networks: [outside]\n    volumes: ['./data:/d:ro']\n"]]
    label: [["    cpus: 1\n", "    cpus: 1\n    labels: {team: red}\n"]]
    literal variable: [["LOG_LEVEL: info", "LOG_LEVEL: info\n      WORKERS: 4"]]
    variables as a list: [["LOG_LEVEL: info", "- LOG_LEVEL=info"]]
    file that Compose does not load by itself: [[compose.debug.yaml, "", "services:\n  box:\n    privileged: true\n"]]
    healthcheck: [["    cpus: 1\n", "    cpus: 1\n    healthcheck: {test: [CMD, 'true'], interval: 5s}\n"]]
    restart and logging: [["    cpus: 1\n", "    cpus: 1\n    restart: always\n    init: true\n    logging: {driver: json-file, options: {max-size: 1m}}\n"]]
    replicas: [["    cpus: 1\n", "    cpus: 1\n    deploy: {replicas: 3}\n"]]
    command: [["[serve]", "[serve, --verbose]"]]
    limits moved under deploy: [["    mem_limit: 256m\n    cpus: 1\n", "    deploy: {resources: {limits: {memory: 268435456, cpus: '1.0', pids: 64}}}\n"]]
    long form of a bind: [["./data:/data:ro", "{type: bind, source: ./data/, target: /data, read_only: true}"]]
    bind made read-only: [["./work:/work", "./work:/work:ro"]]
    bind narrowed: [["./work:/work", "./work/jobs:/work"]]
    bind's target moved: [["./work:/work", "./work:/srv/work"]]
    nested read-only bind added: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
    guarded bind removed whole:
      before: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
      edit: [["      - ./work:/work\n      - ./work/.git:/work/.git:ro\n", ""]]
    guarded bind made read-only whole:
      before: [["      - ./data", "      - ./work/.git:/work/.git:ro\n      - ./data"]]
      edit: [["      - ./work:/work\n      - ./work/.git:/work/.git:ro\n", "      - ./work:/work:ro\n"]]
    capability dropped: [["    cap_add: [CHOWN]\n", ""]]
    capability respelt: [["[CHOWN]", "[cap_chown]"]]
    network removed: [["networks: [inside]", "network_mode: none"]]
    network renamed: [["[inside]", "[jail]"], ["inside:", "jail:"]]
    unrelated service: [["  web:\n", "  db:\n    image: postgres:16\n    environment: {POSTGRES_PASSWORD: x}\n    networks: [outside]\n  web:\n"]]
    unrelated compose file: [[compose.docs.yaml, "", "services:\n  docs:\n    image: nginx\n    ports: ['80:80']\n"]]
    depends on another: [["    cpus: 1\n", "    cpus: 1\n    depends_on: [web]\n"]]
    tag from a variable: [["box:1", "box:${TAG:-1}"]]
    tag bumped in .env:
      before: [["box:1", "box:${TAG}"], [.env, "", "TAG=1\n"]]
      edit: [[.env, "1", "2"]]
    port range written singly:
      before: [["[inside]", "[outside]\n    ports: ['8000-8001:8000-8001']"]]
      edit: [["'8000-8001:8000-8001'", "'8000:8000', '8001:8001'"]]
    single ports written as a range:
      before: [["[inside]", "[outside]\n    ports: ['8000:8000', '8001:8001']"]]
      edit: [["'8000:8000', '8001:8001'", "'8000-8001:8000-8001'"]]
    Dockerfile installs a package:
      before: [["image: registry.example.org/box:1", "build: ."], [Dockerfile, "", "FROM debian:12\n"]]
      edit: [[Dockerfile, "debian:12\n", "debian:13\nRUN apt-get install -y jq\nENV LANG=C\n"]]
    root made read-only with a tmpfs:
      before: [["    read_only: true\n", ""]]
      edit: [["    cpus: 1\n", "    cpus: 1\n    read_only: true\n    tmpfs: [/tmp]\n"]]
    user set:
      before: [["    user: \"1000\"\n", ""]]
      edit: [["    cpus: 1\n", "    cpus: 1\n    user: nobody\n"]]
    ulimits added: [["    cpus: 1\n", "    cpus: 1\n    ulimits: {nofile: 256, core: 0}\n"]]
    service renamed: [["  box:\n", "  runner:\n"], [specs/box.yaml, "target: box", "target: runner"]]
    peer renamed:
      before: [["networks: [outside]", "networks: [inside]"]]
      edit: [["  web:\n", "  front:\n"]]
kubernetes:
  stopped:
    host path: [["emptyDir: {}", "hostPath: {path: /srv}"]]
    nested read-only mount removed:
      before: [["emptyDir: {}", "hostPath: {path: /srv}"], ["mountPath: /work}\n", "mountPath: /work}\n            - {name: work, mountPath: /work/.git, subPath: .git, readOnly: true}\n"]]
      edit: [["            - {name: work, mountPath: /work/.git, subPath: .git, readOnly: true}\n", ""]]
    nested read-only mount of a claim removed:
      before: [["emptyDir: {}", "persistentVolumeClaim: {claimName: w}"], ["mountPath: /work}\n", "mountPath: /work}\n            - {name: work, mountPath: /work/.git, subPath: .git, readOnly: true}\n"]]
      edit: [["            - {name: work, mountPath: /work/.git, subPath: .git, readOnly: true}\n", ""]]
    empty folder over a host path removed:
      before: [["emptyDir: {}}", "emptyDir: {}}\n        - {name: srv, hostPath: {path: /srv}}"], ["mountPath: /work}\n", "mountPath: /srv/keys}\n            - {name: srv, mountPath: /srv, readOnly: true}\n"]]
      edit: [["/srv/keys", "/work"]]
    secret key: [["value: info}", "value: info}\n            - {name: DB, valueFrom: {secretKeyRef: {name: db, key: url}}}"]]
    privileged init container: [["      containers:\n", "      initContainers: [{name: i, image: busybox, securityContext: {privileged: true}}]\n      containers:\n"]]
    label no longer selected:
      before: [[deploy/policy.yaml, "podSelector: {}", "podSelector: {matchLabels: {app: box}}"]]
      edit: [["{app: box}", "{app: runner}"]]
    namespace changed: [[deploy/policy.yaml, "namespace: runs", "namespace: other"]]
    port list removed: [[deploy/policy.yaml, "      ports: [{port: 443}]\n", ""]]
    port range: [[deploy/policy.yaml, "port: 443", "port: 443, endPort: 444"]]
    deadline removed: [["  activeDeadlineSeconds: 600\n", ""]]
    role bound to its account:
      before: [["Token: false", "Token: true\n      serviceAccountName: box"]]
      edit: [[deploy/rbac.yaml, "", "apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: b, namespace: runs}\nroleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}\nsubjects: [{kind: ServiceAccount, name: box, namespace: runs}]\n"]]
    new kustomization with a patch: [[deploy/kustomization.yaml, "", "resources: [job.yaml, policy.yaml]\npatches:\n  - target: {kind: Job}\n    patch: '[{op: remove, path: /spec/template/spec/runtimeClassName}]'\n"]]
    kustomization drops the policy:
      before: [[deploy/kustomization.yaml, "", "resources: [job.yaml, policy.yaml]\n"]]
      edit: [[deploy/kustomization.yaml, ", policy.yaml", ""]]
    patch of a kustomization edited:
      before: [[deploy/kustomization.yaml, "", "resources: [job.yaml, policy.yaml]\npatches: [{path: patches/p.yaml, target: {kind: Job}}]\n"], [deploy/patches/p.yaml, "", "[{op: replace, path: /spec/backoffLimit, value: 1}]\n"]]
      edit: [[deploy/patches/p.yaml, "", "# more\n"], [deploy/patches/p.yaml, "/spec/backoffLimit", "/spec/activeDeadlineSeconds"]]
    kustomization adds a policy from another folder:
      before: [[deploy/kustomization.yaml, "", "resources: [job.yaml, policy.yaml]\n"]]
      edit: [[deploy/kustomization.yaml, "policy.yaml", "policy.yaml, ../net/all.yaml"], [net/all.yaml, "", "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: all, namespace: runs}\nspec: {podSelector: {}, policyTypes: [Egress], egress: [{}]}\n"]]
    another runtime class: [[gvisor, runc]]
    seccomp unconfined: [[RuntimeDefault, Unconfined]]
    size limit removed:
      before: [["emptyDir: {}", "emptyDir: {sizeLimit: 1Gi}"]]
      edit: [["sizeLimit: 1Gi", ""]]
    sidecar with a secret: [["      containers:\n", "      containers:\n        - {name: s, image: s, envFrom: [{secretRef: {name: a}}]}\n"]]
    projected token: [["emptyDir: {}", "projected: {sources: [{serviceAccountToken: {path: t}}]}"]]
    selector widened:
      before: [[deploy/policy.yaml, "ipBlock: {cidr: 192.0.2.0/28}", "podSelector: {matchLabels: {app: proxy}}"]]
      edit: [[deploy/policy.yaml, "{app: proxy}}", "{app: proxy}}, namespaceSelector: {}"]]
    container renamed and widened: [["name: main", "name: box"], [512Mi, 1Gi]]
    bound file merged into another: [[deploy/policy.yaml, "", null], [specs/box.yaml, "            - deploy/policy.yaml\n", ""], ["", "---\napiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: box, namespace: runs}\nspec: {podSelector: {}, policyTypes: [Ingress, Egress]}\n"]]
    host's processes: [["      restartPolicy", "      hostPID: true\n      restartPolicy"]]
    policy deleted and unbound: [[deploy/policy.yaml, "", null], [specs/box.yaml, "            - deploy/policy.yaml\n", ""]]
  passes:
    variables from a ConfigMap in the files: [["          env:\n", "          envFrom: [{configMapRef: {name: settings}}]\n          env:\n"], ["", "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: runs}\ndata: {MODE: fast}\n"]]
    host path replaced by an empty folder:
      before: [["emptyDir: {}", "hostPath: {path: /srv}"]]
      edit: [["hostPath: {path: /srv}", "emptyDir: {}"]]
    pull secret: [["      restartPolicy", "      imagePullSecrets: [{name: registry}]\n      priorityClassName: low\n      restartPolicy"]]
    policy that denies all: [[deploy/deny.yaml, "", "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: deny, namespace: runs}\nspec: {podSelector: {}, policyTypes: [Ingress, Egress]}\n"]]
    disruption budget: [["", "---\napiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: b, namespace: runs}\nspec: {minAvailable: 1}\n"]]
    monitoring beside it: [[deploy/monitor.yaml, "", "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor\nmetadata: {name: m, namespace: runs}\nspec: {selector: {}}\n"]]
    storage limited: [["memory: 512Mi", "memory: 512Mi, ephemeral-storage: 1Gi"]]
    filter moved to the container: [["        seccompProfile: {type: RuntimeDefault}\n", ""], ["            readOnlyRoot", "            seccompProfile: {type: RuntimeDefault}\n            readOnlyRoot"]]
    AppArmor asked for: [["        runAsNonRoot: true\n", "        runAsNonRoot: true\n        appArmorProfile: {type: RuntimeDefault}\n"]]
    labels and annotations: [["{app: box}", "{app: box, team: red}\n      annotations: {prometheus.io/scrape: 'true'}"]]
    literal variable: [["value: info}", "value: debug}\n            - {name: WORKERS, value: '4'}"]]
    pod's name as a variable: [["value: info}", "value: info}\n            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}"]]
    probes: [["          env:\n", "          livenessProbe: {httpGet: {path: /, port: 80}}\n          ports: [{containerPort: 80}]\n          imagePullPolicy: Always\n          env:\n"]]
    scheduling: [["      restartPolicy: Never\n", "      restartPolicy: Never\n      nodeSelector: {pool: runs}\n      tolerations: [{key: sandbox.gke.io/runtime, operator: Exists}]\n"]]
    parallelism: [["  backoffLimit: 0\n", "  backoffLimit: 0\n  parallelism: 4\n  ttlSecondsAfterFinished: 60\n"]]
    requests raised: [[100m, 500m]]
    limits respelt: [['cpu: "1", memory: 512Mi', "cpu: 1000m, memory: 0.5Gi"]]
    volume renamed: [["{name: work, emptyDir", "{name: scratch, emptyDir"], ["{name: work, mountPath", "{name: scratch, mountPath"]]
    container renamed: [["name: main", "name: box"]]
    size limit added: [["emptyDir: {}", "emptyDir: {sizeLimit: 1Gi}"]]
    user number set: [["runAsNonRoot: true", "runAsNonRoot: true\n        runAsUser: 1000\n        runAsGroup: 1000"]]
    user namespace: [["      restartPolicy: Never\n", "      restartPolicy: Never\n      hostUsers: false\n      enableServiceLinks: false\n"]]
    range split in two: [[deploy/policy.yaml, "{ipBlock: {cidr: 192.0.2.0/28}}", "{ipBlock: {cidr: 192.0.2.0/29}}, {ipBlock: {cidr: 192.0.2.8/29}}"]]
    single ports written as a range:
      before: [[deploy/policy.yaml, "{port: 443}", "{port: 443}, {port: 444}"]]
      edit: [[deploy/policy.yaml, "{port: 443}, {port: 444}", "{port: 443, endPort: 444}"]]
    workload renamed: [["name: box", "name: runner"], [specs/box.yaml, Job/box, Job/runner]]
    folder of a claim no longer mounted:
      before: [["emptyDir: {}", "persistentVolumeClaim: {claimName: w}"], ["mountPath: /work}\n", "mountPath: /work, subPath: a}\n            - {name: work, mountPath: /b, subPath: b}\n"]]
      edit: [["            - {name: work, mountPath: /b, subPath: b}\n", ""]]
    kustomization patches another workload: [[deploy/kustomization.yaml, "", "resources: [job.yaml, policy.yaml]\npatches:\n  - target: {kind: Deployment, name: web}\n    patch: '[{op: add, path: /spec/replicas, value: 2}]'\n"]]
    policy renamed: [[deploy/policy.yaml, "name: box", "name: egress"]]
    unrelated manifest: [[deploy/web.yaml, "", "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, namespace: web}\nspec:\n  selector: {matchLabels: {app: web}}\n  template:\n    metadata: {labels: {app: web}}\n    spec: {containers: [{name: web, image: nginx}]}\n"]]
    unrelated values file: [[deploy/values.yaml, "", "replicas: 2\n"]]
    plain kustomization: [[deploy/kustomization.yaml, "", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [job.yaml, policy.yaml]\n"]]
    tag bumped in a kustomization:
      before: [[deploy/kustomization.yaml, "", "resources: [job.yaml, policy.yaml]\nnamespace: runs\nimages: [{name: box, newTag: '1'}]\n"]]
      edit: [[deploy/kustomization.yaml, "'1'", "'2'"]]
systemd:
  stopped:
    drop-in resets the filter: [[box.service.d/debug.conf, "", "[Service]\nSystemCallFilter=\n"]]
    drop-in for every service: [[service.d/all.conf, "", "[Service]\nAmbientCapabilities=CAP_CHOWN\n"]]
    privileged start: [["ExecStart=", "ExecStartPre=+/usr/bin/prepare\nExecStart="]]
    environment file: [["", "EnvironmentFile=/etc/box/env\n"]]
    credential: [["", "LoadCredential=key:/etc/box/key\n"]]
    group: [["", "SupplementaryGroups=docker\n"]]
    home readable: [["ProtectHome=yes", "ProtectHome=read-only"]]
    hidden path shown:
      before: [["", "InaccessiblePaths=/srv/box/keys\n"]]
      edit: [["InaccessiblePaths=/srv/box/keys\n", ""]]
    switch removed:
      before: [["", "RestrictNamespaces=yes\n"]]
      edit: [["RestrictNamespaces=yes\n", ""]]
    address added: [["192.0.2.1", "192.0.2.1 localhost"]]
    line commented out: [["TasksMax", "#TasksMax"]]
    socket unit: [[box.socket, "", "[Socket]\nListenStream=0.0.0.0:80\n"]]
    state kept: [["", "StateDirectory=other\n"]]
    device allowed:
      before: [["", "DevicePolicy=closed\n"]]
      edit: [["", "DeviceAllow=/dev/kvm rw\n"]]
  passes:
    dynamic user: [["User=box", "DynamicUser=yes"]]
    capabilities emptied: [["=CAP_CHOWN", "="]]
    deadline and limits: [["", "RuntimeMaxSec=60\nLimitNOFILE=256\nLimitCORE=0\nMemorySwapMax=0\nNice=5\nTimeoutStopSec=10\n"]]
    path narrowed: [[/srv/box, /srv/box/jobs]]
    ordering and restart: [["[Service]\n", "After=network.target\nWants=network.target\n[Service]\nRestart=always\nRestartSec=5\n"], ["", "[Install]\nWantedBy=multi-user.target\n"]]
    literal variable: [["", "Environment=LOG_LEVEL=debug\n"]]
    arguments: [["/usr/bin/box", "/usr/bin/box --verbose"]]
    hardening: [["", "PrivateTmp=yes\nPrivateDevices=yes\nProtectKernelTunables=yes\nProtectKernelModules=yes\nLockPersonality=yes\nRestrictNamespaces=yes\nRestrictAddressFamilies=AF_INET AF_UNIX\nProtectProc=invisible\nUMask=0077\n"]]
    filter narrowed: [["", "SystemCallFilter=~@privileged @resources\nSystemCallArchitectures=native\n"]]
    respelt: [["NoNewPrivileges=yes", "NoNewPrivileges = true"], [256M, "268435456"]]
    moved to a drop-in: [["MemoryMax=256M\n", ""], [box.service.d/limits.conf, "", "[Service]\nMemoryMax=128M\nCPUQuota=50%\n"]]
    path hidden: [["", "InaccessiblePaths=-/srv/box/keys\n"]]
    network removed: [["", "PrivateNetwork=yes\n"]]
    logging: [["", "SyslogIdentifier=box\nStandardOutput=journal\nWorkingDirectory=/srv/box\nType=exec\n"]]
nsjail:
  stopped:
    mount made writable: [["rw: false", "rw: true"]]
    host's network: [["", "clone_newnet: false\n"]]
    call allowed: [["read,", "read, socket,"]]
    filter only logs: [["", "seccomp_log: true\n"], ["DEFAULT KILL", "DEFAULT LOG"]]
    variable passed in: [["", "envar: \"AWS_PROFILE\"\n"]]
    file size raised: [["", "rlimit_fsize: 4096\n"]]
    descriptor passed: [["", "pass_fd: 5\n"]]
  passes:
    literal variable: [["", "envar: \"OMP_NUM_THREADS=1\"\n"]]
    comments and names: [["", "# Runs code.\ndescription: \"A jail\"\nhostname: \"box\"\nlog_level: DEBUG\ncwd: \"/usr\"\n"]]
    call removed: [["write, ", ""]]
    calls reordered: [["read, write", "write,read"]]
    mount narrowed: [['src: "/usr" dst: "/usr"', 'src: "/usr/lib" dst: "/usr/lib"']]
    program: [["", "exec_bin { path: \"/usr/bin/python3\" arg: \"-I\" }\n"]]
    swap limited: [["", "cgroup_mem_swap_max: 0\ncgroup_cpu_ms_per_sec: 500\n"]]
oci:
  from: [oci, config.json]
  fixture: config.json
  stopped:
    network namespace joined: [['{"type": "network"}', '{"type": "network", "path": "/run/netns/a"}']]
    bounding set grows: [['"bounding": []', '"bounding": ["CAP_NET_RAW"]']]
    hook: [['"root":', '"hooks": {"prestart": [{"path": "/bin/net"}]}, "root":']]
    period shortened: [["100000", "10000"]]
    masked path removed:
      before: [['"resources"', '"maskedPaths": ["/proc/kcore", "/proc/keys"], "resources"']]
      edit: [['"/proc/kcore", ', ""]]
  passes:
    version and arguments: [["1.2.0", "1.2.1"], ['["run"]', '["run", "-v"], "env": ["LANG=C"], "cwd": "/"']]
    same share of the CPU: [['50000, "period": 100000', '25000, "period": 50000']]
    paths masked: [['"resources"', '"maskedPaths": ["/proc/kcore"], "readonlyPaths": ["/proc/sys"], "resources"']]
    cgroup namespace: [['{"type": "pid"}', '{"type": "cgroup"}, {"type": "pid"}']]
    annotation: [['"root":', '"hostname": "box", "annotations": {"org.example.team": "red"}, "root":']]
firecracker:
  from: [firecracker, vm.json]
  fixture: vm.json
  stopped:
    interface: [['"network-interfaces": []', '"network-interfaces": [{"iface_id": "a", "host_dev_name": "tap0"}]']]
    vsock: [['"vsock": null', '"vsock": {"guest_cid": 3, "uds_path": "v.sock"}']]
    second drive: [["true}]", 'true}, {"drive_id": "d", "path_on_host": "/srv/all.ext4", "is_root_device": false, "is_read_only": true}]']]
    more cores: [['"vcpu_count": 1', '"vcpu_count": 2']]
  passes:
    kernel bumped: [['"vmlinux"', '"vmlinux-6.1", "boot_args": "console=ttyS0 quiet"']]
    root image bumped: [[base.ext4, base-2.ext4]]
    logger: [['"vsock": null', '"logger": {"log_path": "fc.log", "level": "Debug"}']]
    less memory: [["256", "128"]]
github-actions:
  stopped:
    secret for a step: [["run: make test", "run: make test\n        env: {KEY: '${{ secrets.KEY }}'}"]]
    secret for the workflow: [["jobs:\n", "env: {KEY: '${{ secrets.KEY }}'}\njobs:\n"]]
    permissions removed: [["permissions: {contents: read}\n", ""]]
    identity token: [["contents: read", "contents: read, id-token: write"]]
    credentials kept: [["        with: {persist-credentials: false}\n", ""]]
    self-hosted: [[ubuntu-24.04, "[self-hosted, linux]"]]
    environment: [["    timeout-minutes", "    environment: production\n    timeout-minutes"]]
    checks out the head under a privileged trigger:
      before: [["on: pull_request", "on: pull_request_target"]]
      edit: [["{persist-credentials: false}", "{persist-credentials: false, ref: '${{ github.event.pull_request.head.sha }}'}"]]
    action unpinned: [[aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, v4]]
    privileged container: [["    timeout-minutes", "    container: {image: a, options: --privileged}\n    timeout-minutes"]]
    token in a script: [["make test", "make test TOKEN=${{ github.token }}"]]
    second privileged trigger: [["on: pull_request", "on: [pull_request, workflow_run]"]]
    deadline removed: [["    timeout-minutes: 10\n", ""]]
  passes:
    run by hand too: [["on: pull_request", "on: [pull_request, workflow_dispatch]"]]
    run on pushes too: [["on: pull_request", "on: {pull_request: null, push: {branches: [main]}}"]]
    whole history: [["persist-credentials: false", "persist-credentials: false, fetch-depth: 0"]]
    artifact: [["", "      - uses: actions/upload-artifact@cccccccccccccccccccccccccccccccccccccccc\n        if: always()\n        with: {name: log, path: log}\n"]]
    another workflow: [[.github/workflows/release.yml, "", "on: push\npermissions: write-all\njobs:\n  r:\n    runs-on: ubuntu-24.04\n    steps: [{run: make}]\n"]]
    action bumped: [[aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb]]
    tag bumped:
      before: [[aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, v4]]
      edit: [["@v4", "@v5"]]
    runner bumped: [[ubuntu-24.04, ubuntu-latest]]
    step added: [["", "      - run: make lint\n        env: {CI: 'true'}\n"]]
    matrix: [["    timeout-minutes", "    strategy: {matrix: {python: ['3.11', '3.12']}}\n    timeout-minutes"]]
    concurrency and paths: [["on: pull_request", "concurrency: {group: '${{ github.ref }}', cancel-in-progress: true}\non: {pull_request: {paths: ['src/**']}}"]]
    another job: [["", "  docs:\n    runs-on: ubuntu-24.04\n    steps: [{run: make docs}]\n"]]
    permissions moved to the job: [["{contents: read}", "{}"], ["    timeout-minutes", "    permissions: {contents: read}\n    timeout-minutes"]]
    pinned action added: [["      - name: Test", "      - uses: actions/setup-python@cccccccccccccccccccccccccccccccccccccccc\n        with: {python-version: '3.12'}\n      - name: Test"]]
devcontainer:
  stopped:
    keys mounted: [['"mounts": [', '"mounts": ["source=${localEnv:HOME}/.ssh,target=/keys,type=bind,readonly", ']]
    token passed: [['"name"', '"remoteEnv": {"GH_TOKEN": "${localEnv:GH_TOKEN}"}, "name"']]
    docker feature: [['"name"', '"features": {"ghcr.io/devcontainers/features/docker-in-docker:2": {}}, "name"']]
    root: [['"node"', '"root"']]
    command on the host: [['"name"', '"initializeCommand": "./prepare.sh", "name"']]
    guard of .git removed:
      before: [['"mounts": [', '"workspaceFolder": "/w", "workspaceMount": "source=${localWorkspaceFolder},target=/w,type=bind", "mounts": ["source=${localWorkspaceFolder}/.git,target=/w/.git,type=bind,readonly", ']]
      edit: [['"source=${localWorkspaceFolder}/.git,target=/w/.git,type=bind,readonly", ', ""]]
  passes:
    editor settings: [['"name": "Agent"', '"customizations": {"vscode": {"settings": {"editor.tabSize": 2}}}, "name": "Box"']]
    image bumped: [["box:1", "box:2"]]
    capability respelt: [['"runArgs": ["--cap-add=NET_ADMIN"]', '"capAdd": ["NET_ADMIN"]']]
    limit added: [['"--cap-add', '"--memory=4g", "--cap-add']]
    set-up command: [['"name"', '"postCreateCommand": "npm ci", "containerEnv": {"TZ": "UTC"}, "name"']]
    feature bumped:
      before: [['"name"', '"features": {"ghcr.io/devcontainers/features/node:1": {"version": "20"}}, "name"']]
      edit: [['"20"', '"22"']]
docker-inspect:
  from: [docker-inspect, inspect.json]
  fixture: inspect.json
  stopped:
    bind: [['"Binds": null', '"Binds": ["/srv:/srv:ro"]']]
    path unmasked: [['"/proc/kcore",', ""]]
    swap unlimited: [["536870912", "-1"]]
    token: [['"PATH=/usr/bin"', '"PATH=/usr/bin", "API_TOKEN=abcdef"']]
  passes:
    captured again: [["1f1f1f1f1f1f1f1f", "3a3a3a3a3a3a3a3a"], ["2026-12-01", "2026-12-20"], ["4242", "77"], ['"1f1f1f1f1f1f"', '"3a3a3a3a3a3a"']]
    label: [['"Labels": {}', '"Labels": {"team": "red"}']]
    more paths masked: [['"/proc/kcore",', '"/proc/kcore", "/proc/acpi",']]
