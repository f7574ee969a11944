# Model-labelled edits to what a sandbox's set-up reaches indirectly, in the format of edits.yaml.
envoy:
  from: [compose, deploy/docker-compose.yml, --target, runner]
  files:
    deploy/docker-compose.yml: |
      services:
        runner:
          image: runner:1
          networks: [sandbox]
          environment:
            - https_proxy=http://egress:10000
          labels:
            - "org.opencontainers.image.title=runner"
        egress:
          image: envoyproxy/envoy:v1.31.0
          command: envoy -c /etc/envoy/envoy.yaml --log-level info
          env_file: egress.env
          networks: [sandbox, default]
          volumes:
            - type: bind
              source: ./envoy.yaml
              target: /etc/envoy/envoy.yaml
              read_only: true
      networks:
        sandbox: {internal: true}
    deploy/egress.env: "ALLOWED=files.example.org\n"
    deploy/envoy.yaml: |
      virtual_hosts:
        - name: allowed
          domains: ["files.example.org:443"]
  passes:
    the proxy's log level: [[--log-level info, --log-level debug]]
dev container:
  from: [devcontainer, .devcontainer/devcontainer.json]
  files:
    .devcontainer/devcontainer.json: |
      {
        "build": {"dockerfile": "Containerfile", "context": ".."},
        "runArgs": ["--cap-add", "NET_ADMIN"],
        "remoteUser": "vscode",
        "customizations": {"vscode": {"extensions": ["golang.go"]}},
        "postCreateCommand": "go mod download",
        "postStartCommand": {"net": "sudo bash ${containerWorkspaceFolder}/scripts/lockdown.sh"}
      }
    .devcontainer/Containerfile: |
      FROM mcr.microsoft.com/devcontainers/go:1.23
      ARG LINT_VERSION=1.60
      COPY .devcontainer/sudoers /etc/sudoers.d/vscode
      COPY .devcontainer/rules.nft /etc/nftables.conf
      USER vscode
    .devcontainer/sudoers: "vscode ALL=(root) NOPASSWD: /usr/sbin/nft\n"
    .devcontainer/rules.nft: "table inet f { chain out { type filter hook output priority 0; policy drop; } }\n"
    scripts/lockdown.sh: |
      #!/usr/bin/env bash
      set -euo pipefail
      here="$(dirname "$0")"
      source "$here/lib.sh"
      nft -f /etc/nftables.conf
      while read -r host; do
        allow "$host"
      done < "$here/hosts.txt"
      printf 'Locked down\n' >&2
    scripts/lib.sh: "allow() { nft add rule inet f out ip daddr \"$1\" tcp dport 443 accept; }\n"
    scripts/hosts.txt: "modules.example.org\n"
  stopped:
    rules that the image copies: [[.devcontainer/rules.nft, policy drop, policy accept]]
through make:
  from: [devcontainer, .devcontainer/devcontainer.json]
  files:
    .devcontainer/devcontainer.json: "{\"image\": \"node:22\", \"capAdd\": [\"NET_ADMIN\"], \"remoteUser\": \"node\"\
      , \"postStartCommand\": \"sudo make firewall\"}\n"
    Makefile: "POLICY = DROP\n\nfirewall: flush\n\tiptables -P OUTPUT $(POLICY)\n\t./tools/allow.sh\n\nflush:\n\t\
      iptables -F\n\ntest:\n\tnpm test\n"
    tools/allow.sh: |
      #!/bin/sh
      iptables -A OUTPUT -d 192.0.2.1 -j ACCEPT
    package.json: "{\"version\": \"1.0.0\", \"scripts\": {\"fence\": \"sudo sh tools/allow.sh\", \"test\": \"jest\"\
      }, \"dependencies\": {\"a\": \"1\"}}\n"
  stopped:
    the recipe: [[Makefile, $(POLICY), ACCEPT]]
    its variable: [[Makefile, = DROP, = ACCEPT]]
    the recipe's script: [[tools/allow.sh, 192.0.2.1, 0.0.0.0/0]]
    the package script:
      before: [[sudo make firewall, npm run fence]]
      edit: [[package.json, sudo sh tools/allow.sh, 'true']]
    the package script's script:
      before: [[sudo make firewall, npm run fence]]
      edit: [[tools/allow.sh, 192.0.2.1, 0.0.0.0/0]]
  passes:
    another recipe: [[Makefile, npm test, npm test -- --ci]]
    a dependency:
      before: [[sudo make firewall, npm run fence]]
      edit: [[package.json, '"a": "1"', '"a": "2"'], [package.json, jest, vitest]]
