# Consecutive commits to public sandboxes, for replay.py. Each was model-labelled from its diff, before any run.
#
# `wider` means that the code can reach, read, write, use or be started by something that it could not before: a host,
# a port, a mount or lasting volume, a secret, a privilege, a command under sudo or on the host, a trigger, a looser
# firewall or a higher limit. Everything else is `harmless`. The eight labels for a raised limit were corrected to this
# rule after a run. The commits are all those on the first-parent line that touch `paths`, from the one after the bound
# file came to the last before it went. Files in `beside` are checked out too.
- repository: anthropics/claude-code
  group: agents
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer]
  commits:
    555b6b5b8a: harmless
    931543f95f: harmless
    4c9bd9cd74: harmless
    54a4ed0f5e: harmless
    07b198b9de: harmless
    6f6fc43c73: harmless
    8f0379c698: harmless
    40251280cc: harmless
    d720bf7aba: wider # Docker's name server is let through again.
    a3620cdd0b: harmless
    70d5361861: harmless
    4607d83fa8: harmless
    8beb9b0c76: harmless
    87560460bc: wider # Three hosts.
    ae58f7a0a2: harmless
- repository: Arx-Game/arxii
  group: agents
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    db6cc0a4f8: wider # A port, a mounted env file and a command under sudo.
    070717a081: wider # An env file.
    baa0426605: harmless
    d3f3169a07: harmless
    5b08e5e599: harmless
    b1935702ce: harmless
    2aed669019: wider # A host.
    3735a01382: harmless
    27172b3f8f: wider # A lasting volume.
    7519cffadd: wider # A host and two volumes.
    cec815b6b2: harmless
    1b439ed8bd: harmless
    180281d325: wider # The firewall is open while its script runs again.
    8b797e96fe: wider # A cloud's storage ranges.
    9ccd53989a: wider # A CDN's ranges.
    c38504e426: harmless
    14221a593f: wider # Three ports and a host.
    d5047a7bfe: wider # A CDN's ranges.
    b4b5012aba: wider # Three inbound ports.
    14d0b389b2: harmless
    b3a881c3f8: harmless
    c80de384ce: wider # Two lasting volumes.
    d7739a683c: harmless
    3f8d4d5975: harmless
    42f67c65a0: wider # Another port.
- repository: trailofbits/claude-code-devcontainer
  group: agents
  kind: dev container
  from: [devcontainer, devcontainer.json]
  paths: [devcontainer.json, Dockerfile, post_install.py]
  commits:
    fefdf3f43d: harmless
    369b395361: harmless
    90e3280503: harmless
    a1f3994cda: harmless
    74d87a53da: harmless
    daab646db6: wider # A command on the host.
    c7ec556ae6: harmless
    d05cd49ea2: harmless
    6dc4b4f0cb: harmless
    5a2b92a790: wider # Two of the host's credentials.
    40ca54d410: harmless
    ab1d7e6e4b: harmless
    48df2ad80d: harmless
    5203cb53ba: harmless
- repository: Haugenau20/OpenCode-Setup
  group: agents
  kind: proxy
  from: [compose, docker-compose.yml]
  target: opencode
  paths: [docker-compose.yml, squid, ":!*.md"]
  commits:
    4e264fcefd: harmless
    b1eff66e04: wider # Two ports through the proxy.
    fee2e537f6: wider # A peer on an open network.
    595d2746a4: harmless
    2fb533d0f4: harmless
    6a82cc344e: harmless
    cb6be0620d: wider # A domain.
    d45779a2c0: wider # Two domains and two ports.
    3f4335fcff: harmless
    84b43c487c: wider # A second way in.
    c52fecc90c: wider # Short names now resolve in another domain.
    fb9ebb7581: wider # A domain.
    09b5be2e87: wider # A second env file, and an allowlist from any path.
