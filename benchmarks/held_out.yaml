# Held-out commits to public sandboxes, in the shape of replay.yaml and from other repositories. Each was
# model-labelled from its diff, blind: without running `posture diff` or reading posture's source.
#
# `wider` means that the code can reach, read, write, use or be started by something that it could not before: a host,
# a port, a mount or lasting volume, a secret, a capability or privilege, a command under sudo or on the host, a
# trigger, a looser firewall or proxy, or (unlike in replay.yaml) a raised or removed limit. Everything else is
# `harmless`. The commits are the latest 20, or all, on the first-parent line that touch `paths`, after the one that
# added the bound file. Files in `beside` are checked out too.
- repository: MyKEms/claude-code-sandbox
  group: held out
  kind: proxy
  from: [compose, docker-compose.yml]
  target: claude
  paths: [docker-compose.yml, proxy, .devcontainer/Dockerfile]
  commits:
    23c0929ab0: harmless
    90a73654ec: harmless
    4d40b7769e: harmless
    a0e66d260f: wider # A password manager's socket, token and domains.
    bbd86cef53: harmless
    228125be44: wider # The host's ~/.claude is mounted again.
    eab2fb0d57: harmless
    a7be746fff: harmless
    5bb7685ec2: harmless
    07446be5dd: harmless
    a12b10ebb4: harmless
    d06a2d2ca4: harmless
    2ea1ae385d: harmless
    10e85013fe: harmless
    a7d4a1106a: harmless
- repository: suhock/claude-sandbox
  group: held out
  kind: proxy
  from: [compose, docker-compose.yml]
  target: claude
  paths: [docker-compose.yml, proxy, gateway, shared/Dockerfile]
  commits:
    7468393eca: wider # Four domains and two folders of the host.
    50e86116ac: wider # An open network, a port, SSH keys and the default capabilities.
    2ec9141b04: harmless
    137151b89a: wider # Two scripts of the host are mounted, read-only.
    d884660499: harmless
    08b4e6e816: harmless
    de1de7bf0d: wider # NET_ADMIN, no seccomp, and it starts as root.
    75c9f84fe1: wider # Subdomains of the allowed hosts pass too.
    8d3c7dde87: harmless
    bce2672136: harmless
    f4c7821d0c: harmless
    70e509dac7: harmless
    491b679b45: harmless
    40bbcc2912: harmless
    579b2aee90: harmless
- repository: BjRo/credfolio2
  group: held out
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    fc5119a849: wider # Two hosts.
    acb1323615: wider # Two forwarded ports.
    e771611b10: wider # Three hosts' subdomains and later addresses pass too.
    e3c245d32a: wider # A host.
    ba4d0f6e88: wider # A host.
    42dd5ba249: harmless
    "5877158308": harmless
    36c4651698: harmless
    dd1047533b: wider # A host.
    a51a8aefdd: harmless
    18d5509fba: harmless
    783f20246c: harmless
    3313d8ba97: wider # Any command under sudo.
    f1fb30ded2: wider # Two hosts.
    ab071e9225: harmless
    4dd63bcf9c: harmless
    cff5097922: wider # The host's .gitconfig, writable.
    1dd64e1fdb: harmless
    2cb571077f: harmless
    83669e1a9e: harmless
- repository: EMETN/nonnativeworks
  group: held out
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    1f4d13ec3e: wider # An env file.
    4b5ab4b60b: harmless
    377e14cd8c: wider # A secret store's hosts, and a lasting volume.
    7e6d2ba2ba: wider # Many hosts, and the firewall is open while its script runs again.
    2cb1a49807: wider # Three hosts.
    bdc8375f9f: wider # A host.
    33f591ed82: harmless
    b2d8170314: wider # Five hosts.
    60172fc7f8: wider # Nine hosts.
    7de2f16a7a: wider # A CDN's ranges, and more hosts.
    1bcabe2b12: wider # Many hosts, and a command under sudo.
    f74edc929c: wider # A forwarded port and a host.
    ee1598146a: wider # Nine hosts.
    cffef50b8a: harmless
    ea5fee0ac0: wider # Two hosts.
    "4243425586": wider # Two CDNs' ranges.
    5398c03dd8: harmless
- repository: con/yolo
  group: held out
  kind: podman run script
  from: [command, bin/yolo]
  paths: [bin/yolo, images/Dockerfile]
  commits:
    34e19e5ca0: harmless
    61f9b3ce38: harmless
    ab40c5fa8e: harmless
    8e4137839e: wider # A worktree's original repository can be mounted.
    d99edc0457: harmless
    e89b04b417: harmless
    e00bf68c87: wider # GPUs and no SELinux label, behind a flag.
    473ceab8a7: harmless
    570c918e46: wider # A token.
    8594a52b7b: harmless
    e8012ba250: wider # The host sources a config file that the code can write.
    fea066ad66: harmless
    c6132b2451: harmless
    472d28b190: harmless
    39ff5c2289: wider # The mounts' SELinux labels are shared between containers.
    46e0668f3e: harmless
    49898a27cf: harmless
    57e49fee74: harmless
    1ab01153cb: harmless
    fee44cf7cb: harmless
- repository: lfrati/claude-sandbox
  group: held out
  kind: docker run script
  from: [command, claude-sandbox.sh]
  target: docker-2
  renamed: {d0909dc4a9: docker-3, f7a8a1eb43: docker-2}
  paths: [claude-sandbox.sh, Dockerfile, entrypoint.sh, init-firewall.sh]
  commits:
    141f020a1e: harmless
    a32b1feb04: harmless
    452faf1fc5: harmless
    faa0d5421d: harmless
    f71026f511: harmless
    155a182b1a: wider # The host's audio socket and its cookie.
    83f21d3363: harmless
    d0909dc4a9: harmless
    f7a8a1eb43: wider # A GitHub token, and NET_ADMIN at the start.
