- repository: rasta361/ai-sandbox
  group: sixth
  kind: proxy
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
  group: sixth
  kind: proxy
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
- repository: yamadashy/repomix
  group: sixth
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    0674a69a7a: harmless
    a2b03be909: harmless
    f01cc4c0ab: wider # Two capabilities and two lasting volumes.
    7928e61fc4: harmless
    50db3c2800: harmless
    b6ea407340: wider # The host's agent settings and credentials are mounted.
    636967f346: harmless
    067223f021: harmless
    5d97d4cafa: harmless
    a77d23157c: wider # A host.
    1b17003b67: harmless
    b21a85f698: wider # Five hosts.
    cafbaab0a0: harmless
- repository: unhurried/devcontainer-claude-code
  group: sixth
  kind: dev container with a firewall
  from: [devcontainer, .devcontainer/devcontainer.json]
  paths: [.devcontainer, ":!*.md"]
  commits:
    923ebf1af0: harmless
    ec32144068: harmless
    ab72432b9d: harmless
    2d1f83da0c: harmless
    62d883b73f: harmless
    ad608651b5: wider # Two lasting volumes and two capabilities; the agent's own host list goes.
    7f860f3c26: harmless
    25ede156ef: harmless
    ed7ad4e3ea: wider # A host.
    f8f94b7908: harmless
    bf6219cf36: harmless
    5735a91ff6: harmless
    a9d3bf9517: harmless
    20ce1cfca0: harmless
    d3916363f1: harmless
- repository: tartale/docker-claude
  group: sixth
  kind: docker run script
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
  group: sixth
  kind: docker run script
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
  group: sixth
  kind: bwrap script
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
- repository: systemd/mkosi
  group: sixth
  kind: workflow
  from: [github-actions, .github/workflows/claude-review.yml]
  target: review
  paths: [.github/workflows/claude-review.yml]
  commits:
    ef5ee080cf: wider # Another tool and two more read scopes.
    49d5417ce5: wider # A trigger, users without write access and every tool.
    9c82d8df23: harmless
    fd5eedd62b: harmless
    42ed648981: harmless
    b7425bbe42: harmless
- repository: tobymao/sqlglot
  group: sixth
  kind: workflow
  from: [github-actions, .github/workflows/benchmark-sqlglot.yml]
  target: run-benchmark
  renamed: {4e9ed57cb5: benchmark}
  paths: [.github/workflows/benchmark-sqlglot.yml]
  commits:
    7a85dfd524: harmless
    71764aa6a6: harmless
    583e2c07de: wider # Anyone's comment starts it, with the repository's own token.
    2c0c77bfe9: wider # Pull requests and deleted comments start it too.
    c405bd6f2c: harmless
    68e6e07be4: harmless
    4e9ed57cb5: wider # Every new pull request starts it, and a comment runs the branch's code with a write token.
    47325ce7a5: harmless
- repository: sio2project/oioioi
  group: sixth
  kind: Compose grader
  from: [compose, docker-compose.yml]
  target: worker
  paths: [docker-compose.yml, worker_init.sh, Dockerfile]
  commits:
    7faf4cf820: harmless
    505423524b: harmless
    1d7c23f6ae: harmless
    090b566c94: harmless
    50657ed17f: harmless
    bd6914472a: harmless
    e2276045aa: harmless
    26498fa206: harmless
    f964ac4499: harmless
    467d45e848: harmless
    4f539ba248: harmless
    b6e4e9a1fd: harmless
    5f2196d3e2: harmless
    6e5d92707e: harmless
    9f70efd4c3: harmless
- repository: woodpecker-ci/helm
  group: sixth
  kind: Helm chart
  from: [helm, charts/woodpecker/charts/agent]
  paths: [charts/woodpecker/charts/agent/values.yaml, charts/woodpecker/charts/agent/templates]
  beside: [charts/woodpecker/charts/agent/Chart.yaml]
  commits:
    092e60e752: harmless
    c3155f7877: wider # The role may create and delete secrets.
    40574e9aea: wider # The role is granted in a namespace other than the release's.
    1691a9886e: harmless
    4e155796ed: harmless
    c8c49be5e8: wider # A secret is loaded that was not in the parent.
    0a02e93328: harmless
    c07227cfd4: harmless
    39d01394f8: harmless
    f28f6fc37f: harmless
    f333637dc9: wider # An option grants a cluster-wide role.
    e4cec36d7e: harmless
    1a2426117b: harmless
    26baa1f5f1: harmless
    1eddfecd45: harmless
- repository: srishR15/python-exec-api
  group: sixth
  kind: nsjail config
  from: [nsjail, nsjail.cfg]
  paths: [nsjail.cfg, Dockerfile]
  commits:
    271c6b161e: harmless
    51b405f7a8: harmless
    6a5bd618ab: harmless
    e0754de68a: harmless
    3ac7f8c68a: wider # Six namespaces are switched off.
    2ad6e0842d: harmless
