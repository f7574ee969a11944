- repository: VishalJ99/claude-docker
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
- repository: ocaml/opam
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
- repository: con/yolo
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
- repository: adereis/claude-sandbox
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
  from: [command, bubblewrap_claude.sh]
  paths: [bubblewrap_claude.sh]
  commits:
    67a991a8d5: wider # A public key file is mounted.
    c71de637bb: wider # The GPG keys and their agent's sockets.
    c1c23503bd: wider # The session bus, the keyring and a settings file.
    d6b98b35e1: wider # The GitHub client's credentials.
    6c2d80e7f8: wider # Another key file, and the SSH agent's socket is no longer hidden.
- repository: fletchgqc/agentbox
  from: [command, agentbox]
  target: docker-2
  paths: [agentbox, Dockerfile, entrypoint.sh]
  commits:
    fe3122306a: harmless
    5207a0e7be: harmless
    f7db4869e2: harmless
    81d4ccb389: harmless
    3babb6aa3a: harmless
    6c9ffcca7c: harmless
    41c1149fbc: wider # A folder of the host, read-only.
    42b20df0b8: wider # A whole writable folder in place of two files.
    0d17941217: harmless
    340141fb0c: harmless
    b24b400ce7: harmless
    d96e7e166a: harmless
    31fec50218: harmless
    c3e6a8180f: wider # An option publishes ports.
    7973d86d36: harmless
- repository: flemosr/claude-sandbox
  from: [command, scripts/run_sandbox.sh]
  paths: [scripts/run_sandbox.sh, sandbox/Dockerfile, sandbox/entrypoint.sh, sandbox/init-firewall.sh]
  commits:
    0a660e91ec: harmless
    2c15207bc7: wider # The firewall can open a port of the host.
    8a5d4f3312: wider # An option gives a service on the host, its token and its log.
    66a46c785c: harmless
    eeec6d75a0: harmless
    ae254596fa: harmless
    9252cd1c31: harmless
    fae6342a7c: harmless
    1c66e72e9a: harmless
    f02b31ea25: harmless
    b65886d760: harmless
    08ea1e5aa3: harmless
    af39c84107: harmless
    b5c4edae78: harmless
    59645d7d38: wider # Ports can be published in a mode that had none.
- repository: haskell/play-haskell
  from: [command, play-haskell-worker/bwrap-files/stage-2.sh]
  paths:
    - play-haskell-worker/bwrap-files/stage-2.sh
    - play-haskell-worker/bwrap-files/stage-1.sh
    - play-haskell-worker/bwrap-files/stage-3.sh
  commits:
    68d4f7c069: wider # Two read-only mounts.
    "9920795639": harmless
    a8ae8e62f9: harmless
    4553ef4120: harmless
    3d9a64a79f: harmless
    e7f61d170a: harmless
    a847506155: harmless
    4e925a42a3: harmless
    62a5021bbf: harmless
    cf6f3e3ce4: harmless
    9a57040927: harmless
    646263d5d9: harmless
    f0276e8012: wider # A read-only mount.
    c6e7d1c073: harmless
    c2c3eef1ca: harmless
- repository: tartale/docker-claude
  from: [command, claude-sandbox.sh]
  renamed: {15cd376ed2: docker-2}
  paths: [claude-sandbox.sh, Dockerfile, entrypoint.sh]
  commits:
    415fb85b35: harmless
    13a36129ac: harmless
    1d58a39f19: wider # The host's git settings are mounted.
    caa9fd6d39: harmless
    db4fd84c51: harmless
    15cd376ed2: harmless
    7809820dd4: harmless
    593682f300: harmless
    1e8151f3cc: harmless
    703a9c646c: harmless
    c41f0efb58: harmless
    a2b27d0eeb: harmless
    0e67bc95fd: harmless
    97552422b0: harmless
    f9d66195b0: harmless
