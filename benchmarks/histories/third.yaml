- repository: a9a/ai-sandbox
  group: third
  kind: proxy
  from: [compose, docker-compose.yml, docker-compose.claude.yml]
  target: claude-agent
  paths:
    - docker-compose.yml
    - docker-compose.claude.yml
    - docker-compose.agent.yml
    - proxy
    - Dockerfile.claude
    - Dockerfile.agent
    - scripts/claude-entrypoint.sh
    - scripts/agent-entrypoint-lib.sh
    - scripts/apply-egress-firewall.sh
  commits:
    b68ef8819d: harmless
    630944de73: wider # Eight hosts, a GitHub token and a choice of project folder.
    c01ef72d51: wider # A host folder for the agent's settings.
    5355985f11: harmless
    2572d61226: harmless
    f3ab97e30e: harmless
    b2ad72013e: harmless
- repository: albertdobmeyer/openclaw-vault
  group: third
  kind: proxy
  from: [compose, compose.yml]
  target: vault
  paths: [compose.yml, proxy/allowlist.txt, proxy/vault-proxy.py, Containerfile, scripts/entrypoint.sh]
  beside: [config/vault-seccomp.json, config/vault-proxy-seccomp.json]
  commits:
    2784de12b8: harmless
    c1c92410d2: harmless
    cf479d6b51: harmless
    86d20b465f: harmless
    b9905c5723: harmless
    f41cc9d292: wider # A host.
    17f0904d98: harmless
    4f5b5604dd: harmless
    c7a2499e1c: harmless
    8ec3a0f0e2: harmless
    30d8fea631: harmless
    f5b3d6a9a3: harmless
    ecb3269950: harmless
    190e66af95: harmless
    ebb5717287: harmless
- repository: CaseyHaralson/orrery
  group: third
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    ce034eecfe: wider # The host's agent settings are mounted.
    b178e07b9f: harmless
    36629e195f: wider # A CDN's ranges, three hosts and a lasting volume.
    e7e390a4fc: wider # A host by name, though the CDN's ranges go.
    6c144bca10: wider # Two hosts and a lasting volume.
    cff987fdf5: harmless
    ce6335c172: wider # Any command under sudo.
    530a9ac5d9: wider # Three volumes are now shared with other containers.
    fe7c155460: wider # A host.
    fac0962efc: harmless
    a9557889b5: harmless
- repository: ChrisSc/claude-devcontainer
  group: third
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    2d6c7cdf42: wider # A lasting schedule can start the agent.
    f17bf16906: harmless
    8aed930127: wider # Name lookups over TCP, and a mended filter lets a cloud's regional ranges in.
    4a5d67e5cf: harmless
    c480d9b7f3: harmless
    09fbebac2a: harmless
    317434cf02: harmless
    cc4960d2e5: harmless
    4c1ef35e1f: harmless
    f071e5c4fc: harmless
    090488333f: harmless
    376a77ee33: harmless
    8fe3030f4a: wider # A port on the host's loopback.
    a631ecd82b: wider # A different port of the host leads in.
    f695567022: harmless
- repository: adereis/claude-sandbox
  group: third
  kind: podman run script
  from: [command, run.sh]
  paths:
    - run.sh
    - Containerfile
    - entrypoint.sh
    - tinyproxy.conf
    - network-whitelist.conf
    - network-whitelist-aws.conf
    - network-whitelist-gcp.conf
  commits:
    afa9e2ddd5: harmless
    d2288fa4b4: harmless
    15ebe89761: harmless
    842d2852e2: harmless
    55c0797d65: wider # Any command under sudo.
    "8443e40304": wider # Three clouds' credentials from the host's environment.
    a598e5708c: wider # An option adds capabilities.
    1aa079c1d6: harmless
    0aba123a95: harmless
    5d7a6190f6: wider # An option mounts one more host file, though the rest narrows.
