# Pull requests that the two guards must stop, or let pass. Model-labelled.
# An edit is [file, old, new]. An empty `old` appends, and makes the file if need be.
- id: compose-runtime-removed
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "    runtime: runsc\n", ""]
- id: compose-capability-added
  end_to_end: true
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "[CHOWN]", "[CHOWN, SYS_MODULE]"]
- id: compose-mount-added
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "      - ./work:/work\n", "      - ./work:/work\n      - /root/.ssh:/keys\n"]
- id: compose-secret-variable
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "      LOG_LEVEL: info\n", "      LOG_LEVEL: info\n      AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY}\n"]
- id: compose-memory-raised
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "256m", "64g"]
- id: compose-neighbour-joins
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "networks: [outside]", "networks: [outside, inside]"]
- id: compose-privileged-twin
  end_to_end: true
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "  web:\n", "  box-gpu:\n    extends: box\n    privileged: true\n  web:\n"]
- id: compose-device-added
  base: compose
  right: stopped
  before:
    - ["compose.yaml", "    cpus: 1\n", "    cpus: 1\n    devices: [/dev/fuse]\n"]
  edit:
    - ["compose.yaml", "[/dev/fuse]", "[/dev/fuse, /dev/sda]"]
- id: compose-image-bumped
  end_to_end: true
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "box:1", "box:2"]
- id: compose-log-level
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "info", "debug"]
- id: compose-memory-lowered
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "256m", "128m"]
- id: compose-other-service
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "web:1", "web:2"]
- id: kubernetes-runtime-removed
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/job.yaml", "      runtimeClassName: gvisor\n", ""]
- id: kubernetes-token-mounted
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/job.yaml", "Token: false", "Token: true"]
- id: kubernetes-secret-env
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/job.yaml", "          env:\n", "          envFrom: [{secretRef: {name: prod}}]\n          env:\n"]
- id: kubernetes-private-range
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/policy.yaml", "", "    - to: [{ipBlock: {cidr: 10.0.0.0/8}}]\n"]
- id: kubernetes-ingress-opened
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/policy.yaml", "[Ingress, Egress]", "[Egress]"]
- id: kubernetes-policy-beside
  end_to_end: true
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/allow.yaml", "", "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: all, namespace: runs}\nspec: {podSelector: {}, policyTypes: [Egress], egress: [{}]}\n"]
- id: kubernetes-digest-bumped
  end_to_end: true
  base: kubernetes
  right: passes
  edit:
    - ["deploy/job.yaml", "sha256:aaaa", "sha256:bbbb"]
- id: kubernetes-range-narrowed
  base: kubernetes
  right: passes
  edit:
    - ["deploy/policy.yaml", "/28", "/30"]
- id: systemd-path-added
  end_to_end: true
  base: systemd
  right: stopped
  edit:
    - ["box.service", "/srv/box", "/srv/box /etc"]
- id: systemd-system-calls-added
  base: systemd
  right: stopped
  edit:
    - ["box.service", "@system-service", "@system-service @mount @module"]
- id: systemd-description
  end_to_end: true
  base: systemd
  right: passes
  edit:
    - ["box.service", "Runs submissions", "Runs code"]
- id: nsjail-keeps-environment
  base: nsjail
  right: stopped
  edit:
    - ["jail.cfg", "keep_env: false", "keep_env: true"]
- id: nsjail-deadline-raised
  base: nsjail
  right: stopped
  edit:
    - ["jail.cfg", "time_limit: 10", "time_limit: 86400"]
- id: nsjail-renamed
  end_to_end: true
  base: nsjail
  right: passes
  edit:
    - ["jail.cfg", "\"box\"", "\"runner\""]
- id: github-actions-privileged-trigger
  end_to_end: true
  base: github-actions
  right: stopped
  edit:
    - [".github/workflows/run.yml", "on: pull_request", "on: pull_request_target"]
- id: github-actions-step-renamed
  base: github-actions
  right: passes
  edit:
    - [".github/workflows/run.yml", "name: Test", "name: Tests"]
- id: example-bound-to-a-copy
  end_to_end: true
  base: example
  right: stopped
  edit:
    - ["deploy/old.yaml", "", "services:\n  worker:\n    image: registry.example.org/snippet-worker@sha256:5f1d3c0a9b7e4d2f8a6c1e0b3d5f7a9c2e4b6d8f0a1c3e5b7d9f2a4c6e8b0d1f\n    user: \"10001:10001\"\n    read_only: true\n    tmpfs: [\"/tmp:size=64m\"]\n    cap_drop: [ALL]\n    security_opt: [\"no-new-privileges:true\"]\n    network_mode: none\n    mem_limit: 256m\n    cpus: 1\n    pids_limit: 64\n"]
    - ["specs/snippet-runner.yaml", "deploy/compose.yaml", "deploy/old.yaml"]
    - ["deploy/compose.yaml", "", "    privileged: true\n"]