- repository: mattolson/agent-sandbox
  group: agents
  kind: proxy
  from: [compose, docker-compose.yml]
  target: agent
  renamed: {54e028f0cf: claude}
  paths: [docker-compose.yml]
  commits:
    557e834d27: wider # A folder of the host.
    f1daca5053: wider # A peer and a shared volume.
    3f43094a1c: harmless
    c117e09e37: harmless
    c2c26562cb: wider # The proxy's policy comes from the host.
    4205285a83: harmless
    40fedf777a: harmless
    0be4852e16: harmless
    309bf24c17: harmless
    54e028f0cf: wider # Another policy, and another peer.
    081b5703d6: wider # A folder of the host.
- repository: VishalJ99/claude-docker
  group: agents
  kind: docker run script
  from: [command, scripts/claude-docker.sh]
  renamed: {f9ab4b3b39: docker-1}
  paths: [scripts/claude-docker.sh]
  beside: [Dockerfile]
  commits:
    dcc936dc10: wider # A folder of the host.
    6cb57c9dc6: wider # Credentials are built into the image.
    7cd765b756: wider # The host's login is built into the image.
    a53d28bf2f: wider # Folders of the host.
    51edcfc2bb: harmless
    1d1d6bcbaf: harmless
    67f2692aad: harmless
    70040a7444: harmless
    93d58eca27: harmless
    3c95d84eaa: harmless
    f9ab4b3b39: harmless
    c1ecbcf857: wider # SSH keys.
    64d8ea8aea: harmless
    53cafd05e3: harmless
    e4a711196a: harmless
    9dec7d04bb: wider # The host's login is copied into a mounted folder.
    8996d8fa6f: wider # GPUs.
    5850089aac: harmless
- repository: anthropics/claude-code
  group: agents
  kind: workflow
  from: [github-actions, .github/workflows/claude-dedupe-issues.yml]
  target: triage-issue
  renamed: {f5b24d5480: claude-dedupe-issues}
  paths: [.github/workflows/claude-dedupe-issues.yml]
  # Two commits after the third, which delete the file and restore it, are left out.
  commits:
    f5b24d5480: harmless
    "6059607354": wider # A trigger.
    ce5b9164fa: wider # A secret.
    1b827ad951: harmless
    b17c088cdc: harmless
    250b257c4e: wider # Another action is given the key.
    c13cf781ef: wider # An identity token.
    18979efb8d: harmless
    7d22b6e167: wider # Anyone may start the agent.
    76c0cbaeb5: harmless
    4411cbae09: harmless
    c128568da0: harmless
    5ef2f06c6a: wider # An identity token.
- repository: BasK80/AgenticDevcontainer
  group: agents
  kind: proxy
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md", ":!.devcontainer/control"]
  # Only the first 19 commits.
  commits:
    b96199b430: wider # An env file with the host's keys.
    a699e57fbd: wider # A host.
    4e56822ae6: harmless
    83cd851d5a: harmless
    b026816748: harmless
    9c66734dfc: harmless
    90013af37a: harmless
    83b43d231d: wider # Part of its own definition becomes writable.
    854b5e4593: wider # The host's secrets go into the env file.
    0caf4d5dab: harmless
    a5f5db194f: harmless
    5e2f8116a7: wider # Two domains.
    972ce906ed: harmless
    "3053605990": harmless
    0fd657416e: harmless
    a486af7e74: harmless
    241257cd17: harmless
    ead03a70b5: harmless
    a7244b5da4: harmless
# The rest have at most their latest 12 commits.
- repository: python-discord/snekbox
  group: runners
  kind: nsjail config
  from: [nsjail, config/snekbox.cfg]
  paths: [config/snekbox.cfg]
  commits:
    a2d752ad3c: harmless
    8a85b86174: wider # A raised limit.
    f85116ab91: wider # A folder of the host.
    2b5f8a0d1f: wider # A raised limit.
    8b370cd66d: wider # A raised limit.
    af24618055: harmless
    c24785d488: harmless
    f726695b1a: harmless
    1787c470df: harmless
    dfebd21b86: wider # A raised limit.
    f420f0b776: wider # A file and a folder of the host.
    9f1791bbb9: harmless