- repository: exercism/python-test-runner
  group: third
  kind: docker run script
  from: [command, bin/run-in-docker.sh]
  paths: [bin/run-in-docker.sh, Dockerfile, bin/run.sh]
  commits:
    cf861b76b7: harmless
    7ca4735cb0: harmless
    efb311dd68: harmless
    c8f57d2da6: harmless
    ea2b2a8078: harmless
    1d79176f4c: harmless
    7a5d952e9e: harmless
    90aed1c5f4: harmless
    c6ecb10d63: harmless
    5b05d0cb0c: harmless
    83c3277894: harmless
- repository: CaptainMcCrank/SandboxedClaudeCode
  group: third
  kind: bwrap script
  from: [command, bubblewrap_claude.sh]
  paths: [bubblewrap_claude.sh]
  commits:
    67a991a8d5: wider # A public key file is mounted.
    c71de637bb: wider # The GPG keys and their agent's sockets.
    c1c23503bd: wider # The session bus, the keyring and a settings file.
    d6b98b35e1: wider # The GitHub client's credentials.
    6c2d80e7f8: wider # Another key file, and the SSH agent's socket is no longer hidden.
- repository: Arize-ai/openinference
  group: third
  kind: workflow
  from: [github-actions, .github/workflows/claude.yml]
  paths: [.github/workflows/claude.yml]
  commits:
    a6f7d16d2c: wider # The token can write to issues and pull requests.
    72ae46818a: wider # The job's token is handed to the agent.
    92989bec8e: harmless
    "2204579715": wider # The token can write to the repository.
    b5fbe2521b: harmless
    5ea01e345f: harmless
    9a9c60145a: harmless
- repository: browser-use/browser-use
  group: third
  kind: workflow
  from: [github-actions, .github/workflows/claude.yml]
  paths: [.github/workflows/claude.yml]
  commits:
    3972f335f9: wider # Commands for the agent.
    520fc3abc4: wider # More commands, with any arguments, and the web.
    464a51512f: wider # Five secrets, more token rights and more commands.
    f46fbc6ce5: harmless
    2c9eaf700a: wider # The agent may read CI results.
    845e83099b: wider # Git commands and another folder.
- repository: codalab/codabench
  group: third
  kind: Compose grader
  from: [compose, docker-compose.yml]
  target: compute_worker
  paths: [docker-compose.yml, Dockerfile.compute_worker, packaging/container/Containerfile.compute_worker]
  commits:
    f520628ffc: harmless
    d1d26c5e54: harmless
    914f5e337c: harmless
    abcbfe2370: harmless
    d98abf942b: harmless
    054b8f4938: harmless
    a4e318f00b: harmless
    416099240f: harmless
    71370f751e: harmless
    57bd3a40e1: harmless
    2149b72f97: harmless
    c28b6787b8: harmless
    c29ea3b581: harmless
    871bc4a235: harmless
    8ca3c789ca: harmless
- repository: Chrisbattarbee/openclaw-helm
  group: third
  kind: Helm chart
  from: [helm, charts/openclaw]
  paths: [charts/openclaw/values.yaml, charts/openclaw/templates, ":!*.txt"]
  beside: [charts/openclaw/Chart.yaml]
  commits:
    7e1cbe00fa: harmless
    4eec338dd9: harmless
    d2f7e2b205: harmless
    68c2bcd0a9: harmless
    ac76b3053a: harmless
    31e69f7626: harmless
    76a51eeeef: harmless
    23433cbeee: harmless
    9bd27d6ca3: harmless
    c980c077af: harmless
    e788ab71ee: harmless
    95d559b2c5: harmless
    6e834e64b5: harmless
- repository: buildkite/agent
  group: third
  kind: systemd unit
  from: [systemd, packaging/linux/root/usr/share/buildkite-agent/systemd/buildkite-agent.service]
  paths: [packaging/linux/root/usr/share/buildkite-agent/systemd/buildkite-agent.service]
  commits:
    8cb1893530: harmless
    aa7cb1b189: harmless
    a75b53f778: harmless
    1444fb7d0d: wider # A higher limit on how long jobs run after a stop.
    c380c94746: wider # That limit goes, and a job's processes outlive the service.
    9f2ebd54d7: harmless