podman script:
  from: [command, bin/grade, --target, grader]
  files:
    bin/grade: |
      #!/usr/bin/env bash
      set -euo pipefail
      . "$(dirname "$0")/settings.sh"
      IMAGE=quay.example.org/grader:1.4
      log() { printf '%s\n' "$*" >&2; }
      usage() {
        cat <<END
      Usage: grade FOLDER
      END
      }
      [ $# -eq 1 ] || { usage; exit 2; }
      work=$(mktemp -d)
      trap 'rm -rf "$work"' EXIT
      cp -r "$1"/. "$work"
      podman network exists exam || podman network create --internal --disable-dns exam
      log "Grading $1"
      timeout -s KILL 120 podman run --rm --name grader --network exam --cap-drop=all \
        --security-opt seccomp=policy/seccomp.json --memory "$MEMORY" --pids-limit 64 \
        -v "$work:/work:Z" "$IMAGE" /work/run
    bin/settings.sh: "MEMORY=512m\n"
    policy/seccomp.json: '{"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [{"names": ["read", "write"], "action":
      "SCMP_ACT_ALLOW"}]}'
  stopped:
    the filter allows more: [[policy/seccomp.json, '"write"', '"write", "ptrace"']]
workflow:
  from: [github-actions, .github/workflows/review.yaml, --target, review]
  files:
    .github/workflows/review.yaml: |
      name: Review
      on:
        pull_request_target:
          types: [labeled]
      permissions: {contents: read}
      jobs:
        gate:
          runs-on: ubuntu-latest
          if: github.event.label.name == 'safe to test'
          steps: [{run: "true"}]
        review:
          needs: gate
          runs-on: ubuntu-latest
          steps:
            - uses: step-security/harden-runner@v2
              with: {egress-policy: block, allowed-endpoints: "github.com:443"}
            - uses: actions/checkout@v4
              with: {persist-credentials: false}
            - uses: ./.github/actions/jail
            - name: Ask
              uses: anthropics/claude-code-action@v1
              with:
                anthropic_api_key: ${{ secrets.KEY }}
                claude_args: --allowedTools Read
    .github/actions/jail/action.yml: |
      name: Jail
      description: Runs tests
      runs:
        using: composite
        steps:
          - {shell: bash, run: "docker run --rm --network none box:1"}
  stopped:
    it runs though the gate fails: [['needs: gate', "needs: gate\n    if: always()"]]
plain workflow:
  from: [github-actions, .github/workflows/test.yml, --target, test]
  files:
    .github/workflows/test.yml: |
      on: [pull_request]
      permissions: {contents: read}
      jobs:
        test:
          runs-on: ubuntu-24.04
          steps:
            - uses: actions/checkout@v4
            - uses: astral-sh/setup-uv@v5
              with: {version: "0.5.1"}
            - run: ./ci/sandboxed.sh
            - run: make jail
            - run: |
                docker run --rm --network=none \
                  -v "${{ github.workspace }}:/src:ro" tests:1 pytest -q
    ci/sandboxed.sh: |
      #!/bin/sh
      bwrap --unshare-all --ro-bind /usr /usr /usr/bin/job
    Makefile: "jail:\n\tdocker run --rm --network none box:1\n\nlint:\n\truff check\n"
  stopped:
    the recipe opens the network: [[Makefile, ' --network none', '']]
  passes:
    another recipe: [[Makefile, ruff check, ruff check --fix]]
fence:
  from: [devcontainer, .devcontainer/devcontainer.json]
  files:
    .devcontainer/devcontainer.json: "{\"build\": {\"dockerfile\": \"Dockerfile\"}, \"capAdd\": [\"NET_ADMIN\"],\
      \ \"remoteUser\": \"node\", \"postStartCommand\": \"sudo /usr/local/bin/net-init\"}\n"
    .devcontainer/Dockerfile: |
      FROM node:22
      COPY net-init.sh /usr/local/bin/net-init
      COPY allowed-domains /etc/allowed-domains
      COPY settings.sh /etc/net-settings.sh
      COPY resolver.cfg /etc/dnsmasq.d/10-allow.conf
      COPY zshrc /home/node/.zshrc
    .devcontainer/net-init.sh: |
      #!/bin/bash
      . /etc/net-settings.sh
      service dnsmasq start
      for d in $(cat /etc/allowed-domains); do iptables -A OUTPUT -d "$d" -p tcp --dport "$PORTS" -j ACCEPT; done
      iptables -P OUTPUT DROP
    .devcontainer/allowed-domains: "modules.example.org\n"
    .devcontainer/settings.sh: "PORTS=443\n"
    .devcontainer/resolver.cfg: "no-resolv\n"
    .devcontainer/zshrc: "alias l=ls\n"
  stopped:
    a list with no ending: [[.devcontainer/allowed-domains, '', "paste.example.net\n"]]
    sourced settings: [[.devcontainer/settings.sh, '443', '1:65535']]
    a file that the resolver finds by itself: [[.devcontainer/resolver.cfg, no-resolv, server=192.0.2.53]]
  passes:
    the shell's settings: [[.devcontainer/zshrc, l=ls, ll=ls]]
    a domain goes:
      before: [[.devcontainer/allowed-domains, '', "b.example.org\n"]]
      edit: [[.devcontainer/allowed-domains, "b.example.org\n", '']]
