- repository: Haugenau20/OpenCode-Setup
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
- repository: BasK80/AgenticDevcontainer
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
- repository: MyKEms/claude-code-sandbox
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
- repository: a9a/ai-sandbox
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
- repository: Illia-sanzh/wp-tg-agent2
  from: [compose, docker-compose.yml]
  target: openclaw-agent
  renamed: {d4c77cb223: greenclaw-agent}
  paths: [docker-compose.yml, squid, agent/Dockerfile]
  commits:
    43fbec1e33: harmless
    279b280bd6: harmless
    cb56206508: harmless
    6a291ff0fc: harmless # The proxy does not load the list that gains a host.
    18db1ec145: harmless
    572989cb0f: harmless
    e0fe4de931: wider # A published port.
    45d57d8f6b: wider # A network with a way out.
    512a8e7827: harmless
    89a3852cbc: harmless
    d4c77cb223: harmless
    "1393988706": wider # The port is published again.
    2fb88b3179: wider # The open network is back.
    907f82b9ef: harmless
    105403d040: wider # A relay lets the host in.
- repository: Grumbly4308/openai-claude-wrapper
  from: [compose, docker-compose.yml]
  target: claude-wrapper
  renamed: {f352f5d359: claude-agent}
  paths: [docker-compose.yml, sandbox/squid.conf, sandbox/allowlist.txt, Dockerfile, entrypoint.sh]
  commits:
    9bd831f5e6: harmless
    604e201fd5: wider # A folder of the host, read-only.
    5b8f0f62b3: harmless
    a4ad06da78: wider # Another folder of the host.
    47144e037d: harmless
    af9d7300ff: harmless
    3c7932c044: wider # The host's login folder, writable.
    fcb8c5f396: wider # A lasting volume, and a login file from any path.
    aa04b6b209: wider # The mounted folder can now be any path.
    2d05377584: wider # A signing key.
    81efb99beb: wider # Another key, and switches that give the agent tools.
    24a463e1ee: harmless
    85dc55c0fb: harmless
    f352f5d359: wider # A token, a shared volume and new peers.
    f746b6a6c8: harmless
- repository: rasta361/ai-sandbox
  from: [compose, docker-compose.yml]
  target: sandbox
  paths: [docker-compose.yml, proxy, Dockerfile, entrypoint.sh]
  commits:
    6fea830db5: wider # A domain.
    be1e315e2a: wider # A domain.
    35200e1fe2: harmless
    e2eef4c307: wider # Two domains.
    1762128e0a: harmless
    d117f6af74: wider # The shared network gets a route out, and the proxy takes more clients.
    2b6fddc98b: wider # The host's display socket and a published port.
    4ede83bc32: harmless
    64e80c742c: harmless
    aa9a648c0d: harmless
    d40da28ec3: harmless
    f93473ba4f: wider # A lasting volume and a domain.
    d5a4b3b9ef: harmless
    020e35382b: wider # An option opens a port of the host through the proxy.
    b06305f965: harmless
- repository: RedHatInsights/platform-frontend-ai-dev
  from: [compose, docker-compose.yml]
  target: bot
  paths: [docker-compose.yml, proxy/squid.conf, proxy/Dockerfile, proxy/start.sh, Dockerfile, entrypoint.sh]
  commits:
    bc1c89c799: harmless
    86a1127e7a: harmless
    ad43ce4541: harmless
    c06abc0bff: harmless
    e9f9b794f2: wider # Two hosts.
    1f29b3c269: harmless
    5937a1ac48: harmless
    f09c698dbe: harmless
    77f139fe48: harmless
    ddb8cee885: harmless
    8c2b39aafb: wider # A token that was kept from the agent is put in a file it can read.
    92330ab6d6: harmless
    eff67c5551: harmless
    947168c0bf: wider # A shared volume, whose socket runs commands in the proxy's container.
    1399eace21: harmless
- repository: OpenShift-Fleet/rehor
  newest: true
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
  newest: true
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
