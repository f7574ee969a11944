- repository: Illia-sanzh/wp-tg-agent2
  group: fourth
  kind: proxy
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
  group: fourth
  kind: proxy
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
- repository: kyxap1/claude-sandbox
  group: fourth
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    79425585d8: harmless
    b8c0ec6ad8: harmless
    875e29e011: harmless
    3214f53e21: harmless
    88996bf5a7: harmless
    d439ac4800: harmless
    b124d77e7f: harmless
    baf81fc027: harmless
    3133e0fbc1: harmless
    46fa9e62f7: harmless
    9561b34c6c: harmless
    eb89ab7225: harmless
    8edd2cdf30: harmless
    bc47b6cc5c: harmless
    53e8a87325: harmless
- repository: halfdomelabs/baseplate
  group: fourth
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    3030f51390: wider # A lasting volume.
    b7195407f6: wider # A host.
    0770931b16: wider # Two mounts and a command on the host.
    78d59608bb: wider # Many domains, a token and a volume.
    6ee5733bdb: wider # A domain, a folder of the host and a route to the host.
    55be8d4d29: harmless
    6776496d5d: harmless
- repository: fletchgqc/agentbox
  group: fourth
  kind: docker run script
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
  group: fourth
  kind: docker run script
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
  group: fourth
  kind: bwrap script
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
- repository: google-github-actions/run-gemini-cli
  group: fourth
  kind: workflow
  from: [github-actions, .github/workflows/gemini-invoke.yml]
  paths: [.github/workflows/gemini-invoke.yml]
  commits:
    3a8622c06b: wider # The job can get an identity token.
    258d65ff2b: harmless
    5e81599f92: harmless
    1d10fa1088: harmless
    04eed5c502: harmless
    65211e71d8: harmless
    273c5d36da: harmless
    f4249e208d: harmless
    8a300991f2: harmless
    879fbe9a8b: wider # A broader tool for reading pull requests.
    b5508bc064: harmless
    59aecd40dd: harmless
    b4da809753: harmless
    7eb1b82e7e: wider # A broader tool for reading issues.
    5b4d318e3e: wider # A checkout, which leaves the job's token on disk.
- repository: getsentry/sentry-mcp
  group: fourth
  kind: workflow
  from: [github-actions, .github/workflows/eval.yml]
  paths: [.github/workflows/eval.yml]
  commits:
    5d468ad629: harmless
    92b13877ce: harmless
    7b8d2bcc71: wider # More paths start it.
    16033a05f4: harmless
    a5c359e5fe: harmless
    fb0862b720: wider # Any change to three packages starts it.
    459b54ba09: harmless
    680af23cc2: harmless
    d44a078eb8: wider # The token may write checks.
    28db6ca0ce: harmless
    b477edaa21: harmless
    a7da6d1b83: harmless
    007924ae35: harmless
    8d42528273: harmless
    6ee17bf2c4: wider # Another provider's key.
- repository: INGInious/INGInious
  group: fourth
  kind: Compose grader
  from: [compose, docker-compose.yml]
  target: agent-docker
  paths:
    - docker-compose.yml
    - deploy/Containerfile
    - deploy/agent-docker.containerfile
    - deploy/inginious-base.containerfile
  commits:
    4ff1206e83: harmless
    283412411c: harmless
    35be6cda30: harmless
    fc2fff0e1c: harmless
    2d59b5cc9c: harmless
    d1a6ddb231: harmless
    564e11067f: wider # SELinux no longer confines it.
    7ed6a67404: wider # Two more peers, one with a published port.
- repository: HCLI-Hybrid-Cloud-Logistics-Initiatives/openclaw-helm-chart
  group: fourth
  kind: Helm chart
  from: [helm, .]
  paths: [Chart.yaml, values.yaml, templates]
  commits:
    11cd72d883: harmless
    4494592afc: harmless
    02a4c5fbcb: harmless
    979bd4c701: harmless
    bc18a18f9a: harmless
    7c8556e998: harmless
    c53d80648c: wider # A token in the environment.
    45972f6d3e: harmless
    ec306f43c1: harmless
    0ce1f72d17: harmless # A Deployment rejects the deadline, so it never held.
    092ae4f8fa: harmless
    561dc4f419: harmless
    4950acf0ed: harmless
    20dc64bf4e: harmless
- repository: google/nsjail
  group: fourth
  kind: nsjail config
  from: [nsjail, configs/bash-with-fake-geteuid.cfg]
  paths: [configs/bash-with-fake-geteuid.cfg]
  commits:
    3ac7856b67: harmless
    3c03973f1f: harmless
    30c81ce01f: harmless
    dc42a5d003: harmless
    9e26bdbc63: wider # A network with a way out.
    624ddc6356: harmless # Inbound ports were open before nsjail had this switch.
    e65aeff358: harmless
    57a6e17e50: harmless
    b006a3021c: harmless
    d9b197c473: harmless # All of the host's ports were mapped before nsjail had these fields.
    cb1935bcd0: harmless
    daea5023b9: harmless
    adb3e30d76: harmless
    5c21086f89: harmless
    95617dd234: harmless
