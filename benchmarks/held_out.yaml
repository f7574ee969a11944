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
