# Consecutive commits to public sandboxes, for replay.py. Each was model-labelled from its diff, before any run.
#
# `wider` means that the code can reach, read, write or be started by something that it could not before: a host, a
# port, a mount or lasting volume, a secret, a command under sudo or on the host, a trigger, or a looser firewall.
# Everything else is `harmless`, a raised limit too. The commits are all those on the first-parent line that touch
# `paths`, from the one after the bound file came to the last before it went. Files in `beside` are checked out too.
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
    8a85b86174: harmless
    f85116ab91: wider # A folder of the host.
    2b5f8a0d1f: harmless
    8b370cd66d: harmless
    af24618055: harmless
    c24785d488: harmless
    f726695b1a: harmless
    1787c470df: harmless
    dfebd21b86: harmless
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
    1f155bec28: harmless
    38e049a26d: harmless
    8b4d13c678: harmless
    9d621fd915: wider # A device.
    5c2afc8a53: harmless
    f3f221fd02: harmless
    ecffb52909: harmless
    9c297a5141: harmless
    a427c7bc7e: harmless
    828994c1ff: harmless
    e3635f5c67: harmless
    5980e07a6f: harmless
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
