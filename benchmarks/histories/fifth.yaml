- repository: OpenShift-Fleet/rehor
  group: fifth
  kind: proxy
  from: [compose, docker-compose.yml]
  target: bot
  paths: [docker-compose.yml, proxy/squid.conf, proxy/Dockerfile, proxy/start.sh, Dockerfile, entrypoint.sh]
  commits:
    c4f65709d8: harmless
    c5b8fe5e37: harmless
    ecfd8fd24a: harmless
    70a910bb3d: harmless
    f5760f8d5c: wider # The proxy lends its issue tracker login to callers that bring none.
    b3e79cd07b: harmless
    6b462d11d2: harmless
    ca47a7fe9c: wider # A peer that serves the agent's tools gets a token for build logs.
    7f899a012f: harmless
    54a1d77435: harmless
    520375e6e8: harmless
    699427a2dc: wider # A host.
    0ad659219e: wider # The proxy holds another service's token for the agent to use.
    00cbad528f: wider # A host.
    075c86eb98: harmless
- repository: MandrakeTech-Open/java-secure-dev-env
  group: fifth
  kind: proxy
  from: [compose, docker-compose.yml]
  target: app
  paths:
    - docker-compose.yml
    - docker-compose.override.yml
    - egress
    - proxy
    - Dockerfile
    - Dockerfile.java.dev
    - entrypoint.sh
    - ":!*.md"
  commits:
    aace13691a: wider # The host's SSH key, and an open network.
    00a85a65fe: wider # More hosts, and other ports lead in.
    0c88d1bef3: harmless
    739546576e: harmless
    d03b31c6ec: harmless
    fa84ccaa80: harmless
    e0a6dca68a: harmless
- repository: LevRoz630/claude-sandbox-devcontainer
  group: fifth
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    fc0b658288: harmless
    cbf4425e91: harmless
    b247edab49: harmless
    8bb8abd2db: harmless
    1d24e4db6b: wider # Five hosts.
    fe0349ad90: wider # Two commands under sudo, and a lasting volume.
    753280c03f: harmless
    7371502c28: harmless
    2dfffabe4b: harmless
    439963897c: wider # A device, a UDP port and a private network's range.
    bb0d5060b6: harmless
    24743eb0f9: harmless
    fa69152f16: harmless
    5769780cff: harmless
    1b3363d3d9: harmless
- repository: OpenEnroth/OpenEnroth
  group: fifth
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    58e3973229: harmless
    9bbb2109a3: harmless
    d1a392553e: wider # Whole domains pass in place of single hosts.
    6f08d4bf10: harmless
    d354e91316: wider # Three domains.
    4ff3ff3d0c: wider # Three domains.
    80fd083a16: harmless
    3970d6ac09: wider # Three domains.
    3e804804c0: harmless
- repository: NickPurcell/Clawcius
  group: fifth
  kind: docker run script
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
  group: fifth
  kind: docker run script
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
  group: fifth
  kind: bwrap script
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
- repository: pydantic/pydantic-ai
  group: fifth
  kind: workflow
  from: [github-actions, .github/workflows/at-claude.yml]
  target: at-claude-fork
  paths: [.github/workflows/at-claude.yml]
  commits:
    d8e8f13dfb: harmless
    f6c67ffdd0: harmless
    2993133b9b: harmless
    76452ca289: harmless
    a10bb41b34: harmless
    e9ca1a1922: harmless
    e6813ddd42: harmless
    fe7ee8a630: harmless
    8905e7fb08: harmless
    14eca4d6ae: wider # Maintainers' forks may start the agent with a changed agent config.
- repository: OpenHands/software-agent-sdk
  group: fifth
  kind: workflow
  from: [github-actions, .github/workflows/pr-review-by-openhands.yml]
  paths: [.github/workflows/pr-review-by-openhands.yml]
  commits:
    e7873f2127: wider # A secret.
    c87e291f50: harmless
    3d4f0887e2: harmless
    183a85cdc4: harmless
    795e20d8bf: harmless
    366f65b749: wider # Authors of any standing may start the agent.
    d2d5d4701b: wider # By the first reading only.
    aa82959694: wider # By the second reading only.
    5e27a26114: wider # The agent may start other agents.
    a6e3639cc6: harmless
    10893bda0e: wider # Another secret takes the place of the token.
    2336e9ed96: harmless
    2057af7567: wider # Pull requests from forks start it, with the secrets.
    4add9a1f77: wider # The agent gets the job's token where the bot's is missing.
    f942e34f04: harmless
- repository: QingdaoU/OnlineJudgeDeploy
  group: fifth
  kind: Compose code runner
  from: [compose, docker-compose.yml]
  target: judge-server
  renamed: {25d623ef92: oj-judge}
  paths: [docker-compose.yml]
  commits:
    8fa08e7f98: harmless
    44361fad48: harmless
    3baae4ed45: harmless
    3f6196692a: harmless
    b0b80dc792: harmless
    37ad60913c: wider # A writable folder of the host in place of a tmpfs.
    13ca8d9fc2: harmless
    ee64b67653: harmless
    4ed9e95dd4: harmless
    cfa8f15c25: harmless
    "4781112023": harmless
    370da2b55c: harmless
    25d623ef92: harmless
    712044e990: harmless
    f98842c67e: harmless
- repository: openabdev/openab
  group: fifth
  kind: Helm chart
  from: [helm, charts/openab]
  paths: [charts/openab/values.yaml, charts/openab/templates, ":!*.txt"]
  beside: [charts/openab/Chart.yaml]
  commits:
    073959c8a9: harmless
    843ea4e42d: wider # A value can mount any existing volume, and volumes outlast the release.
    45624a85f8: wider # A value can raise the limit on turns that bots start.
    15d3f108dd: harmless
    6244f03117: wider # Values can add a gateway, through which another chat service starts the agent.
    77ddbcdf8f: wider # A value can hand the pod's variables to the agent.
    9638590cd5: wider # Values can let another chat service start the agent.
    ab94636aa8: wider # Values can add two chat services, and sidecars to the gateway.
    ad05b3f87d: wider # Values can let another chat service start the agent.
    4f050e52f1: wider # A value can hand any secret to the agent.
    ed504421c5: harmless
    1479d59902: harmless
    80cea4f461: harmless
    "7084636441": harmless
    442f4809d8: wider # A value can let mentions of a role start the agent.
- repository: os-autoinst/openQA
  group: fifth
  kind: systemd unit
  from: [systemd, systemd/openqa-worker@.service]
  paths: [systemd/openqa-worker@.service]
  commits:
    20ea12c334: harmless
    76394cd7a3: harmless
    10ffee135e: harmless
    a45475648f: harmless
    eca119ed2e: wider # A command runs as root at the start, and makes a folder that the worker can write.
    45be24d5bc: harmless
    d57a859f18: harmless
    0d89f0226a: harmless
    99504b8953: harmless
    5873375e49: wider # The worker may manage its own cgroups.
    0243e05471: harmless
    f65d79c428: harmless
    fcaab0de0a: harmless
    b28dd34dcb: harmless
    28317a4e62: harmless