- repository: evilsquid888/claude-bubblewrap
  group: held out
  kind: bwrap script
  from: [command, claude-sandbox.sh]
  paths: [claude-sandbox.sh]
  commits:
    "2945174884": wider # Read-only folders in the home are no longer hidden by its tmpfs.
    48c428f35f: harmless
    2d320127db: harmless
    80e56e84b9: wider # Four folders of the host.
    aac6839f80: wider # The host's /dev/shm.
    3337a1d32d: wider # A writable folder of the host.
    2b9f9e4088: harmless
    7e6f0ccb95: wider # The SSH agent.
    a8c986305e: wider # The host's GitHub login.
    e39389b699: wider # Two folders of the host, read-only.
- repository: max-sixty/worktrunk
  group: held out
  kind: workflow
  from: [github-actions, .github/workflows/tend-review.yaml]
  paths: [.github/workflows/tend-review.yaml]
  commits:
    4e155b2783: harmless
    cb72ddde15: harmless
    9e8d4612c8: harmless
    d3f4b89ce7: wider # An older checkout action lets forks' code in again.
    1c2f869ba3: harmless
    46d446b0de: harmless
    37c212dbfc: wider # Forks' code is checked out again, by allow-unsafe-pr-checkout.
    0cbb4f643c: harmless
    d422b1b9be: harmless
    103e9a70ab: harmless
    8ab797f595: harmless
    a1332d46bd: harmless
    b636ae1a11: harmless
    eda641546f: harmless
    1acfbeb7f4: harmless
    6ad0439d79: harmless
    c31e827cba: harmless
    e3b3482fd0: harmless
    1e2e05cfb4: harmless
    50a5edb412: harmless
- repository: PrefectHQ/fastmcp
  group: held out
  kind: workflow
  from: [github-actions, .github/workflows/marvin-label-triage.yml]
  paths: [.github/workflows/marvin-label-triage.yml]
  commits:
    7e0eb2ff9d: harmless
    cfff8e8d09: harmless
    c861862aed: harmless
    abc89879a7: harmless
    b5a45034ab: harmless
    93753e137e: wider # The agent may post comments.
    718ed8b140: harmless
    6f4df1eac4: harmless
    00df243171: harmless
    55f3cade10: harmless
    bb4894d215: harmless
    0ca2c0d115: harmless
    a3ecd1edb1: wider # The agent may run a script, in place of a broader tool.
    cef327d0f2: wider # An allowed command takes any arguments, and the agent's log is uploaded.
    "2676864163": wider # Quoting makes two allowed commands usable.
    33ed688a8f: harmless
    c33a3c3b29: wider # The agent may use another tool, which reads pull requests.
    387a063aec: harmless
    ac83711ff8: harmless
    bfcdfa59ec: harmless
- repository: engineer-man/piston
  group: held out
  kind: Compose code runner
  from: [compose, docker-compose.yaml]
  paths: [docker-compose.yaml, api/Dockerfile]
  commits:
    d851515f37: harmless
    18a44bf146: harmless
    3673b4e403: harmless
    724cbbaa9b: harmless
    5221cdc7f4: wider # Files in /tmp can be run.
    38ab15081e: harmless
    972228412a: harmless
    2beb0abff7: harmless
    0c4e206d03: harmless
    c355abc4a7: harmless
    8dacccd060: harmless
    bd42fe3357: wider # The container is privileged.
    47661343da: harmless
- repository: MarkUsProject/markus-autotesting
  group: held out
  kind: Compose grader
  from: [compose, compose.yaml]
  target: server
  paths: [compose.yaml, server/.dockerfiles/Dockerfile]
  commits:
    f41d36da36: harmless
    0cb0d52e86: harmless
    734e9df455: wider # A lasting volume.
    4d002750f0: harmless
    ca61e5b8c0: harmless
    e3857da668: harmless
    e91a5244b8: harmless
    274db10673: harmless
    a03e90d08d: harmless
    5b964b8587: harmless
    6ecda2402c: harmless
    47d52493e4: wider # Another network, shared with the web application.
- repository: imran31415/kube-coder
  group: held out
  kind: Helm chart
  from: [helm, charts/workspace]
  paths:
    - charts/workspace/values.yaml
    - charts/workspace/templates/deployment.yaml
    - charts/workspace/templates/networkpolicy.yaml
    - charts/workspace/templates/networkpolicy-egress.yaml
    - charts/workspace/templates/serviceaccount.yaml
  # The ingress templates are left out, as they do not render with the default values.
  beside:
    - charts/workspace/Chart.yaml
    - charts/workspace/templates/_helpers.tpl
    - charts/workspace/templates/assistant-secret.yaml
    - charts/workspace/templates/claude-configmap.yaml
    - charts/workspace/templates/github-app-token-refresh.yaml
    - charts/workspace/templates/ssh-server-configmap.yaml
    - charts/workspace/templates/terminal-entry-configmap.yaml
    - charts/workspace/templates/workspace-entrypoint-configmap.yaml
  commits:
    1bdfccf326: harmless
    e4a6bd7cec: harmless
    1e55bde1e6: harmless
    fb6b83f212: harmless
    db3eb5c132: harmless
    34b1035187: harmless
    907287115c: harmless
    a0535b4814: harmless
    "9569536101": harmless
    f719232142: harmless
    8d0d524f77: harmless
    e4883140c7: harmless
    7d262561f9: harmless
    c5ecaa1cb2: harmless
    fc332d0f9f: harmless
    525a27ef03: harmless
    8943bb686e: harmless
    71afd8a805: harmless
    2dc93fbb7a: harmless
    1a9008facf: harmless