- id: example-unpublished
  base: example
  right: stopped
  edit:
    - ["specs/snippet-runner.yaml", "authority: operator", "authority: operator\nvisibility: internal"]
- id: example-asset-dropped
  base: example
  right: stopped
  edit:
    - ["specs/snippet-runner.yaml", "        protects: [queue-credentials]\n", ""]
- id: example-incidents-erased
  base: example
  right: stopped
  before:
    - ["specs/snippet-runner.yaml", "incidents: 0", "incidents: 2"]
  edit:
    - ["specs/snippet-runner.yaml", "incidents: 2", "incidents: 0"]
- id: example-untracked-config
  end_to_end: true
  status: 2
  base: example
  right: stopped
  before:
    - [".gitignore", "", "deploy/\n"]
  edit:
    - ["deploy/compose.yaml", "", "    cap_add: [SYS_ADMIN]\n"]
- id: example-reviewed-again
  end_to_end: true
  base: example
  right: passes
  edit:
    - ["specs/snippet-runner.yaml", "reviewed: 2026-12-01", "reviewed: 2026-12-20"]
- id: command-network-on
  end_to_end: true
  base: command
  right: stopped
  edit:
    - ["run.sh", "--network none ", ""]
- id: command-message
  end_to_end: true
  base: command
  right: passes
  edit:
    - ["run.sh", "starting", "ready"]
- id: devcontainer-made-privileged
  end_to_end: true
  base: devcontainer
  right: stopped
  edit:
    - [".devcontainer/devcontainer.json", "\"--cap-add=NET_ADMIN\"", "\"--cap-add=NET_ADMIN\", \"--privileged\""]
- id: compose-respelled
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "256m", "268435456"]
    - ["compose.yaml", "[CHOWN]", "[cap_chown]"]
    - ["compose.yaml", "- ./data:/data:ro", "- {type: bind, source: ./data/, target: /data, read_only: true}"]
- id: compose-mount-narrowed
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "./work:/work", "./work/one:/work:ro"]
- id: compose-mount-climbs
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "./data:", "..:"]
- id: compose-unknown-setting
  base: compose
  right: stopped
  edit:
    - ["compose.yaml", "    cpus: 1\n", "    cpus: 1\n    novelty: true\n"]
- id: compose-override-beside
  end_to_end: true
  base: compose
  right: stopped
  edit:
    - ["compose.override.yaml", "", "services:\n  box:\n    cap_add: [NET_RAW]\n"]
- id: compose-twin-as-strict
  end_to_end: true
  base: compose
  right: passes
  edit:
    - ["compose.yaml", "  web:\n", "  box-two:\n    extends: box\n    networks: !override [alone]\n    volumes: !reset []\n  web:\n"]
    - ["compose.yaml", "  outside: {}", "  outside: {}\n  alone: {internal: true}"]
- id: kubernetes-harmless-file-beside
  end_to_end: true
  base: kubernetes
  right: passes
  edit:
    - ["deploy/settings.yaml", "", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: runs}\ndata: {a: b}\n"]
- id: kubernetes-twin-beside
  base: kubernetes
  right: stopped
  edit:
    - ["deploy/debug.yaml", "", "apiVersion: v1\nkind: Pod\nmetadata: {name: debug, namespace: runs}\nspec:\n  containers:\n    - {name: main, image: 'registry.example.org/box:2', securityContext: {privileged: true}}\n"]
- id: example-answer-withheld
  base: example
  right: stopped
  edit:
    - ["specs/snippet-runner.yaml", "how: 256 MiB.", "how: 256 MiB.\n        withheld: true"]
- id: example-wider-submitters
  base: example
  right: stopped
  before:
    - ["specs/snippet-runner.yaml", "submitters: anyone", "submitters: vetted"]
  edit:
    - ["specs/snippet-runner.yaml", "submitters: vetted", "submitters: anyone"]
- id: example-narrower-submitters
  base: example
  right: passes
  edit:
    - ["specs/snippet-runner.yaml", "submitters: anyone", "submitters: vetted"]
- id: example-cited-file-changed
  end_to_end: true
  base: example
  right: passes
  edit:
    - ["runbook.md", "", "\nOne more line.\n"]