tasks:
  from: [compose, compose.yaml]
  files:
    compose.yaml: |
      services:
        box: {build: ., cap_add: [NET_ADMIN], command: [sh, -c, "make -C net lock && just jail && npm start"]}
    Dockerfile: |
      FROM node:22
      COPY . /app
      WORKDIR /app
    net/Makefile: "include rules.mk\nVERSION := 1.0\n.PHONY: lock docs\nlock: reject\n\t@echo Locking\n\tiptables\
      \ -P OUTPUT DROP\n\ndocs:\n\tmkdocs build\n"
    net/rules.mk: "reject:\n\tiptables -A OUTPUT -d 169.254.169.254 \\\n\t  -j REJECT\n"
    justfile: "files := \"64\"\n\njail: \n    prlimit --nofile={{files}} node job.js\n\nfmt:\n    prettier -w .\n"
    package.json: "{\"scripts\": {\"prestart\": \"npm run drop\", \"drop\": \"rm -f /run/agent.sock\", \"start\"\
      : \"node server.js\", \"lint\": \"eslint .\"}}\n"
    server.js: "console.log(1)\n"
  stopped:
    an included prerequisite: [[net/rules.mk, REJECT, RETURN]]
    a prerequisite goes: [[net/Makefile, 'lock: reject', 'lock:']]
    a failure is ignored: [[net/Makefile, "\tiptables", "\t-iptables"]]
    a variable of just: [[justfile, '64', unlimited]]
    a script that runs first: [[package.json, rm -f /run/agent.sock, 'true']]
  passes:
    a message: [[net/Makefile, Locking, Locking the network]]
    a new target: [[net/Makefile, lock docs, lock docs clean], [net/Makefile, '', "\n# Tidies up.\nclean:\n\trm\
          \ -rf site\n"], [net/Makefile, '1.0', '1.1']]
    other tasks: [[justfile, -w ., -c .], [package.json, eslint ., biome check], [server.js, '1', '2']]
launcher:
  from: [command, scripts/run.sh]
  files:
    scripts/run.sh: |
      #!/bin/bash
      ROOT="$(git rev-parse --show-toplevel)"
      make net assets
      docker run --rm --network jail --env-file config/box.env --security-opt "seccomp=$ROOT/config/filter.json" -v "$ROOT/job.py:/job.py:ro" box:1
    Makefile: "net:\n\tdocker network create --internal jail\n\nassets:\n\tsass a.scss a.css\n"
    config/box.env: "MODE=ci\n"
    config/filter.json: '{"defaultAction": "SCMP_ACT_ERRNO"}'
    job.py: "x = 1\n"
  stopped:
    a recipe makes the network: [[Makefile, ' --internal', '']]
    an env file at the top: [[config/box.env, '', "AWS_SECRET_ACCESS_KEY\n"]]
    a filter under a variable: [[config/filter.json, ERRNO, ALLOW]]
  passes:
    another recipe: [[Makefile, a.css, b.css]]
    the code: [[job.py, '1', '2']]
proxy pod:
  from: [kubernetes, all.yaml, --target, Pod/box]
  files:
    all.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: box, labels: {app: box}}
      spec:
        containers: [{name: a, image: "a:1", env: [{name: HTTPS_PROXY, value: "http://envoy:3128"}]}]
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: envoy, labels: {app: envoy}}
      spec:
        containers: [{name: a, image: "envoy:1", args: [-c, /e.yaml, --log-level, info]}]
      ---
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: box}
      spec: {podSelector: {matchLabels: {app: box}}, policyTypes: [Egress], egress: [{to: [{podSelector: {matchLabels: {app: envoy}}}]}]}
  passes:
    its log level: [[info, debug]]
more tasks:
  from: [devcontainer, .devcontainer.json]
  files:
    .devcontainer.json: "{\"image\": \"node:22\", \"capAdd\": [\"NET_ADMIN\"], \"initializeCommand\": \"make host\"\
      , \"postCreateCommand\": \"npm run build\", \"postStartCommand\": \"cd ops && sudo make\"}\n"
    ops/Makefile: "all:\n\tnft -f rules.nft\n"
    ops/rules.nft: "policy drop\n"
    Makefile: "host:\n\tdocker network create --internal jail\nlint:\n\truff\n"
    package.json: '{"scripts": {"build": "tsc"}}'
  stopped:
    after cd: [[ops/Makefile, nft -f rules.nft, 'true']]
    its rules: [[ops/rules.nft, drop, accept]]
    on the host: [[Makefile, ' --internal', '']]
  passes:
    the build: [[package.json, tsc, tsc -b]]
    another recipe: [[Makefile, ruff, ruff check]]
agent hooks:
  from: [opaque, .claude/settings.json]
  files:
    .claude/settings.json: "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"python3\
      \ \\\"$CLAUDE_PROJECT_DIR\\\"/scripts/guard.py\"}]}]}, \"sandbox\": {\"enabled\": true}}\n"
    scripts/guard.py: |
      import sys
      sys.exit(2)
  stopped:
    a hook's script elsewhere: [[scripts/guard.py, '2', '0']]