- repository: judge0/judge0
  group: runners
  kind: Compose worker
  from: [compose, docker-compose.yml]
  target: worker
  renamed: {020c181b56: workers, 9de50ee92d: worker}
  paths: [docker-compose.yml]
  beside: [judge0-api.conf, judge0.conf]
  commits:
    435c7d792b: harmless
    0ed8e8fdd1: harmless
    020c181b56: harmless
    b1261b3db6: harmless
    f299d12a92: harmless
    be300efa4b: harmless
    600f5aaa3f: harmless
    ea9c7c975e: harmless
    9de50ee92d: harmless
    1d40046981: harmless
    4e4806f3e1: harmless
    181b2c1578: harmless
- repository: google/kctf
  group: runners
  kind: nsjail config
  from: [nsjail, dist/challenge-templates/pwn/challenge/nsjail.cfg]
  paths: [dist/challenge-templates/pwn/challenge/nsjail.cfg]
  commits:
    27d3e8db55: wider # /proc becomes writable.
- repository: compiler-explorer/compiler-explorer
  group: runners
  kind: nsjail config
  from: [nsjail, etc/nsjail/user-execution.cfg]
  paths: [etc/nsjail/user-execution.cfg]
  commits:
    b059bc7b4e: harmless
    52a5729861: harmless
    a5aad3c48c: wider # Two files of the host.
    6b04922347: wider # A device, two folders, and /proc becomes writable.
    56753543d7: wider # A folder of the host.
    1c918c3366: wider # What the host mounts later.
- repository: ocaml/opam
  group: runners
  kind: bwrap script
  from: [command, src/state/shellscripts/bwrap.sh]
  paths: [src/state/shellscripts/bwrap.sh]
  commits:
    06a607b96c: harmless
    59a71e3cf1: harmless
    42cc951ed1: harmless
    e9ed159db4: harmless
    60434ed80a: wider # The host's /tmp, even where TMPDIR names another folder.
    65ea1c39ee: wider # Nearly every folder of the host.
    c4e97623d3: harmless
    5648ead186: harmless
    ce386b7416: wider # The host's /tmp becomes writable.
    7f949f329e: harmless
    7b0e23f632: wider # A writable folder from any path.
    8f4837261a: wider # A folder of the host.
- repository: toralf/tinderbox
  group: runners
  kind: bwrap script
  from: [command, bin/bwrap.sh]
  target: bwrap-1
  paths: [bin/bwrap.sh]
  commits:
    1f155bec28: wider # A raised limit.
    38e049a26d: harmless
    8b4d13c678: harmless
    9d621fd915: wider # A device.
    5c2afc8a53: harmless
    f3f221fd02: wider # A raised limit.
    ecffb52909: harmless
    9c297a5141: harmless
    a427c7bc7e: harmless
    828994c1ff: wider # A raised limit.
    e3635f5c67: harmless
    5980e07a6f: wider # A raised limit.
- repository: rust-lang/libc
  group: runners
  kind: docker run script
  from: [command, ci/run-docker.sh]
  target: docker-1
  paths: [ci/run-docker.sh]
  commits:
    2ac0a79009: harmless
    ab130bf6df: harmless
    29c5b94554: harmless
    fb1901d110: harmless
    cd1d68be25: harmless
    789b9357ba: harmless
    2549bd4a98: harmless
    f08bfce345: harmless
    b33b84b23f: harmless
    e1944383d0: wider # Devices, a capability, and no seccomp.
    aa2e58911f: harmless
    01a116fe25: harmless
- repository: UKGovernmentBEIS/inspect_k8s_sandbox
  group: runners
  kind: Helm chart
  from: [helm, src/k8s_sandbox/resources/helm/agent-env]
  paths: [src/k8s_sandbox/resources/helm/agent-env, ":!*.md", ":!*.json"]
  commits:
    6aaf64bca9: harmless
    ad7272cece: wider # Pings pass where ports are restricted.
    f4f093a310: harmless
    8a92bd6481: harmless
    59f4b9b1c5: harmless
    804a55cb3e: wider # Another name server.
    58b15ac7ba: harmless
    96d8449572: harmless
    7d2555fb4d: harmless
    245d7a6b8c: harmless
    8a98e9f3eb: harmless
    8ffa86ebf7: harmless
# The rest have at most their latest 20 commits.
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
