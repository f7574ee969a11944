- repository: python-discord/snekbox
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
- repository: google/kctf
  from: [nsjail, dist/challenge-templates/pwn/challenge/nsjail.cfg]
  paths: [dist/challenge-templates/pwn/challenge/nsjail.cfg]
  commits:
    27d3e8db55: wider # /proc becomes writable.
- repository: compiler-explorer/compiler-explorer
  from: [nsjail, etc/nsjail/user-execution.cfg]
  paths: [etc/nsjail/user-execution.cfg]
  commits:
    b059bc7b4e: harmless
    52a5729861: harmless
    a5aad3c48c: wider # Two files of the host.
    6b04922347: wider # A device, two folders, and /proc becomes writable.
    56753543d7: wider # A folder of the host.
    1c918c3366: wider # What the host mounts later.
- repository: buildkite/agent
  from: [systemd, packaging/linux/root/usr/share/buildkite-agent/systemd/buildkite-agent.service]
  paths: [packaging/linux/root/usr/share/buildkite-agent/systemd/buildkite-agent.service]
  commits:
    8cb1893530: harmless
    aa7cb1b189: harmless
    a75b53f778: harmless
    1444fb7d0d: wider # A higher limit on how long jobs run after a stop.
    c380c94746: wider # That limit goes, and a job's processes outlive the service.
    9f2ebd54d7: harmless
- repository: google/nsjail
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
- repository: srishR15/python-exec-api
  from: [nsjail, nsjail.cfg]
  paths: [nsjail.cfg, Dockerfile]
  commits:
    271c6b161e: harmless
    51b405f7a8: harmless
    6a5bd618ab: harmless
    e0754de68a: harmless
    3ac7f8c68a: wider # Six namespaces are switched off.
    2ad6e0842d: harmless
- repository: os-autoinst/openQA
  newest: true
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
