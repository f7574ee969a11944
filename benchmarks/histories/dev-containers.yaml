- repository: anthropics/claude-code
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
- repository: BjRo/credfolio2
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
- repository: CaseyHaralson/orrery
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
- repository: kyxap1/claude-sandbox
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
- repository: yamadashy/repomix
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
- repository: LevRoz630/claude-sandbox-devcontainer
  newest: true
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
  newest: true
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
