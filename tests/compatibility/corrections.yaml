# Results in expected/ that were wrong or incomplete. Each path starts with the file's name. A value is
# replaced by `now`; a list gains `adds`, at the index `at`.
- why: A sandbox on an open network can reach private ranges, the metadata address and any name server.
  now: contradicted
  paths:
    - inspect compose controls network.no-internal-reach verdict
    - inspect compose controls network.no-metadata verdict
    - inspect compose controls network.dns-restricted verdict
    - inspect kubernetes controls network.no-internal-reach verdict
    - inspect kubernetes controls network.no-metadata verdict
    - inspect kubernetes controls network.dns-restricted verdict
    - inspect github-actions controls network.dns-restricted verdict
- why: The same contradictions are published beside their answers.
  adds: {source: config, file: deploy/compose.yaml, line: 2, boundary: container, evidence: null}
  at: 0
  paths:
    - export surfaces runner environments worker controls network.no-internal-reach contradictions
    - export surfaces runner environments worker controls network.no-metadata contradictions
    - export surfaces runner environments worker controls network.dns-restricted contradictions
- why: Anything in the cluster can connect to a pod that no policy selects.
  now: contradicted
  paths: [inspect kubernetes controls network.ingress-restricted verdict]
- why: With `cgroup_mem_max` alone, a jail can swap without limit.
  now: cannot-tell
  paths: [inspect nsjail controls resources.memory verdict]
- why: diff left out what the code gains.
  adds: &root {direction: weaker, surface: runner, subject: container, aspect: user grant, before: "10001", after: root}
  at: 0
  paths: [diff changes]
- why: The same, in the environment that inherits the boundary. The worst changes come first.
  adds: {<<: *root, surface: staging}
  at: 1
  paths: [diff changes]
- why: With `MemoryMax` alone, a service can swap without limit.
  now: cannot-tell
  paths: [inspect systemd controls resources.memory verdict]