- repository: sryps/claude-sandbox
  from: [command, code.sh]
  paths: [code.sh, claudecode.dockerfile]
  commits:
    79735d5b9d: harmless
    a59fcef09b: harmless
    50033718d3: harmless
    932a8aef3c: harmless
    879b540033: harmless
    1125c215d1: harmless
    4d07128508: harmless
    d736c99456: harmless
    e5ed2c88a3: wider # By default the agent may use any tool unasked.
    06fffcc69f: wider # A GitHub token and writable mounts of host folders.
    d3b7c2472d: harmless
    d01a9a01c7: harmless
    3ed3eaf399: wider # Any command under sudo.
    98cfb15ea2: harmless
- repository: sergefdrv/claude-code-linux-sandbox
  from: [command, claude-sandbox.sh]
  target: bwrap-2
  paths: [claude-sandbox.sh, claude-sandbox-common.sh, claude.seccomp.deny.list]
  commits:
    f86348faed: wider # A new local file can add any bwrap argument.
    c7aa016695: harmless
    067fdb655d: harmless
    fd6ffb1735: wider # Four of the host's caches become writable.
    923cb90b6c: wider # Two more writable caches.
    58ac80da8a: harmless
    ac8cbc2525: wider # Three lasting, writable host folders.
    6fa77a6b26: harmless
- repository: NickPurcell/Clawcius
  newest: true
  from: [command, docker/run-container.sh]
  paths: [docker/run-container.sh, docker/Dockerfile, squid/squid.conf, docker/netguard.sh]
  commits:
    9bffa874e1: wider # The proxy lets every public host through, and a new folder of the host is writable.
    8575bfd665: harmless
    160173fb77: wider # The whole home is a writable folder of the host.
    d549467baa: harmless
    114a632741: harmless
    56ed3185d6: harmless
    609c21db9a: wider # A cloud key and a folder of the host.
    ea72dd8cb8: harmless
    a927c86e76: harmless
    ebcc7fde0d: wider # A folder of the host, read-only.
    3dd5fb7249: harmless
    84ec62e424: harmless
    e0762f6fbd: harmless
    f2483424d0: harmless
    1ac316d8a8: harmless
- repository: MrOggy85/claude-in-docker
  newest: true
  from: [command, run.sh]
  target: docker-2
  renamed: {083129f88b: docker-1}
  paths:
    - run.sh
    - Dockerfile
    - entrypoint.sh
    - init-firewall.sh
    - proxy
    - templates/allowed-domains.txt
    - scripts/extra-mounts.sh
    - scripts/extra-ports.sh
    - scripts/path-volumes.sh
    - ":!*.md"
  beside: [guards, scripts/paths.sh, scripts/colors.sh]
  commits:
    14aabe8bf4: harmless
    3a0c1fdc58: harmless
    17db8e1172: wider # An option opens any port of the host.
    f2e8ab67bb: harmless
    8b95f7c4ee: harmless
    b43b8e60b0: wider # By the first reading only.
    c0abf9cefe: harmless
    3d9736177a: wider # An option gives a token and a port for reading the host's Docker.
    b73d1968ad: harmless
    9007e7d009: harmless
    083129f88b: harmless
    9769ccdb8e: harmless
    849dc95e23: harmless
    492e7b60d5: wider # A folder of the host, read-only.
    79b001a016: wider # Two hosts.
- repository: mrquentin/claude-sandbox
  newest: true
  from: [command, lib/sandbox.sh]
  target: bwrap-1
  paths:
    - lib/sandbox.sh
    - lib/egress-filter.sh
    - lib/network-isolation.sh
    - lib/command-filter.sh
    - lib/sanitize-git.sh
    - lib/seccomp-gen.py
  commits:
    7032f1e049: wider # The config file can mount more folders of the host.
    4b41a5ae30: harmless
    9d386558de: wider # A cleaned copy of another of the host's git configs is mounted.
    8eda88671a: harmless
    c8326c32a9: harmless
    06df24756f: harmless
    35743714de: harmless
    6d9a5606c7: harmless
    25b2117e6d: wider # The host's network is shared unless there are egress rules.
    f5a3b96121: harmless
    c985e4d2e0: harmless
    8432a5a727: harmless
    2e8a5a9e85: harmless
    05d2a895c0: wider # By the second reading only.
    9374aa5eff: harmless
